"""Wages and bonuses."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from voidtable.engine.clock import WEEK, Clock, Due, write_duration
from voidtable.engine.money import CREW_FUND, Account, transfer
from voidtable.engine.names import plural
from voidtable.engine.packs import MONEY, PackEntry
from voidtable.engine.play import Play
from voidtable.engine.world import World
from voidtable.rim.characters.creation import Kit
from voidtable.rim.characters.state import Character, account_of, body_time, living

Rate = Annotated[int, Meta(ge=0, le=10**9, title="Pay for a week"), MONEY]
JUMP_BONUS = 1_000


class PayScale(PackEntry, frozen=True):
    """A going rate."""

    weekly: Rate
    extra: Annotated[bool, Meta(title="Hazard pay, on top of a wage")] = False


class Contractor(PackEntry, frozen=True):
    """Someone for hire."""

    weekly: Rate
    trade: str
    text: str = ""
    android: bool = False
    kit: Kit = ()


def pay_jump_bonus(
    world: World, play: Play, crew: Iterable[Character], distance: int, payer: Account | None = None
) -> None:
    """Pay those who made a jump. Without a `payer` an employer does, and hirelings' falls on whoever hired them."""
    for each in crew:
        if each.dead:
            continue
        amount, reason = JUMP_BONUS * distance, f"{each.name}’s jump bonus"
        if each.hireling:
            transfer(world, play, payer or _employer(world, each), None, amount, reason, overdraw=True)
        else:
            transfer(world, play, payer, account_of(world, each), amount, reason, overdraw=True)


def pay_wages(world: World, play: Play, character: Character, part_week: bool = False) -> None:
    """Pay for every whole week worked since the last pay day, or for all the time."""
    if not (wage := (character := world.latest(character)).wage):
        return
    worked = max(0, body_time(world, character) - wage.paid_to)
    worked -= 0 if part_week else worked % WEEK
    world.put(replace(character, wage=replace(wage, paid_to=wage.paid_to + worked)))
    amount = wage.rate * worked // WEEK
    length = write_duration(worked) if worked % WEEK else plural(worked // WEEK, "week")
    if character.hireling:
        reason = f"{character.name}’s wages for {length}"
        transfer(world, play, _employer(world, character), None, amount, reason, overdraw=True)
    else:
        transfer(world, play, None, account_of(world, character), amount, f"wages for {length}")


def wages_due(world: World) -> Iterator[Due]:
    """One pay day for all the weeks of a skip."""
    for each in living(world):
        if each.wage and not each.in_cryo:
            paid_to = each.body.when(each.wage.paid_to)
            weeks = max(1, (world.one(Clock).until - paid_to) // WEEK)
            yield Due(paid_to + weeks * WEEK, partial(pay_wages, character=each))


def _employer(world: World, hireling: Character) -> Account:
    employer = hireling.wage and world.find(Account, hireling.wage.employer)
    return employer or world.get(Account, CREW_FUND)
