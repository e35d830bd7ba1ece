"""Finds what can leave a campaign, in any game."""

from voidtable.engine.entities import Entity
from voidtable.engine.game import Game
from voidtable.engine.moving import Portable
from voidtable.engine.names import match
from voidtable.engine.world import World


def portables(game: Game) -> list[Portable]:
    return [portable for topic in game.topics for portable in topic.portable]


def find_portable(world: World, typed: str) -> tuple[Portable, Entity]:
    things = [(each, entity) for each in portables(world.game) for entity in world.known(each.kind)]
    return match(typed, things, "character or ship", lambda thing: (thing[1].name, thing[1].id))
