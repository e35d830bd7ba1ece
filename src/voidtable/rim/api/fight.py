from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from msgspec.structs import replace

from voidtable.engine.documents import read_file
from voidtable.engine.entities import GM, Seat
from voidtable.engine.names import match
from voidtable.engine.world import World
from voidtable.errors import Invalid
from voidtable.odds.estimates import effort_for, followed
from voidtable.rim.combat.rules import Side
from voidtable.rim.fighter import MAX_STRESS
from voidtable.rim.game import GAME
from voidtable.rim.lab.encounters import read_encounter
from voidtable.rim.lab.fights import FightOdds, estimate_fight
from voidtable.rim.lab.lineup import Lineup, Push, Tactics, current_lineup, staged_lineup


class HasWorld(Protocol):
    def world(self) -> World: ...


def fight(
    file: str | Path | None = None,
    trials: int | None = None,
    *,
    campaign: HasWorld | None = None,
    encounter: str | None = None,
    first: str | None = None,
    push: str | None = None,
    push_below: int | None = None,
    seed: int | None = None,
    watch: Callable[[FightOdds], object] | None = None,
) -> FightOdds:
    """How a fight will go: an encounter file's, or a campaign's staged `encounter` or fight in progress.

    A campaign lends a file its switches and homebrew. `trials` forces sampling, and `watch` is given each
    early estimate.
    """
    effort = effort_for(trials, seed, watch is not None)
    lineup = _lineup(file, campaign, encounter)
    if first is not None:
        if lineup.side:
            raise Invalid("first: the fight in progress already has its order.")
        side = match(first, ("rolled", *Side), "choice of first", lambda word: (word,))
        lineup = replace(lineup, first=None if side == "rolled" else Side(side))
    changes: dict[str, object] = {}
    if push is not None:
        changes["push"] = match(push, Push, "choice of push", lambda word: (word,))
    if push_below is not None:
        if not 0 <= push_below <= MAX_STRESS + 1:
            raise Invalid(f"push_below runs from 0 to {MAX_STRESS + 1}; not {push_below}.")
        changes["push_below"] = push_below
    crew = tuple(replace(each, tactics=replace(each.tactics, **changes)) for each in lineup.crew)
    return followed(estimate_fight(replace(lineup, crew=crew), effort), watch)


def _lineup(file: str | Path | None, campaign: HasWorld | None, encounter: str | None) -> Lineup:
    world = campaign.world() if campaign else World(GAME, {}, Seat(id=GM, role=GM))
    if world.game.id != GAME.id:
        raise Invalid(f"That campaign is of {world.game.name}, not {GAME.name}.")
    if file is not None and encounter is not None:
        raise Invalid("Give an encounter file or a staged encounter, not both.")
    if file is not None:
        return read_encounter(read_file(file), str(file), world)
    if campaign is None:
        raise Invalid("Give an encounter file, or a campaign.")
    return (
        current_lineup(world, Tactics()) if encounter is None else staged_lineup(world, encounter, Tactics())
    )
