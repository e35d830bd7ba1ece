"""What can be stripped from a wreck, or from a ship alongside."""

from msgspec import Struct

from voidtable.engine.commands import why_not
from voidtable.engine.world import World
from voidtable.hoshiko.company import hand_for
from voidtable.hoshiko.crews.jobs import Job
from voidtable.hoshiko.rolls.odds import odds_of
from voidtable.hoshiko.ships.state import Ship, Slot, as_quoted
from voidtable.hoshiko.upkeep.condition import percent_of
from voidtable.hoshiko.upkeep.repairing import Hours
from voidtable.hoshiko.upkeep.salvaging import donors_for, salvage_system, salvage_weapon, swap_for
from voidtable.web.screen import Screen
from voidtable.web.screens.hoshiko.voyage_ships import Choices, chosen, ship_choices


class Prize(Struct, frozen=True):
    id: str
    name: str
    percent: int
    # The best hand's chance at the roll.
    chance: float
    cannot_take: str


class SalvageScreen(Struct, frozen=True):
    ships: Choices
    ship: str
    name: str
    donors: Choices
    donor: str
    sm: int
    parts_fit: bool
    hours: int
    systems: list[Prize]
    weapons: list[Prize]


def _cannot_swap(world: World, ship: Ship, source: Ship, slot: Slot) -> str:
    if why := why_not(salvage_system, world, ship=ship, donor=source.id, system=slot.place):
        return why
    ours = swap_for(as_quoted(ship), source, slot)
    return "" if ours.destroyed or ours.hp < slot.hp else "The ship’s own is no worse."


def view_screen(
    world: World, *, ship: Ship | None = None, donor: str = "", hours: Hours = 4
) -> SalvageScreen | None:
    if not (ship := chosen(world, ship)):
        return None
    donors = {each.id: each for each in donors_for(world, ship)}
    source = as_quoted(donors.get(donor) or next(iter(donors.values())))
    jobs = {Job.ARMOURY, *(slot.system.purpose.repair_job for slot in source.slots)}
    chances = {job: odds_of(hand_for(world, ship, job).level).success for job in jobs}
    systems = [
        Prize(
            slot.place,
            slot.label,
            percent_of(slot),
            chances[slot.system.purpose.repair_job],
            _cannot_swap(world, ship, source, slot),
        )
        for slot in source.slots
        if not slot.destroyed
    ]
    # One of each kind stands for the rest.
    kinds = {each.name: each for each in source.weapons if not source.slot(each.system).destroyed}
    weapons = [
        Prize(
            weapon.id,
            name,
            percent_of(source.slot(weapon.system)),
            chances[Job.ARMOURY],
            why_not(salvage_weapon, world, ship=ship, donor=source.id, weapon=weapon.id),
        )
        for name, weapon in kinds.items()
        if source.id != ship.id
    ]
    names = [(id, each.name) for id, each in donors.items()]
    return SalvageScreen(
        ship_choices(world),
        ship.id,
        ship.name,
        names,
        source.id,
        source.sm,
        source.sm == ship.sm,
        hours,
        systems,
        weapons,
    )


SCREENS = [Screen("salvage", "Salvage", "hoshiko/salvage.html", view_screen, order=36, icon="box", listed=())]
