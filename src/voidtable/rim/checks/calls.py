"""Tests that the GM or a hazard has called for, and that nobody has rolled yet."""

from msgspec import Struct
from msgspec.structs import replace

from voidtable.engine.entities import Public
from voidtable.engine.modifiers import Modifier
from voidtable.engine.play import Play
from voidtable.engine.world import World
from voidtable.rim.attributes import Attribute
from voidtable.rim.characters.state import Character
from voidtable.rim.checks.odds import BothOdds
from voidtable.rim.checks.rules import Attempt, difficulty
from voidtable.rim.checks.taking import attempt_at, odds_for, take_test
from voidtable.rim.combat.hits import knock_down


class Call(Public, frozen=True):
    """Its name is the reason for it."""

    overridable = False

    character: str
    attribute: Attribute
    dr: int
    # Whether it is named for a hazard, which puts down whoever fails.
    hazard: bool = False


class CallView(Struct, frozen=True):
    character: str
    name: str
    attribute: Attribute
    dr: int
    reason: str
    hazard: bool
    odds: BothOdds


def calls_on(world: World, character: Character) -> list[Call]:
    """The character's calls in the order that they are rolled: hazards, then the oldest."""
    calls = (call for call in world.all(Call) if call.character == character.id)
    return sorted(calls, key=lambda call: not call.hazard)


def call_attempt(world: World, character: Character, call: Call, specialism: bool = False) -> Attempt:
    if call.hazard:
        dr, purpose = (Modifier(call.name, call.dr, "hazards"),), f"against {call.name}"
        return attempt_at(world, character, call.attribute, dr, purpose, specialism=specialism)
    purpose = f"({call.name})" if call.name else ""
    return attempt_at(world, character, call.attribute, difficulty(call.dr), purpose, specialism=specialism)


def answer_call(
    world: World, play: Play, character: Character, call: Call, push: bool = False, specialism: bool = False
) -> None:
    attempt = replace(call_attempt(world, character, call, specialism), push=push)
    passed = take_test(world, play, character, attempt, call.name).passed
    # A heart attack has already brought its own death save.
    if call.hazard and not (passed or world.latest(character).down):
        knock_down(world, play, character)


def view_call(world: World, character: Character, specialism: bool = False) -> CallView | None:
    """The next test that the character is to roll."""
    for call in calls_on(world, character) if character.standing else ():
        odds = odds_for(world, character, call_attempt(world, character, call, specialism))
        return CallView(character.id, character.name, call.attribute, call.dr, call.name, call.hazard, odds)
    return None


def view_calls(world: World) -> list[CallView]:
    return [view for character in world.all(Character) if (view := view_call(world, character))]
