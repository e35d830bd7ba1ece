"""The battle as a seat sees it: the ships on the map, the round, and what is coming."""

from collections.abc import Iterator

from msgspec import Struct

from voidtable.engine.clock import now
from voidtable.engine.entities import GM
from voidtable.engine.names import plural
from voidtable.engine.world import World
from voidtable.hoshiko.battle.commands.turns import PHASE_NAMES, following
from voidtable.hoshiko.battle.firing import hindrance, short_name
from voidtable.hoshiko.battle.hexes import Hex
from voidtable.hoshiko.battle.loading import loaders_needed
from voidtable.hoshiko.battle.roster import (
    awaited,
    handle_of,
    in_order,
    load,
    name_of,
    still_to_act,
    tracked,
    units,
    visible,
)
from voidtable.hoshiko.battle.sensors import class_of
from voidtable.hoshiko.battle.state import (
    Backdrop,
    Battle,
    BattlePlan,
    Capsule,
    Combatant,
    Contact,
    Heat,
    Phase,
    Reading,
    Side,
    in_battle,
)
from voidtable.hoshiko.battle.vessel import Vessel
from voidtable.hoshiko.crews.state import Condition
from voidtable.hoshiko.ships.state import Ship, believed
from voidtable.hoshiko.ships.stats import MOVE_PER_G, hull_hp
from voidtable.hoshiko.ships.zones import Section


class Findings(Struct, frozen=True):
    """What the players' analysis has reported, true or not."""

    number: int
    ecm: int | None
    details: tuple[str, ...]
    sections: dict[Section, tuple[Reading, ...]]
    weak_points: tuple[Section, ...]
    lifeforms: str


class Token(Struct, frozen=True, kw_only=True):
    # What commands take as a target.
    handle: str
    name: str
    # None where the seat cannot tell.
    side: Side | None
    hex: Hex
    facing: int
    sm: int
    tons: int
    model: str
    heat: Heat = Heat.FISSION
    trail: tuple[Hex, ...] = ()
    # The acceleration of its latest move, in G.
    g: float = 0
    destroyed: bool = False
    waiting: bool = False
    # The share of its hull left, for a ship that the seat knows from the inside.
    hull: float | None = None
    findings: Findings | None = None
    # For the GM: the players cannot see it; it is a false contact; how it was placed.
    unseen: bool = False
    echo: bool = False
    hidden: bool = False
    dark: bool = False


class Reminder(Struct, frozen=True):
    text: str
    urgent: bool = False


class BattleView(Struct, frozen=True):
    round: int
    phase: Phase
    phase_name: str
    phases: list[Phase]
    following: Phase
    # Ships, or people who have yet to choose their tasks; and the handle of the ship whose turn it is.
    waiting_for: list[str]
    turn: str
    backdrop: Backdrop
    asteroids: tuple[Hex, ...]
    # In the order of this phase.
    ships: list[Token]
    reminders: list[Reminder]


class PlanView(Struct, frozen=True):
    id: str
    name: str
    backdrop: Backdrop
    asteroids: tuple[Hex, ...]
    ships: list[Token]


class CapsuleView(Struct, frozen=True):
    id: str
    name: str
    # Seconds.
    air: int
    can_land: bool
    mine: bool


class BattlesView(Struct, frozen=True):
    current: BattleView | None
    staged: list[PlanView]
    capsules: list[CapsuleView]


def _findings(contact: Contact) -> Findings:
    return Findings(
        contact.number, contact.ecm, contact.details, contact.sections, contact.weak_points, contact.lifeforms
    )


def _token(world: World, vessel: Vessel, phase: Phase) -> Token:
    unit, ship, contact = vessel.unit, vessel.ship, tracked(world, Side.CREW, vessel.unit)
    inside = world.is_gm or vessel.friendly
    return Token(
        handle=handle_of(world, unit),
        name=name_of(world, unit),
        side=unit.side if inside else None,
        hex=unit.pose.hex,
        facing=unit.pose.facing,
        sm=ship.sm,
        tons=ship.hull.tons,
        model=class_of(ship) if inside else contact.model if contact else "",
        heat=vessel.heat,
        trail=unit.trail,
        g=(unit.turn.spent if unit.turn.moved else unit.last_spent) / MOVE_PER_G,
        destroyed=ship.destroyed,
        waiting=still_to_act(world, phase, unit),
        hull=float(hull_hp(believed(ship, world.seat)) / ship.hull.hp) if inside else None,
        findings=_findings(contact) if contact else None,
        unseen=not vessel.alias,
        echo=world.is_gm and bool(unit.echo),
        hidden=world.is_gm and unit.hidden,
        dark=inside and unit.dark,
    )


def _troubles(vessel: Vessel) -> Iterator[Reminder]:
    name, slots = vessel.name, vessel.slots
    for countdown in vessel.unit.countdowns:
        when = "this" if countdown.rounds <= 1 else "the next"
        yield Reminder(f"{name}: the reactor explodes at the end of {when} round.", True)
    for what, found in (("fire", "burning"), ("breach", "breached")):
        if labels := [slot.label for slot in slots.values() if getattr(slot, found)]:
            yield Reminder(f"{name}: {what} in the {', '.join(labels)}.", what == "fire")
    if trapped := [member.name for member in vessel.hands if member.condition is Condition.TRAPPED]:
        yield Reminder(f"{name}: {', '.join(trapped)} trapped.", True)
    for loading in vessel.turn.loading:
        needed = loaders_needed(vessel.ship, loading)
        short = (
            f", with {loading.loaders} of {needed} loaders" if (loading.loaders or needed) < needed else ""
        )
        yield Reminder(
            f"{name}: {plural(len(loading.weapons), 'weapon')} reloading at the round’s end{short}."
        )
    empty = (each for each in vessel.ship.weapons if hindrance(vessel, each) == "has no shots")
    if names := ", ".join(dict.fromkeys(map(short_name, empty))):
        yield Reminder(f"{name}: {names} empty.")


def _missiles(world: World, unit: Combatant) -> Iterator[Reminder]:
    for salvo in unit.salvos:
        target = world.find(Combatant, salvo.target)
        if target and (name := name_of(world, target)) and (name_of(world, unit) or target.side is Side.CREW):
            missiles, when = plural(salvo.shot.shots, "missile"), "this" if salvo.due else "next"
            yield Reminder(f"{missiles} coming back at {name} {when} round.", target.side is Side.CREW)


def _undecided(vessel: Vessel) -> list[str]:
    """The players' people who have not said what they will do."""
    chosen = {duty.id for duty in vessel.duties}
    return [m.name for m in vessel.hands if m.able and m.player != GM and m.id not in chosen]


def view_battle(world: World) -> BattleView | None:
    if not in_battle(world):
        return None
    battle, first = world.one(Battle), awaited(world)
    vessels = [load(world, unit) for unit in in_order(battle.phase, visible(world))]
    inside = [v for v in vessels if (world.is_gm or v.friendly) and not (v.ship.destroyed or v.unit.echo)]
    waiting = [name_of(world, first)] if first else []
    if battle.phase is Phase.TASKS:
        waiting = [name for vessel in inside if vessel.friendly for name in _undecided(vessel)]
    reminders = [each for vessel in inside for each in _troubles(vessel)]
    reminders += [each for unit in units(world) for each in _missiles(world, unit)]
    second = following(world, Phase.TASKS)
    return BattleView(
        round=battle.round,
        phase=battle.phase,
        phase_name=PHASE_NAMES[battle.phase],
        phases=[Phase.TASKS, second, *[Phase.FIRE] * (second is Phase.MOVE)],
        following=following(world, battle.phase),
        waiting_for=waiting,
        turn=handle_of(world, first) if first else "",
        backdrop=battle.ground.backdrop,
        asteroids=battle.ground.asteroids,
        ships=[_token(world, vessel, battle.phase) for vessel in vessels],
        reminders=sorted(reminders, key=lambda each: not each.urgent),
    )


def view_plan(world: World, plan: BattlePlan) -> PlanView:
    ships = [
        Token(
            handle=ship.id,
            name=ship.name,
            side=each.side,
            hex=each.pose.hex,
            facing=each.pose.facing,
            sm=ship.sm,
            tons=ship.hull.tons,
            model=class_of(ship),
            heat=each.heat or Heat.FISSION,
            unseen=each.hidden,
            hidden=each.hidden,
            dark=each.dark,
        )
        for each in plan.placements
        if (ship := world.find(Ship, each.ship))
    ]
    return PlanView(plan.id, plan.name, plan.ground.backdrop, plan.ground.asteroids, ships)


def view_capsules(world: World) -> list[CapsuleView]:
    return [
        CapsuleView(
            each.id, each.name, max(0, each.air_until - now(world)), each.can_land, world.seat.controls(each)
        )
        for each in world.known(Capsule)
    ]


def view_battles(world: World) -> BattlesView:
    return BattlesView(
        view_battle(world), [view_plan(world, p) for p in world.known(BattlePlan)], view_capsules(world)
    )
