"""Mending a ship: by hand in the field, and for money at a port."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from voidtable.engine.clock import DAY, HOUR, advance
from voidtable.engine.commands import Step, command
from voidtable.engine.entities import PLAYER
from voidtable.engine.fields import Own
from voidtable.engine.names import plural
from voidtable.engine.play import Play
from voidtable.engine.world import World
from voidtable.errors import Refused
from voidtable.rim.attributes import Attribute
from voidtable.rim.characters.state import Character, is_android
from voidtable.rim.checks.rules import STANDARD, Attempt, difficulty
from voidtable.rim.checks.taking import attempt_at, take_test
from voidtable.rim.combat.state import in_fight
from voidtable.rim.combat.turns import require_standing, settle
from voidtable.rim.duels.state import ShipFight, spend_action
from voidtable.rim.hazards.environment import Task
from voidtable.rim.hazards.scene import sealed_suit
from voidtable.rim.ships.aboard import charge, require_port, shelter, station, store, whereabouts
from voidtable.rim.ships.crewing import ABOARD
from voidtable.rim.ships.design import SlotNumber
from voidtable.rim.ships.events import Mended
from voidtable.rim.ships.hull import BREACHED, WRECKED
from voidtable.rim.ships.state import Posture, Ship, crew_of
from voidtable.rim.travel.rules import Fault

FUEL_PRICE, MISSILE_PRICE = 50_000, 20_000
SERVICE_REMOVES = 3
BREACH: list[Step] = [*ABOARD, ("damage-ship", {"ship": "Patience", "slot": 7})]
# The faults that last until someone sees to them; a reboot needs no test.
REBOOTED = (Fault.GALLEY, Fault.LIFE_SUPPORT)
LASTING = (*REBOOTED, Fault.SPEECH, Fault.DOORS, Fault.LIGHTING, Fault.RADIATOR)


def repair_attempt(
    world: World, character: Character, purpose: str, specialism: bool, push: bool = False
) -> Attempt:
    dr = difficulty(STANDARD)
    return attempt_at(
        world,
        character,
        Attribute.INTELLIGENCE,
        dr,
        purpose,
        push=push,
        specialism=specialism,
        task=Task.REPAIR,
    )


def fuel_price(world: World, units: int) -> int:
    return FUEL_PRICE * (min(1, units) if "fuel-by-the-tank" in world.switches else units)


def repair_price(ship: Ship, slot: int) -> int:
    fitting, bay = ship.at(slot)
    return fitting.price // 2 if bay.damage >= WRECKED else 0


def _require_spacewalk(world: World, character: Character) -> None:
    suited = sealed_suit(character) or is_android(world, character)
    world.require(suited, f"This is work outside the hull: {character.name} needs to wear a sealed suit.")
    world.require(not (in_fight(world) or world.one(ShipFight).round), "There is no time for that in combat.")


def _require_day_outside(world: World, character: Character) -> None:
    require_standing(world, character)
    _require_spacewalk(world, character)
    ship, _ = whereabouts(world, character)
    world.require(not ship.meltdown, "The reactor will not wait a day.")
    world.require(not ship.hull.burning, "The fire will not wait a day.")


def why_not_patch(world: World, character: Character) -> str:
    """Cheaper than a dry run, which would live through the day."""
    try:
        _require_day_outside(world, character)
    except Refused as refusal:
        return str(refusal)
    return ""


@command(PLAYER, {"character": "Lindqvist", "slot": 7}, after=BREACH)
def patch_breach(world: World, play: Play, *, character: Own[Character], slot: SlotNumber) -> None:
    """Spend a day outside in a suit, patching a breached module."""
    ship, _ = whereabouts(world, character)
    fitting, bay = ship.at(slot)
    if bay.damage != BREACHED:
        raise Refused(
            f"{fitting.name} {'is wrecked, and needs a port' if bay.damage else 'is not breached'}."
        )
    _require_day_outside(world, character)
    for other, hand in crew_of(world, ship):
        # Nobody spends the day in a vacuum if there is air to be had.
        if ship.bays[hand.slot - 1].damage and hand.posture is not Posture.CRYO:
            station(world, other, ship, shelter(ship, hand.slot))
    store(world, play, ship)
    advance(world, play, DAY)
    if (ship := world.latest(ship)).bays[slot - 1].damage == BREACHED:
        store(world, play, ship.with_bay(slot, damage=0))
        play.tell(Mended(f"After a day outside, {character.name} has patched {ship.name}’s {fitting.name}."))


@command(
    PLAYER,
    {"character": "Yun", "slot": 10},
    after=[*ABOARD, ("damage-ship", {"ship": "Patience", "slot": 10, "points": 2})],
)
def fight_fire(
    world: World,
    play: Play,
    *,
    character: Own[Character],
    slot: SlotNumber,
    push: bool = False,
    specialism: bool = False,
) -> None:
    """Test Intelligence to put out a burning module. In ship combat it takes an action."""
    ship, _ = whereabouts(world, character)
    fitting, bay = ship.at(slot)
    if not bay.burning:
        raise Refused(f"{fitting.name} is not on fire.")
    require_standing(world, character)
    if ship.id in world.one(ShipFight).ships:
        spend_action(world, character)
    attempt = repair_attempt(world, character, "to put out the fire", specialism, push)
    if take_test(world, play, character, attempt, "fire").passed:
        store(world, play, ship.with_bay(slot, burning=False))
        play.tell(Mended(f"The fire in {ship.name}’s {fitting.name} is out."))
    settle(world, play)


@command(
    PLAYER,
    {"character": "Yun", "fault": "galley"},
    after=[*ABOARD, ("override", {"on": "Patience", "field": "faults", "value": "galley"})],
)
def fix_fault(
    world: World,
    play: Play,
    *,
    character: Own[Character],
    fault: Fault,
    push: bool = False,
    specialism: bool = False,
) -> None:
    """Reboot the galley or life support, or spend an hour and test Intelligence to repair another system fault."""
    ship, _ = whereabouts(world, character)
    if fault not in ship.faults:
        raise Refused(f"{ship.name} does not have that fault.")
    require_standing(world, character)
    if fault is Fault.RADIATOR:
        _require_spacewalk(world, character)
    name, attempt = (
        fault.replace("-", " "),
        repair_attempt(world, character, "to mend the ship", specialism, push),
    )
    if fault in REBOOTED or take_test(world, play, character, attempt).passed:
        store(world, play, replace(ship, faults=tuple(each for each in ship.faults if each is not fault)))
        play.tell(Mended(f"{character.name} clears {ship.name}’s {name} fault."))
    if fault not in REBOOTED and not (in_fight(world) or world.one(ShipFight).round):
        advance(world, play, HOUR)


@command(PLAYER, {"ship": "Patience"}, after=[("damage-ship", {"ship": "Patience", "slot": 7, "points": 2})])
def repair_ship(world: World, play: Play, *, ship: Own[Ship], slots: tuple[SlotNumber, ...] = ()) -> None:
    """Have a port mend some damaged modules, or all. A wreck costs half its price; breaches are thrown in."""
    require_port(world, ship)
    world.require(not ship.meltdown, "No port will touch a ship in meltdown.")
    damaged = [n for n in dict.fromkeys(slots or range(1, len(ship.bays) + 1)) if ship.at(n)[1].damage]
    if not damaged:
        raise Refused("There is no damage there to repair.")
    charge(world, play, ship, sum(repair_price(ship, slot) for slot in damaged), f"repairs to {ship.name}")
    for slot in damaged:
        ship = ship.with_bay(slot, damage=0, burning=False, berths_lost=0)
    store(world, play, ship)
    play.tell(Mended(f"The port repairs {plural(len(damaged), 'module')} of {ship.name}."), ship.audience)


@command(PLAYER, {"ship": "Patience"})
def service_ship(world: World, play: Play, *, ship: Own[Ship]) -> None:
    """Pay 20kcr a ton to remove 3 disrepair, clear faults, replace escape pods and excuse the next anniversary."""
    require_port(world, ship)
    charge(world, play, ship, ship.design.service_price, f"a service for {ship.name}")
    disrepair, bays = (
        max(0, ship.disrepair - SERVICE_REMOVES),
        tuple(replace(b, pods_used=0) for b in ship.bays),
    )
    store(world, play, replace(ship, disrepair=disrepair, serviced=True, faults=(), bays=bays))
    play.tell(Mended(f"{ship.name} is serviced: disrepair {disrepair}."), ship.audience)


@command(PLAYER, {"ship": "Patience", "units": 2})
def refuel(
    world: World, play: Play, *, ship: Own[Ship], units: Annotated[int, Meta(ge=1, le=9999)] | None = None
) -> None:
    """Buy some fuel at a port, or fill the tanks."""
    require_port(world, ship)
    room = max(0, ship.design.fuel_capacity - ship.fuel)
    if not 0 < (units := units or room) <= room:
        raise Refused(f"{ship.name}’s tanks have room for {room} more fuel.")
    charge(world, play, ship, fuel_price(world, units), f"{units} fuel for {ship.name}")
    store(world, play, replace(ship, fuel=ship.fuel + units))
    play.tell(Mended(f"{ship.name} now has {ship.fuel + units} fuel."), ship.audience)


@command(
    PLAYER,
    {"ship": "Patience"},
    after=[("override", {"on": "Patience", "field": "bays.3.spent", "value": "yes"})],
)
def resupply_missiles(world: World, play: Play, *, ship: Own[Ship]) -> None:
    """Reload every battery that a salvo has emptied, at 20kcr each."""
    require_port(world, ship)
    if not (spent := len(ship.hull.spent)):
        raise Refused(f"{ship.name} has no empty battery.")
    charge(world, play, ship, MISSILE_PRICE * spent, f"missiles for {ship.name}")
    store(world, play, ship.with_hull(replace(ship.hull, spent=frozenset())))
    play.tell(Mended(f"{ship.name}’s batteries are loaded."), ship.audience)
