"""The switches and content under which a library user's question is answered."""

from typing import Protocol

from voidtable.engine.entities import GM, Seat
from voidtable.engine.game import Game
from voidtable.engine.world import World
from voidtable.errors import Invalid


class HasWorld(Protocol):
    """A `Campaign`."""

    def world(self) -> World: ...


def world_of(game: Game, campaign: HasWorld | None = None) -> World:
    """The campaign as its GM knows it, or else an empty world with the book's rules."""
    world = campaign.world() if campaign else World(game, {}, Seat(id=GM, role=GM))
    if world.game.id != game.id:
        raise Invalid(f"That campaign is of {world.game.name}, not {game.name}.")
    return world
