"""The roll of the dead: those whom the game knows to be dead, and whoever the GM writes in."""

from msgspec import Struct

from voidtable.engine.clock import now, write_date
from voidtable.engine.commands import command
from voidtable.engine.entities import GM, Public
from voidtable.engine.events import Event
from voidtable.engine.names import fold
from voidtable.engine.play import Play
from voidtable.engine.world import World


class Memorial(Public, frozen=True):
    overridable = False

    epitaph: str = ""
    at: int = 0


class Remembered(Event, frozen=True):
    name: str
    epitaph: str

    def say(self, who: str) -> str:
        return f"{self.name} is written in the roll of the dead. {self.epitaph}".strip()


class StruckOut(Event, frozen=True):
    text = "What the roll of the dead said of {who} is struck out."


class DeadView(Struct, frozen=True):
    name: str
    detail: str
    epitaph: str
    # The id of what the GM wrote, if anything.
    memorial: str


@command(GM, {"name": "The cook", "epitaph": "Knew too much."})
def add_to_roll(world: World, play: Play, *, name: str, epitaph: str = "") -> None:
    """Write a name in the roll of the dead, or give one that is there an epitaph. No sheet changes."""
    old = next((each for each in world.all(Memorial) if fold(each.name) == fold(name)), None)
    id, at = (old.id, old.at) if old else (world.new_id(Memorial, name), now(world))
    world.put(Memorial(epitaph, at, id=id, name=name))
    play.tell(Remembered(name, epitaph))


@command(GM, {"memorial": "The cook"}, after=["add-to-roll"])
def strike_from_roll(world: World, play: Play, *, memorial: Memorial) -> None:
    """Strike out what you wrote in the roll of the dead."""
    world.remove(memorial)
    play.about(memorial).tell(StruckOut())


def view_dead(world: World) -> list[DeadView]:
    written, roll = {fold(each.name): each for each in world.all(Memorial)}, []
    for fallen in (each for topic in world.game.topics if topic.fallen for each in topic.fallen(world)):
        memorial = written.pop(fold(fallen.name), Memorial(id=""))
        roll.append(DeadView(fallen.name, fallen.detail, memorial.epitaph, memorial.id))
    return roll + [
        DeadView(each.name, write_date(each.at), each.epitaph, each.id) for each in written.values()
    ]
