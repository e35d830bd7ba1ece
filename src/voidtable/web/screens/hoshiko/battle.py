"""The battle under way: the map, and a station for whoever is looking."""

from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from voidtable.engine.entities import DISPLAY
from voidtable.engine.modifiers import total
from voidtable.engine.world import World
from voidtable.hoshiko.battle.firing import dodge_of
from voidtable.hoshiko.battle.gunnery import Aim, SlotNumber
from voidtable.hoshiko.battle.hexes import Hex, write_hex
from voidtable.hoshiko.battle.movement import Facing
from voidtable.hoshiko.battle.roster import awaited, handle_of, load, visible
from voidtable.hoshiko.battle.state import Combatant, Phase, Side, in_battle
from voidtable.hoshiko.battle.tasks import TASKS, Task, multitasking
from voidtable.hoshiko.battle.vessel import Hand, Vessel
from voidtable.hoshiko.battle.views import panels
from voidtable.hoshiko.battle.views.advice import Advice, view_advice
from voidtable.hoshiko.battle.views.field import BattleView, Token, view_battle
from voidtable.hoshiko.battle.views.helm import HelmView, view_helm
from voidtable.hoshiko.battle.views.post import Group, Post
from voidtable.hoshiko.battle.views.targeting import GunneryView, view_gunnery
from voidtable.hoshiko.crews.state import CrewMember, Station
from voidtable.hoshiko.ships.state import believed
from voidtable.hoshiko.ships.systems import Count
from voidtable.hoshiko.ships.views import ShipView, view_ship
from voidtable.web.screen import ANYONE, Banner, Screen
from voidtable.web.screens.hoshiko import hexmap
from voidtable.web.screens.hoshiko.staging import Placing, view_placing

_PANELS: dict[Station, Callable[[Post], Iterator[Group]]] = {
    Station.COMMAND: panels.command_panel,
    Station.ENGINEERING: panels.engineering_panel,
    Station.NAVIGATION: panels.navigation_panel,
    Station.DAMAGE_CONTROL: panels.damage_control_panel,
}
_GM_STATIONS = {Phase.TASKS: Station.COMMAND, Phase.FIRE: Station.GUNNERY}


class Duties(Struct, frozen=True):
    """The tasks of the person at the station."""

    id: str
    name: str
    condition: str
    declared: tuple[Task, ...]
    done: tuple[Task, ...]
    penalty: int
    fixed: bool
    choices: dict[Station, tuple[Task, ...]]


class Seated(Struct, frozen=True, kw_only=True):
    """One ship from the inside."""

    id: str
    token: Token
    ship: ShipView
    move: int
    dodge: int | None
    screen: tuple[int, int]
    effects: list[str]
    # Whether the seat has anyone to act with; who, by id and name; and which of them.
    acting: bool
    hands: list[tuple[str, str]]
    hand: str
    duties: Duties | None
    station: Station
    advice: Advice | None = None
    groups: list[Group] = []
    helm: HelmView | None = None
    gunnery: GunneryView | None = None
    power: panels.PowerView | None = None


class BattleScreen(Struct, frozen=True):
    battle: BattleView
    chart: hexmap.Chart
    seated: Seated | None
    # The hex tapped, and the ship in it.
    at: str
    picked: Token | None
    tool: str
    placing: Placing | None
    ships: list[ShipView]


def _unit(world: World, typed: str) -> Combatant | None:
    """The ship asked for, or else the one that most concerns the seat."""
    mine = [unit for unit in visible(world) if world.is_gm or unit.side is Side.CREW]
    crewed = {member.ship for member in world.known(CrewMember) if member.player == world.seat.id}
    first = awaited(world)

    def concern(unit: Combatant) -> tuple[bool, ...]:
        asked = typed == handle_of(world, unit)
        return (asked, unit == first, not unit.ours) if world.is_gm else (asked, unit.id in crewed, unit.ours)

    return max(mine, key=concern, default=None)


def _hands(world: World, vessel: Vessel) -> list[Hand]:
    rated: list[Hand] = [None] * (vessel.unit.rated and world.seat.controls(vessel.unit))
    return rated + [member for member in vessel.hands if world.seat.controls(member)]


def _duties(vessel: Vessel, hand: CrewMember) -> Duties:
    duty = vessel.duty(hand)
    penalty = multitasking(duty.declared)
    return Duties(hand.id, hand.name, hand.condition, duty.declared, duty.done, penalty, duty.rolled, TASKS)


def _seat(post: Post, token: Token, hands: list[Hand], station: Station) -> Seated:
    vessel, hand = post.vessel, post.hand
    return Seated(
        id=vessel.id,
        token=token,
        ship=view_ship(post.world, vessel.ship),
        move=vessel.move,
        dodge=total(dodge) if (dodge := dodge_of(vessel)) else None,
        screen=(vessel.screen, vessel.screen_maximum),
        effects=panels.effects(post),
        acting=bool(hands) and not vessel.ship.destroyed,
        hands=[
            (each.id, each.name) if each else ("rated", f"Crew rating {vessel.ship.crew_rating}")
            for each in hands
        ],
        hand=hand.id if hand else "rated",
        duties=_duties(vessel, hand) if hand else None,
        station=station,
        advice=view_advice(post),
    )


def _overlaid(chart: hexmap.Chart, seated: Seated | None, at: Hex | None, mark: Hex | None) -> hexmap.Chart:
    helm, gunnery = (seated.helm, seated.gunnery) if seated else (None, None)
    chart = replace(
        chart, picked=hexmap.xy(at) if at else "", ruler=hexmap.measure(mark, at) if at and mark else None
    )
    if seated and helm:
        chart = replace(chart, reach=[(hexmap.xy(where), cost) for where, cost in helm.reach.items()])
    if seated and helm and (plot := helm.plot):
        ghost = hexmap.marker(replace(seated.token, hex=plot.pose.hex, facing=plot.pose.facing))
        chart = replace(chart, path=hexmap.line(plot.path), ghost=ghost)
    if seated and gunnery:
        arcs = [hexmap.wedge(seated.token.hex, seated.token.facing, zone) for zone in gunnery.zones]
        notes = {t.handle: " · ".join(filter(None, (str(t.hexes), t.zone, t.odds))) for t in gunnery.targets}
        markers = [replace(each, note=notes.get(each.token.handle, "")) for each in chart.markers]
        chart = replace(chart, arcs=arcs, markers=markers)
    return chart


def view_screen(
    world: World,
    *,
    ship: str = "",
    crew: str = "",
    station: Station | None = None,
    tool: Literal["", "ruler", "place"] = "",
    at: str = "",
    mark: str = "",
    facing: Facing | None = None,
    battery: str = "",
    mounts: tuple[str, ...] = (),
    split: tuple[str, ...] = (),
    proximity: bool = False,
    slot: SlotNumber = 0,
    weak_point: bool = False,
    burst: Count = 0,
) -> BattleScreen | None:
    if not (battle := view_battle(world)):
        return None
    tapped, watching, seated = hexmap.hex_or_none(at), world.seat.role is DISPLAY, None
    tokens = {token.handle: token for token in battle.ships}
    unit = None if watching else _unit(world, ship)
    picked = next((each for each in visible(world) if each.pose.hex == tapped and each != unit), None)
    if unit:
        vessel = load(world, unit)
        vessel = replace(vessel, ship=believed(vessel.ship, world.seat))
        hands, usual = _hands(world, vessel), station or _GM_STATIONS.get(battle.phase, Station.PILOTING)
        hand = max(hands, key=lambda h: (bool(h and h.id == crew), not h or h.station is usual), default=None)
        station = station or (hand.station if hand and not world.is_gm else usual)
        post = Post(world, vessel, hand, picked)
        seated = _seat(post, tokens[handle_of(world, unit)], hands, station)
        if seated.acting and tool != "place":
            suggested, aim = (
                seated.advice.course if seated.advice else (),
                Aim(proximity, slot, weak_point, 0, burst),
            )
            seated = replace(
                seated,
                groups=list(_PANELS[station](post)) if station in _PANELS else [],
                power=panels.view_power(post) if station is Station.ENGINEERING else None,
                helm=view_helm(post, None if tool else tapped, facing, suggested)
                if station is Station.PILOTING
                else None,
                gunnery=view_gunnery(post, battery, mounts, split, aim)
                if station is Station.GUNNERY
                else None,
            )
    start = hexmap.hex_or_none(mark) or (seated.token.hex if seated else None)
    ours = (each for each in visible(world) if watching and each.side is Side.CREW)
    chart = hexmap.chart(
        battle.ships, battle.asteroids, hexmap.WIDE if world.is_gm or watching else hexmap.CLOSE
    )
    return BattleScreen(
        battle=battle,
        chart=_overlaid(chart, seated, tapped, start if tool == "ruler" else None),
        seated=seated,
        at=write_hex(tapped) if tapped else "",
        picked=tokens[handle_of(world, picked)] if picked else None,
        tool=tool,
        placing=view_placing(world, battle.ships) if world.is_gm and tool == "place" else None,
        ships=[view_ship(world, load(world, each).ship) for each in ours],
    )


def view_call(world: World) -> bool | None:
    return (in_battle(world) and world.seat.role is not DISPLAY) or None


SCREENS = [
    Screen(
        "battle",
        "Battle",
        "hoshiko/battle.html",
        view_screen,
        roles=ANYONE,
        order=1,
        icon="hex",
        when=in_battle,
        script="hoshiko/battle.js",
    )
]
BANNERS = [Banner("hoshiko/battle_call.html", view_call)]
