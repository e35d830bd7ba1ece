"""Shuttles, escape pods, life rafts and cargo."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from voidtable.engine.clock import MONTH, WEEK, YEAR, advance, now
from voidtable.engine.commands import Step, command
from voidtable.engine.entities import GM, PLAYER
from voidtable.engine.fields import Own
from voidtable.engine.names import plural
from voidtable.engine.play import Play
from voidtable.engine.world import World
from voidtable.errors import Refused
from voidtable.rim.characters.state import Character
from voidtable.rim.combat.turns import require_standing, settle
from voidtable.rim.hazards.environment import Surroundings
from voidtable.rim.hazards.scene import leave_scene
from voidtable.rim.ships.aboard import (
    charge,
    nearest,
    put_off,
    require_afloat,
    require_port,
    station,
    store,
    whereabouts,
)
from voidtable.rim.ships.crewing import ABOARD, require_in_sight
from voidtable.rim.ships.design import Slot, SlotNumber
from voidtable.rim.ships.events import Launched, ShipNews
from voidtable.rim.ships.hull import WRECKED
from voidtable.rim.ships.modules import Purpose, Shuttle
from voidtable.rim.ships.state import Bay, Craft, Hand, Posture, Ship, crew_of
from voidtable.rim.travel.rules import roll_trip

POD_POWER, RAFT_POWER = MONTH, YEAR
ASSAULT_PODS, TROOPS_A_POD = 5, 20
KRAKEN: list[Step] = [("buy-ship", {"stock": "Kraken", "employer": "Titan Systems"})]
ESCAPE_SHUTTLE = "escape-shuttle"
# In the place of a second shuttle.
HANGAR_CONTAINERS = 2


def docks(ship: Ship, craft: Iterable[Craft]) -> bool:
    """Whether there is room for them all. An upgraded executive deck docks an escape shuttle of its own."""
    ids, hull = [each.shuttle.id for each in craft], ship.hull
    own_docks = min(ids.count(ESCAPE_SHUTTLE), hull.upgrades(hull.fitted(Purpose.EXECUTIVE)))
    return len(ids) - own_docks <= sum(module.shuttles for module in ship.design.modules)


def _craft(ship: Ship, number: int) -> Craft:
    if not 1 <= number <= len(ship.craft):
        raise Refused(f"{ship.name} has {plural(len(ship.craft), 'shuttle')}, and no number {number}.")
    return ship.craft[number - 1]


@command(PLAYER, {"ship": "Patience", "shuttle": "Drop Ship"})
def buy_shuttle(world: World, play: Play, *, ship: Own[Ship], shuttle: Shuttle) -> None:
    """Buy a shuttle, and dock it in a hangar."""
    require_port(world, ship)
    craft = (*ship.craft, Craft(shuttle))
    world.require(docks(ship, craft), f"{ship.name} has no hangar room for another shuttle.")
    charge(world, play, ship, shuttle.cost, f"a {shuttle.name}")
    world.put(replace(ship, craft=craft))
    play.tell(Launched(f"A new {shuttle.name} docks in {ship.name}."), ship.audience)


@command(GM, {"ship": "Patience", "number": 1})
def remove_shuttle(world: World, play: Play, *, ship: Ship, number: int = 1) -> None:
    """Strike off a shuttle that has been lost or sold."""
    name = _craft(ship, number).shuttle.name
    world.put(replace(ship, craft=(*ship.craft[: number - 1], *ship.craft[number:])))
    play.tell(Launched(f"{ship.name}’s {name} is struck off."), ship.audience)


@command(GM, {"ship": "Patience", "to": "the surface", "passengers": ["Yun"]}, after=ABOARD)
def fly_shuttle(
    world: World,
    play: Play,
    *,
    ship: Ship,
    number: int = 1,
    to: str = "",
    passengers: tuple[Character, ...] = (),
    far: bool = False,
) -> None:
    """Fly a shuttle out or, with no `to`, home. A `far` flight is to another body, and takes D3 × 10 weeks."""
    require_afloat(ship)
    require_in_sight(ship)
    craft, hull = _craft(ship, number), ship.hull
    shuttle, far = craft.shuttle, far if to else craft.far
    if not (to or craft.away):
        raise Refused(f"Say where the {shuttle.name} is to go.")
    own_dock = shuttle.id == ESCAPE_SHUTTLE and hull.upgrades(hull.fitted(Purpose.EXECUTIVE))
    world.require(own_dock or not hull.lost(Purpose.HANGAR), "The hangar is wrecked, and its airlock jammed.")
    world.require(not (ship.voyage and ship.voyage.distance), "No shuttle flies in hyperspace.")
    world.require(len(passengers) <= shuttle.seats, f"A {shuttle.name} has {shuttle.seats} seats.")
    flown = (*ship.craft[: number - 1], Craft(shuttle, to, far and bool(to)), *ship.craft[number:])
    world.put(replace(ship, craft=flown))
    names = ", ".join(each.name for each in passengers) or "nobody"
    play.tell(Launched(f"The {shuttle.name} flies to {to or ship.name} with {names} aboard."))
    if far:
        for seat, each in enumerate(passengers):
            put_off(world, play, each, Surroundings(shuttle.name, cryo=seat < shuttle.berths, fed=True))
            leave_scene(world, each)
        advance(world, play, roll_trip(play, shuttle=True) * WEEK)
    for each in passengers:
        put_off(world, play, each)
        if not to:
            station(world, each, ship, next(iter(hull.working(Purpose.HANGAR)), 1))
    store(world, play, world.latest(ship))
    settle(world, play)


def _assault_deck(ship: Ship, slot: int) -> tuple[Slot, Bay]:
    require_afloat(ship)
    if slot not in ship.hull.fitted(Purpose.ASSAULT):
        raise Refused(f"Slot {slot} does not hold an assault deck.")
    return ship.at(slot)


@command(PLAYER, {"ship": "Kraken", "slot": 6}, after=KRAKEN)
def launch_assault_pod(
    world: World, play: Play, *, ship: Own[Ship], slot: SlotNumber, troops: tuple[Own[Character], ...] = ()
) -> None:
    """Drop troops into the scene by assault pod: those named, or everyone standing on that deck."""
    _, bay = _assault_deck(ship, slot)
    world.require(bay.damage < WRECKED, "The deck is wrecked, and its launchers with it.")
    world.require(bay.pods_used < ASSAULT_PODS, "That deck has no pods left.")
    world.require(not (ship.voyage and ship.voyage.distance), "No pod flies in hyperspace.")
    troops = troops or tuple(
        each for each, hand in crew_of(world, ship) if hand.slot == slot and each.standing
    )
    world.require(len(troops) <= TROOPS_A_POD, f"A pod holds {TROOPS_A_POD}.")
    world.put(ship.with_bay(slot, pods_used=bay.pods_used + 1))
    for each in troops:
        put_off(world, play, each)
    names = ", ".join(each.name for each in troops) or "none of the crew"
    play.tell(Launched(f"{ship.name} launches an assault pod, with {names} inside."), ship.audience)
    settle(world, play)


@command(
    PLAYER,
    {"ship": "Kraken", "slot": 6},
    after=[*KRAKEN, ("buy-shuttle", {"ship": "Kraken", "shuttle": "Drop Ship"})],
)
def recover_assault_pods(world: World, play: Play, *, ship: Own[Ship], slot: SlotNumber) -> None:
    """Bring a deck's assault pods back, by shuttle or on their own thrusters."""
    fitting, _ = _assault_deck(ship, slot)
    world.require(fitting.upgraded or ship.craft, "Pods without thrusters have to be fetched by a shuttle.")
    world.put(ship.with_bay(slot, pods_used=0))
    play.tell(Launched(f"{ship.name}’s assault pods are back in their launchers."), ship.audience)


def _cast_adrift(world: World, play: Play, character: Character, hand: Hand, place: str, power: int) -> None:
    put_off(world, play, character, Surroundings(place, cryo=True))
    world.put(replace(hand, posture=Posture.ADRIFT, until=now(world) + power))


@command(PLAYER, {"character": "Okafor"}, after=ABOARD)
def take_escape_pod(world: World, play: Play, *, character: Own[Character]) -> None:
    """Abandon ship in the nearest pod, which keeps one sleeper alive for a month."""
    ship, hand = whereabouts(world, character)
    require_standing(world, character)
    if not (slot := nearest(ship, hand.slot, ship.pods)):
        raise Refused(f"{ship.name} has no escape pods left.")
    world.put(ship.with_bay(slot, pods_used=ship.at(slot)[1].pods_used + 1))
    play.tell(Launched(f"{character.name} leaves {ship.name} in an escape pod, beacon calling."))
    _cast_adrift(world, play, character, hand, "an escape pod", POD_POWER)


@command(GM, {"character": "Okafor"}, after=[*ABOARD, "take-escape-pod"])
def land_pod(world: World, play: Play, *, character: Character) -> None:
    """A pod or raft lands or is picked up, and its sleeper joins the scene."""
    if not (hand := world.find(Hand, character.id)) or hand.posture is not Posture.ADRIFT:
        raise Refused(f"{character.name} is not adrift.")
    put_off(world, play, character)
    play.tell(Launched(f"{character.name} climbs out of the pod."))
    settle(world, play)


@command(PLAYER, {"ship": "Patience", "slot": 8})
def eject_cryo_deck(world: World, play: Play, *, ship: Own[Ship], slot: SlotNumber) -> None:
    """Launch an ejectable cryo deck as a life raft, with everyone in it. It has power for a year."""
    fitting, _ = ship.at(slot)
    if slot not in ship.hull.fitted(Purpose.CRYO) or not fitting.upgraded:
        raise Refused(f"Slot {slot} does not hold an ejectable cryo deck.")
    play.tell(Launched(f"{ship.name}’s {fitting.name} blasts clear as a life raft."), ship.audience)
    for character, hand in crew_of(world, ship):
        if hand.slot == slot and hand.posture is not Posture.OUTSIDE:
            _cast_adrift(world, play, character, hand, "a life raft", RAFT_POWER)
    emptied = ship.with_bay(slot, damage=0, burning=False, berths_lost=0)
    store(
        world, play, replace(emptied, design=ship.design.with_slot(slot, Slot(fitting.column, fitting.row)))
    )


@command(PLAYER, {"ship": "Patience", "containers": 3, "helium": True})
def stow_cargo(
    world: World,
    play: Play,
    *,
    ship: Own[Ship],
    containers: Annotated[int, Meta(ge=-9999, le=9999)],
    helium: bool = False,
) -> None:
    """Load containers, or unload them with a negative number. A refinery turns those of helium-3 into fuel."""
    require_afloat(ship)
    if -containers > (held := ship.helium if helium else ship.containers - ship.helium):
        raise Refused(f"{ship.name} carries only {plural(held, 'such container')}.")
    left, hangars = containers, ship.hull.working(Purpose.HANGAR)
    spare = sum(module.shuttles for module in ship.design.modules) - len(ship.craft)
    for slot, fitting in sorted(ship.design.numbered, key=lambda each: each[0] in hangars):
        bay, room = ship.bays[slot - 1], fitting.containers
        if slot in hangars and spare > 0:
            room, spare = room + HANGAR_CONTAINERS, spare - 1
        moved = max(-bay.containers, min(left, max(0, room - bay.containers) * (bay.damage < WRECKED)))
        ship, left = ship.with_bay(slot, containers=bay.containers + moved), left - moved
    if left:
        raise Refused(f"{ship.name} has room for {plural(containers - left, 'more container')}.")
    if helium:
        ship = replace(ship, helium=ship.helium + containers, refined=now(world))
    ship = store(world, play, ship)
    news = f"{ship.name} now carries {plural(ship.containers, 'container')}, {ship.helium} of helium-3."
    play.tell(ShipNews(news), ship.audience)
