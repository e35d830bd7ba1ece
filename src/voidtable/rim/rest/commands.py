from msgspec.structs import replace

from voidtable.engine.commands import command
from voidtable.engine.entities import PLAYER
from voidtable.engine.events import Event
from voidtable.engine.fields import Own
from voidtable.engine.play import Play
from voidtable.engine.world import World
from voidtable.rim.characters.state import Character
from voidtable.rim.combat.state import in_fight
from voidtable.rim.combat.turns import require_standing
from voidtable.rim.gear.inventory import use_up, with_effect


class Rested(Event, frozen=True):
    text, tone, rule = "{who} {how}: stress {stress}, wounds {wounds}.", "good", "rest"

    how: str
    stress: int
    wounds: int


@command(PLAYER, {"character": "Okafor"})
def relax(world: World, play: Play, *, character: Own[Character]) -> None:
    """Catch your breath somewhere safe: lose 1 stress, and stop shaking."""
    _require_peace(world, character)
    world.require(
        not character.relaxed, f"{character.name} can relax again after a test, a fight or 8 hours."
    )
    _rest(world, play, replace(character, relaxed=True), "relaxes", stress=1)


@command(PLAYER, {"character": "Okafor", "watches": True})
def sleep(world: World, play: Play, *, character: Own[Character], watches: bool = False) -> None:
    """Eat and sleep: heal 1 wound and, unless keeping watches, lose 1 stress. Without rations, heal nothing."""
    _require_peace(world, character)
    character = replace(character, relaxed=False, patched=False)
    if rations := with_effect(character, "rations"):
        how = "sleeps between watches" if watches else "sleeps soundly"
        _rest(world, play, use_up(character, rations, play), how, stress=0 if watches else 1, wounds=1)
    else:
        _rest(world, play, character, "sleeps hungry")


def _require_peace(world: World, character: Character) -> None:
    require_standing(world, character)
    world.require(not in_fight(world), "Nobody can rest during a fight.")


def _rest(world: World, play: Play, character: Character, how: str, stress: int = 0, wounds: int = 0) -> None:
    stress, wounds = max(0, character.stress - stress), max(0, character.wounds - wounds)
    world.put(replace(character, stress=stress, wounds=wounds, shaken=False, tremors=False))
    play.about(character).tell(Rested(how, stress, wounds))
