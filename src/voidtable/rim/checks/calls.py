"""Tests that the GM has called for and nobody has rolled yet."""

from msgspec import Struct

from voidtable.engine.entities import Public
from voidtable.engine.world import World
from voidtable.rim.attributes import Attribute
from voidtable.rim.characters.state import Character
from voidtable.rim.checks.odds import BothOdds
from voidtable.rim.checks.rules import Attempt, difficulty
from voidtable.rim.checks.taking import attempt_at, odds_for


class Call(Public, frozen=True):
    """Its name is the reason for it."""

    overridable = False

    character: str
    attribute: Attribute
    dr: int


class CallView(Struct, frozen=True):
    character: str
    name: str
    attribute: Attribute
    dr: int
    reason: str
    odds: BothOdds


def calls_on(world: World, character: Character) -> list[Call]:
    return [call for call in world.all(Call) if call.character == character.id]


def call_attempt(world: World, character: Character, call: Call, specialism: bool) -> Attempt:
    purpose = f"({call.name})" if call.name else ""
    return attempt_at(world, character, call.attribute, difficulty(call.dr), purpose, specialism=specialism)


def view_call(world: World, character: Character, specialism: bool = False) -> CallView | None:
    """The next test that the character is to roll."""
    for call in calls_on(world, character) if character.standing else ():
        odds = odds_for(world, character, call_attempt(world, character, call, specialism))
        return CallView(character.id, character.name, call.attribute, call.dr, call.name, odds)
    return None


def view_calls(world: World) -> list[CallView]:
    return [view for character in world.all(Character) if (view := view_call(world, character))]
