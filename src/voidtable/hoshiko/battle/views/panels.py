"""The stations whose work is a list of rolls: command, engineering, navigation and damage control."""

from collections.abc import Iterator

from msgspec import Struct

from voidtable.engine.modifiers import signed
from voidtable.hoshiko.battle.casualties import trapped_in
from voidtable.hoshiko.battle.commands import commanding, engineering, mending, scanning, signalling
from voidtable.hoshiko.battle.firing import short_name
from voidtable.hoshiko.battle.roster import afloat, handle_of, name_of
from voidtable.hoshiko.battle.tasks import Task
from voidtable.hoshiko.battle.vessel import Hand
from voidtable.hoshiko.battle.views.post import Group, Offer, Post
from voidtable.hoshiko.rolls.odds import contest_odds
from voidtable.hoshiko.ships.stats import draw
from voidtable.hoshiko.ships.systems import Purpose
from voidtable.odds.exact import percent


class Consumer(Struct, frozen=True):
    place: str
    name: str
    draws: int
    gets: int
    wanted: bool


class PowerView(Struct, frozen=True):
    supply: int
    dark: bool
    consumers: list[Consumer]
    allocate: Offer


def _others(post: Post) -> list[tuple[str, Hand]]:
    named: list[tuple[str, Hand]] = [(m.name, m) for m in post.vessel.hands if m != post.hand and m.able]
    return named + [("The crew", None)] * post.vessel.unit.rated


def command_panel(post: Post) -> Iterator[Group]:
    level = post.level(Task.SHIPHANDLING)
    yield Group(
        "Lead",
        [
            post.roll("Leadership", commanding.lead_crew, Task.LEADERSHIP),
            post.offer(
                "Direct the pilot",
                commanding.direct_ship,
                "untrained" if level is None else f"Shiphandling {level}",
            ),
        ],
    )
    offers = [post.roll(name, commanding.motivate, Task.MOTIVATE, whom=whom) for name, whom in _others(post)]
    yield Group("Motivate", offers, "+1 to all their skills this round; failure costs them 1.")
    for unit in (each for each in post.contacts if afloat(post.world, each)):
        offers = [
            post.roll(
                label, commanding.use_tactics, Task.TACTICS, target=handle_of(post.world, unit), mode=mode
            )
            for label, mode in (("Offensive", "offensive"), ("Defensive", "defensive"))
        ]
        yield Group(f"Tactics against {name_of(post.world, unit)}", offers)


def view_power(post: Post) -> PowerView:
    vessel = post.vessel
    consumers = [
        Consumer(
            s.place,
            s.system.name,
            draw(vessel.ship, s),
            vessel.power.get(s.place, 0),
            s.place not in vessel.unit.off,
        )
        for s in engineering.consumers(vessel)
    ]
    return PowerView(
        vessel.supply, vessel.unit.dark, consumers, post.offer("Allocate", engineering.allocate_power)
    )


def _jury_rigs(post: Post) -> list[Offer]:
    ship, task = post.vessel.ship, mending.rigging_task(post.hand)
    broken = [(s.label, s.place, s.system.purpose) for s in ship.slots if s.malfunctioning and not s.disabled]
    broken += [(short_name(w), w.id, Purpose.WEAPONS) for w in ship.weapons if w.malfunctioning]
    return [
        post.roll(label, mending.jury_rig, task, purpose.repair_job, system=key)
        for label, key, purpose in broken
    ]


def engineering_panel(post: Post) -> Iterator[Group]:
    vessel = post.vessel
    counting = (vessel.slots[each.place] for each in vessel.unit.countdowns if each.place in vessel.slots)
    halts = [
        post.roll(s.label, engineering.halt_catastrophe, Task.HALT_CATASTROPHE, reactor=s.place)
        for s in counting
    ]
    if halts:
        yield Group("Halt catastrophe", halts)
    reactors = [slot for slot in vessel.ship.slots if slot.system.power and slot.working]
    offers = [
        post.roll(f"Redline {s.system.name}", engineering.redline, Task.REDLINE, reactor=s.place)
        for s in reactors
    ]
    yield Group(
        "More power this round",
        [post.roll("Increase by 1", engineering.increase_power, Task.INCREASE_POWER), *offers],
    )
    if rigs := _jury_rigs(post):
        yield Group("Emergency repairs", rigs)


def _enhance(post: Post) -> Offer:
    task, jammer = Task.SIGNAL_ENHANCEMENT, signalling.best_jammer(post.world, post.vessel.unit.side)
    level = post.level(task)
    if jammer is None or level is None:
        return post.roll("Enhance a signal", signalling.enhance_signal, task)
    odds = percent(contest_odds(level, jammer).win) if post.world.is_gm else "a contest"
    return post.offer("Enhance a signal", signalling.enhance_signal, f"skill {level} · jammed: {odds}")


def navigation_panel(post: Post) -> Iterator[Group]:
    level = post.level(Task.DETECTION)
    sensors = "untrained" if level is None else f"skill {level}"
    yield Group(
        "Sensors",
        [
            post.offer("Passive sweep", scanning.sweep_sensors, sensors),
            post.offer("Active ping", scanning.sweep_sensors, "reveals you", active=True),
            post.roll("Tactical navigation", scanning.navigate, Task.TACTICAL_NAVIGATION),
        ],
    )
    for unit in post.contacts:
        target = handle_of(post.world, unit)
        offers = [
            post.roll(k.capitalize(), scanning.analyse, k.task, target=target, kind=k)
            for k in scanning.Analysis
        ]
        yield Group(f"Analyse {name_of(post.world, unit)}", offers)
    yield Group("Signals", [_enhance(post), post.offer("Jam", signalling.jam_signals, "reveals you")])
    offers = [
        post.roll(name, signalling.supervise, Task.SUPERVISE, whom=whom) for name, whom in _others(post)
    ]
    yield Group("Supervise damage control", offers)


def damage_control_panel(post: Post) -> Iterator[Group]:
    vessel, slots = post.vessel, post.vessel.ship.slots
    jobs = (
        ("Rescue", mending.rescue, Task.RESCUE, [slot for slot in slots if trapped_in(vessel, slot.place)]),
        ("Put out a fire", mending.fight_fire, Task.FIRE_CONTROL, [slot for slot in slots if slot.burning]),
        (
            "Patch a breach",
            mending.patch_breach,
            Task.PATCH_BREACH,
            [slot for slot in slots if slot.breached],
        ),
    )
    groups = [
        Group(title, [post.roll(slot.label, action, task, system=slot.place) for slot in found])
        for title, action, task, found in jobs
    ]
    groups = [group for group in (*groups, Group("Jury-rig", _jury_rigs(post))) if group.offers]
    yield from groups or [
        Group("Damage control", [], "Nothing is burning, breached or broken, and nobody is trapped.")
    ]


def effects(post: Post) -> list[str]:
    """The bonuses in force this round."""
    turn, duty, world = post.vessel.turn, post.vessel.duty(post.hand), post.world
    aimed_at = {each.id: name_of(world, each) for each in post.contacts}
    found = {
        f"motivated {signed(duty.motivated)}": duty.motivated,
        f"supervised {signed(duty.supervised)}": duty.supervised,
        f"pilot {signed(turn.navigation)}": turn.navigation,
        "morale +1": turn.morale,
        "Spacer +1": turn.inspired,
        "pilot directed": turn.shiphandling is not None,
        "evading": turn.evasive,
        f"offensive against {aimed_at.get(turn.offensive, 'a contact')}": turn.offensive,
        f"defensive against {aimed_at.get(turn.defensive, 'a contact')}": turn.defensive,
        "jamming": turn.jamming is not None,
        "running dark": post.vessel.unit.dark,
        "held in a clamp": post.vessel.unit.held_by,
    }
    return [text for text, holds in found.items() if holds]
