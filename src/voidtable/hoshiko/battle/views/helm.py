"""The pilot's station: where the ship can go, and the course to the hex chosen."""

from msgspec import Struct
from msgspec.structs import replace

from voidtable.engine.modifiers import signed, total
from voidtable.hoshiko.battle.commands import piloting, turns
from voidtable.hoshiko.battle.firing import ready
from voidtable.hoshiko.battle.flying import asteroid_skill, evasive_course
from voidtable.hoshiko.battle.gunnery import STILL
from voidtable.hoshiko.battle.hexes import Hex, write_hex
from voidtable.hoshiko.battle.movement import Course, Pose, cost, describe, easiest, enters, flown, reachable
from voidtable.hoshiko.battle.roster import afloat, can_hold, handle_of, name_of
from voidtable.hoshiko.battle.state import Battle, Phase
from voidtable.hoshiko.battle.tasks import Task
from voidtable.hoshiko.battle.vessel import hexes_between, zone_of
from voidtable.hoshiko.battle.views.post import Offer, Post, primary
from voidtable.hoshiko.rolls.odds import odds_of


class Heading(Struct, frozen=True):
    facing: int
    cost: int
    # The weapons that would bear on the nearest contact.
    bearing: int


class Plot(Struct, frozen=True):
    pose: Pose
    path: list[Hex]
    text: str
    cost: int
    headings: list[Heading]
    # The odds of getting through, if it enters asteroids.
    asteroids: str
    # Where the nearest contact would lie.
    outlook: str


class HelmView(Struct, frozen=True):
    points: int
    moved: bool
    # The least that each hex costs.
    reach: dict[Hex, int]
    plot: Plot | None
    # The hex chosen, if it is out of reach.
    too_far: bool
    main: list[Offer]
    clamps: list[Offer]
    # Why it cannot move, if it cannot.
    stuck: str = ""


def plot(post: Post, course: Course, ways: dict[int, Course]) -> Plot:
    vessel, world = post.vessel, post.world
    poses, weapons = flown(vessel.unit.pose, course), ready(vessel)
    foe = next((each for each in post.contacts if afloat(world, each)), None)
    arrived = replace(vessel.unit, pose=poses[-1], arrived=(foe.arrived if foe else 0) + 1)

    def bearing(facing: int) -> int:
        turned = replace(arrived, pose=Pose(arrived.pose.hex, facing))
        return sum(zone_of(turned, foe) in weapon.zones for weapon in weapons) if foe else 0

    rough = enters(vessel.unit.pose, course, world.one(Battle).ground.rocks)
    skill = total(asteroid_skill(post.setting_about(Task.MOVE), post.hand))
    outlook = foe and (
        f"{name_of(world, foe)} at range {hexes_between(arrived, foe)}, "
        f"off your {zone_of(arrived, foe).section} ({zone_of(arrived, foe)})"
    )
    return Plot(
        pose=poses[-1],
        path=[pose.hex for pose in poses],
        text=describe(course),
        cost=cost(course),
        headings=[Heading(facing, cost(ways[facing]), bearing(facing)) for facing in sorted(ways)],
        asteroids=odds_of(skill).text if rough else "",
        outlook=outlook or "",
    )


def _clamps(post: Post) -> list[Offer]:
    vessel, world = post.vessel, post.world
    if vessel.unit.holding:
        return [post.offer("Let go", piloting.release_clamp)]
    near = (each for each in post.contacts if can_hold(vessel) and not hexes_between(vessel.unit, each))
    return [
        post.roll(
            f"Clamp on to {name_of(world, each)}",
            piloting.clamp_ship,
            Task.CLAMP,
            target=handle_of(world, each),
        )
        for each in near
    ]


def view_helm(post: Post, at: Hex | None, facing: int | None, suggested: Course = ()) -> HelmView:
    """With no hex chosen, the plot is the suggested course, if there is one."""
    vessel, battle = post.vessel, post.world.one(Battle)
    if vessel.turn.moved or battle.phase is Phase.FIRE:
        return HelmView(vessel.move, True, {}, None, False, [], _clamps(post))
    reach, end = (
        reachable(vessel.unit.pose, vessel.move, battle.ground.rocks),
        flown(vessel.unit.pose, suggested)[-1],
    )
    if at is None and suggested:
        at, facing = end.hex, end.facing if facing is None else facing
    ways, plotted = dict(reach.get(at, {})) if at else {}, None
    move = Offer("Move", piloting.move_ship.name, _aimed_at(post, at), "tap a hex", _why(at))
    if ways:
        chosen = ways[facing if facing is not None and facing in ways else easiest(ways)]
        plotted = plot(post, chosen, ways)
        hint = f"{plotted.cost} of {vessel.move} MP{f' · {plotted.asteroids}' * bool(plotted.asteroids)}"
        move = primary(post.offer("Move", piloting.move_ship, hint, course=chosen))
    level = post.level(Task.EVASIVE_ACTION)
    odds = "untrained" if level is None else odds_of(level).text
    main = [move, post.offer("Evade", piloting.evade, f"{len(evasive_course(vessel))} ahead · {odds}")]
    if battle.phase is not Phase.TURNS:
        hold = post.offer("Hold", turns.end_turn, f"{signed(STILL)} Dodge")
        main.append(hold if vessel.move else primary(hold))
    costs = {where: cost(options[easiest(options)]) for where, options in reach.items()}
    stuck = "" if vessel.move else piloting.why_still(vessel)
    return HelmView(vessel.move, False, costs, plotted, bool(at and not ways), main, _clamps(post), stuck)


def _aimed_at(post: Post, at: Hex | None) -> dict[str, str]:
    """The GM may still force a move to a hex that is out of reach."""
    return {"ship": post.vessel.id, "to": write_hex(at) if at else "nowhere"}


def _why(at: Hex | None) -> str:
    return "That hex is out of reach." if at else "Tap a numbered hex on the map first."
