"""A deck plan, ready to draw."""

from msgspec import Struct

from voidtable.engine.clock import now
from voidtable.engine.world import World
from voidtable.rim.characters.state import Character
from voidtable.rim.hazards.scene import sealed_suit
from voidtable.rim.ships.aboard import environment_in
from voidtable.rim.ships.state import Hand, Posture, Ship, crew_of


class Figure(Struct, frozen=True):
    initials: str
    # Their name, and how they are.
    label: str
    posture: Posture
    suited: bool
    down: bool


class Cell(Struct, frozen=True):
    slot: int
    column: int
    row: int
    name: str
    short: str
    upgrade: str
    damage: int
    burning: bool
    radiation: int
    conditions: list[str]
    figures: list[Figure]


class PlanView(Struct, frozen=True):
    name: str
    columns: int
    rows: int
    cells: list[Cell]


POSTURE_LABELS = {Posture.STRAPPED: "strapped in", Posture.CRYO: "in cryo", Posture.OUTSIDE: "outside"}


def figure_of(character: Character, hand: Hand) -> Figure:
    suited = sealed_suit(character) is not None
    states = [POSTURE_LABELS.get(hand.posture), "suited" if suited else "no suit", "down" * character.down]
    label = f"{character.name} ({', '.join(filter(None, states))})"
    return Figure(character.name[:2], label, hand.posture, suited, character.down)


def view_plan(world: World, ship: Ship) -> PlanView:
    slots, hull, crew, cells = ship.design.slots, ship.hull, crew_of(world, ship), []
    left, top = min(slot.column for slot in slots), min(slot.row for slot in slots)
    for (number, slot), bay in zip(ship.design.numbered, ship.bays, strict=True):
        module, around = slot.module, environment_in(ship, hull, number, now(world))
        conditions = [
            ("", "breached", "wrecked")[bay.damage],
            "on fire" * bay.burning,
            "no missiles" * bay.spent,
        ]
        cell = Cell(
            slot=number,
            column=slot.column - left,
            row=slot.row - top,
            name=slot.name,
            short=(module.short or module.name[:9]) if module else "",
            upgrade=module.upgrade if module and slot.upgraded else "",
            damage=bay.damage,
            burning=bay.burning,
            radiation=int(around.radiation),
            conditions=[*filter(None, conditions), *around.labels],
            figures=[figure_of(each, hand) for each, hand in crew if hand.slot == number],
        )
        cells.append(cell)
    return PlanView(
        ship.name, max(each.column for each in cells) + 1, max(each.row for each in cells) + 1, cells
    )
