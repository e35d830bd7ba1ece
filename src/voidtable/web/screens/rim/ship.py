"""The ship: its deck plan, life aboard, repairs and the port."""

from typing import Any

from msgspec import Struct

from voidtable.engine.clock import now, write_duration
from voidtable.engine.commands import Command, why_not
from voidtable.engine.entities import DISPLAY, Entity
from voidtable.engine.fields import Own
from voidtable.engine.world import World
from voidtable.rim.characters.state import Character, living
from voidtable.rim.characters.views import acting_for, playable
from voidtable.rim.checks.odds import BothOdds
from voidtable.rim.checks.taking import odds_for
from voidtable.rim.combat.state import in_fight
from voidtable.rim.duels.state import ShipFight
from voidtable.rim.ships import craft, crewing, repairs
from voidtable.rim.ships.design import SlotNumber
from voidtable.rim.ships.hull import BREACHED, WRECKED
from voidtable.rim.ships.modules import Purpose, Shuttle
from voidtable.rim.ships.plan import Cell
from voidtable.rim.ships.state import Hand, Posture, Ship, crew_of, current_ship
from voidtable.rim.ships.views import ShipView, view_meltdowns, view_ship
from voidtable.web.screen import Banner, Screen
from voidtable.web.screens.rim.console import DisplayView, view_display


class Chore(Struct, frozen=True):
    """A button: a command with its fields, and why it cannot be used just now."""

    label: str
    command: str
    fields: dict[str, object]
    why_not: str
    hint: str = ""
    odds: BothOdds | None = None


class Room(Struct, frozen=True):
    cell: Cell
    text: str
    chores: list[Chore]


class Adrift(Struct, frozen=True):
    id: str
    name: str
    power: int


class ShipScreen(Struct, frozen=True):
    ship: ShipView
    ships: list[tuple[str, str]]
    character: str
    own: list[tuple[str, str]]
    specialism: bool
    room: Room
    personal: list[Chore]
    mending: list[Chore]
    port: list[Chore]
    adrift: list[Adrift]
    shuttles: list[Shuttle]
    passengers: list[tuple[str, str]]


class DeckDisplay(Struct, frozen=True):
    ship: ShipView | None
    table: DisplayView


def chore(
    world: World,
    label: str,
    action: Command[Any],
    hint: str = "",
    odds: BothOdds | None = None,
    /,
    **fields: object,
) -> Chore:
    sent = {name: value.id if isinstance(value, Entity) else value for name, value in fields.items()}
    return Chore(label, action.name, sent, why_not(action, world, **fields), hint, odds)


def mending_chores(world: World, ship: Ship, character: Character, specialism: bool) -> list[Chore]:
    """Fires, faults and breaches."""
    odds = odds_for(world, character, repairs.repair_attempt(world, character, "", specialism))
    who, chores = {"character": character, "specialism": specialism}, []
    for fault in ship.faults:
        reboot = fault in repairs.REBOOTED
        label = f"{'Reboot' if reboot else 'Repair'} the {fault.replace('-', ' ')}"
        chores.append(
            chore(world, label, repairs.fix_fault, "", None if reboot else odds, fault=fault, **who)
        )
    for (number, slot), bay in zip(ship.design.numbered, ship.bays, strict=True):
        name = f"{slot.name} ({number})"
        if bay.burning:
            chores.insert(
                0, chore(world, f"Put out {name}", repairs.fight_fire, "", odds, slot=number, **who)
            )
        if bay.damage == BREACHED:
            fields = {"character": character.id, "slot": number}
            reason = repairs.why_not_patch(world, character)
            chores.append(Chore(f"Patch {name}", repairs.patch_breach.name, fields, reason, "a day outside"))
    return chores


def _personal(world: World, character: Character, hand: Hand) -> list[Chore]:
    if hand.posture is Posture.CRYO:
        busy = bool(world.one(ShipFight).round or in_fight(world) or view_meltdowns(world))
        hint = f"awake in {write_duration(max(0, hand.until - now(world)))}" if hand.until else ""
        return [
            Chore(
                "Wake from cryo",
                crewing.wake_from_cryo.name,
                {"character": character.id, "wait": not busy},
                "",
                hint,
            )
        ]
    return [
        chore(world, "Enter cryo", crewing.enter_cryo, character=character),
        chore(world, "Go ashore", crewing.leave_ship, character=character),
        chore(world, "Escape pod", craft.take_escape_pod, character=character),
    ]


def _port(world: World, ship: Ship) -> list[Chore]:
    money, room, hull = world.game.currency.write, ship.design.fuel_capacity - ship.fuel, ship.hull
    chores = [
        chore(world, label, repairs.refuel, money(repairs.fuel_price(world, units)), ship=ship, units=units)
        for units, label in {1: "Buy 1 fuel", room: f"Fill the tanks (+{room})"}.items()
        if room > 0
    ]
    chores.append(chore(world, "Service", repairs.service_ship, money(ship.design.service_price), ship=ship))
    if any(hull.damage):
        price = sum(repairs.repair_price(ship, number) for number, _ in ship.design.numbered)
        chores.append(chore(world, "Repair everything", repairs.repair_ship, money(price), ship=ship))
    if hull.spent:
        price = repairs.MISSILE_PRICE * len(hull.spent)
        chores.append(chore(world, "Reload missiles", repairs.resupply_missiles, money(price), ship=ship))
    return chores


def _room(world: World, ship: Ship, cell: Cell, character: Character | None, hand: Hand | None) -> Room:
    (slot, bay), number, chores = ship.at(cell.slot), cell.slot, []
    here = hand.posture if hand and hand.slot == number else None
    walk = (
        "Board here"
        if not hand
        else {Posture.STRAPPED: "Unstrap", Posture.OUTSIDE: "Come in"}.get(here or Posture.LOOSE, "Go here")
    )
    for posture, label in {"loose": walk, "strapped": "Strap in", "outside": "Go outside"}.items():
        if character and posture != here and not character.in_cryo:
            fields = {"character": character.id, "ship": ship.id, "slot": number, "posture": posture}
            chores.append(Chore(label, crewing.move_aboard.name, fields, ""))
    if not (module := slot.module):
        return Room(cell, "Nothing is fitted here.", chores)
    facts = [module.wrecked] if bay.damage >= WRECKED else [module.text, module.upgrade_text * slot.upgraded]
    if world.seat.controls(ship):
        facts.append(f"Containers: {bay.containers}." * bool(bay.containers))
        facts.append(f"Berths lost: {bay.berths_lost}." * bool(bay.berths_lost))
        if bay.damage >= WRECKED:
            price = world.game.currency.write(repairs.repair_price(ship, number))
            chores.append(chore(world, "Port repair", repairs.repair_ship, price, ship=ship, slots=(number,)))
        if module.purpose is Purpose.ASSAULT:
            left = f"{max(0, craft.ASSAULT_PODS - bay.pods_used)} left"
            chores.append(
                chore(world, "Launch a pod", craft.launch_assault_pod, left, ship=ship, slot=number)
            )
            if bay.pods_used:
                chores.append(
                    chore(world, "Recover pods", craft.recover_assault_pods, ship=ship, slot=number)
                )
        if module.purpose is Purpose.CRYO and slot.upgraded:
            chores.append(chore(world, "Eject the deck", craft.eject_cryo_deck, ship=ship, slot=number))
    return Room(cell, " ".join(filter(None, facts)), chores)


def view_ship_screen(
    world: World,
    *,
    ship: Ship | None = None,
    slot: SlotNumber | None = None,
    character: Own[Character] | None = None,
    specialism: bool = False,
) -> ShipScreen | None:
    character = acting_for(world, character)
    hand = world.find(Hand, character.id) if character else None
    if not (ship := current_ship(world, ship) or next(iter(world.known(Ship)), None)):
        return None
    if hand and (hand.ship != ship.id or hand.posture is Posture.ADRIFT):
        hand = None
    shown = view_ship(world, ship)
    cell = shown.plan.cells[min(slot or (hand.slot if hand else 1), len(ship.bays)) - 1]
    adrift = [each for each in world.all(Hand) if each.posture is Posture.ADRIFT]
    return ShipScreen(
        ship=shown,
        ships=[(each.id, each.name) for each in world.known(Ship)],
        character=character.id if character else "",
        own=playable(world),
        specialism=specialism,
        room=_room(world, ship, cell, character, hand),
        personal=_personal(world, character, hand) if character and hand else [],
        mending=mending_chores(world, ship, character, specialism) if character and hand else [],
        port=_port(world, ship) if ship.ours else [],
        adrift=[Adrift(each.id, each.name, max(0, (each.until or 0) - now(world))) for each in adrift],
        shuttles=world.catalog.all(Shuttle),
        passengers=[(each.id, each.name) for each in living(world)],
    )


def _lived_in(world: World) -> bool:
    ship = current_ship(world)
    return bool(ship and crew_of(world, ship)) and not in_fight(world)


def view_deck_display(world: World) -> DeckDisplay:
    ship = current_ship(world)
    return DeckDisplay(view_ship(world, ship) if ship else None, view_display(world))


SCREENS = [
    Screen(
        "ship",
        "Ship",
        "rim/ship.html",
        view_ship_screen,
        order=13,
        icon="ship",
        when=lambda world: world.known(Ship),
    ),
    Screen(
        "deck",
        "Deck plan",
        "rim/ship_display.html",
        view_deck_display,
        roles=[DISPLAY],
        order=6,
        when=_lived_in,
    ),
]
BANNERS = [Banner("rim/meltdown.html", view_meltdowns, "rim/ships.js")]
