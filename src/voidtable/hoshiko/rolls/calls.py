"""Rolls that the GM has called for and nobody has made yet."""

from typing import Annotated

from msgspec import Meta, Struct

from voidtable.engine.entities import Entity, Seat
from voidtable.engine.modifiers import Modifier, Modifiers, applying, total
from voidtable.engine.world import World
from voidtable.hoshiko.crews.skills import ability_for
from voidtable.hoshiko.crews.state import CrewMember
from voidtable.hoshiko.rolls.odds import Odds, odds_of

Adjustment = Annotated[int, Meta(ge=-30, le=30)]


class CalledRoll(Entity, frozen=True):
    """Its name is the reason for it."""

    overridable = False

    member: str
    skill: str
    modifier: int

    def known_to(self, seat: Seat) -> bool:
        return True


class CallView(Struct, frozen=True):
    member: str
    name: str
    skill: str
    reason: str
    target: Modifiers
    odds: Odds


def adjusted(skill: Modifiers, modifier: int, reason: str = "") -> Modifiers:
    return skill + applying(Modifier(reason or "modifier", modifier, "success-roll"))


def calls_on(world: World, member: CrewMember) -> list[CalledRoll]:
    return [call for call in world.all(CalledRoll) if call.member == member.id]


def view_calls(world: World) -> list[CallView]:
    """Each crew member's next called roll."""
    views: dict[str, CallView] = {}
    for call in world.all(CalledRoll):
        member = world.find(CrewMember, call.member)
        if member and member.known_to(world.seat) and member.id not in views:
            what, skill = ability_for(member, call.skill)
            target = skill and adjusted(skill, call.modifier)
            views[member.id] = CallView(
                member.id, member.name, what, call.name, target, odds_of(total(target))
            )
    return list(views.values())
