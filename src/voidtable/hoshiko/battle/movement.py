"""Movement points, and where they can take a ship."""

from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from heapq import heappop, heappush

from msgspec import Struct

from voidtable.hoshiko.battle.hexes import FACINGS, Hex, distance, step

# No ship can be built with more, and the search grows with the square.
MAX_POINTS = 75


class Manoeuvre(StrEnum):
    FORWARD = "forward"
    VEER_PORT = "veer-port"
    VEER_STARBOARD = "veer-starboard"
    TURN_PORT = "turn-port"
    TURN_STARBOARD = "turn-starboard"
    SPIN = "spin"

    @property
    def cost(self) -> int:
        return 3 if self is Manoeuvre.SPIN else 1


_SLIDES = {Manoeuvre.FORWARD: 0, Manoeuvre.VEER_PORT: -1, Manoeuvre.VEER_STARBOARD: 1}
_TURNS = {Manoeuvre.SPIN: 3, Manoeuvre.TURN_PORT: -1, Manoeuvre.TURN_STARBOARD: 1}
Course = tuple[Manoeuvre, ...]


class Pose(Struct, frozen=True, order=True):
    hex: Hex = (0, 0)
    facing: int = 0


def after(pose: Pose, manoeuvre: Manoeuvre) -> Pose:
    if manoeuvre in _SLIDES:
        return Pose(step(pose.hex, pose.facing + _SLIDES[manoeuvre]), pose.facing)
    return Pose(pose.hex, (pose.facing + _TURNS[manoeuvre]) % FACINGS)


def flown(pose: Pose, course: Course) -> list[Pose]:
    """Every pose along a course, the first included."""
    poses = [pose]
    for manoeuvre in course:
        poses.append(after(poses[-1], manoeuvre))
    return poses


def cost(course: Course) -> int:
    return sum(manoeuvre.cost for manoeuvre in course)


@lru_cache(maxsize=64)
def reachable(start: Pose, points: int, asteroids: frozenset[Hex] = frozenset()) -> Mapping[Pose, Course]:
    """The best course to each pose within the points: round the asteroids if it can be, then the cheapest."""
    found: dict[Pose, Course] = {}
    spent: dict[Pose, int] = {}
    waiting: list[tuple[bool, int, int, Pose, Course]] = [(False, 0, 0, start, ())]
    while waiting:
        rough, paid, _, pose, course = heappop(waiting)
        # A rough way to a pose is still worth following if it is shorter than the clear one.
        if pose in spent and spent[pose] <= paid:
            continue
        found.setdefault(pose, course)
        spent[pose] = paid
        for manoeuvre in Manoeuvre:
            due = paid + manoeuvre.cost
            if due <= points and spent.get(to := after(pose, manoeuvre), due + 1) > due:
                onward = (*course, manoeuvre)
                heappush(waiting, (rough or to.hex in asteroids, due, len(onward), to, onward))
    return found


def courses(start: Pose, points: int, asteroids: frozenset[Hex]) -> Mapping[Pose, Course]:
    near = frozenset(each for each in asteroids if distance(start.hex, each) <= points)
    return reachable(start, min(points, MAX_POINTS), near)


def describe(course: Course) -> str:
    """`forward ×3, turn port`."""
    runs: list[tuple[Manoeuvre, int]] = []
    for manoeuvre in course:
        count = runs.pop()[1] if runs and runs[-1][0] is manoeuvre else 0
        runs.append((manoeuvre, count + 1))
    return ", ".join(each.replace("-", " ") + (f" ×{n}" if n > 1 else "") for each, n in runs) or "hold"
