"""Turns hexes into the coordinates of the battle map's SVG."""

from collections.abc import Iterable, Sequence
from math import cos, radians, sin

from msgspec import Struct
from msgspec.structs import replace

from voidtable.errors import Invalid
from voidtable.hoshiko.battle.hexes import YARDS, Hex, distance, point, read_hex, step
from voidtable.hoshiko.battle.ladders import range_modifier
from voidtable.hoshiko.battle.views.field import Token
from voidtable.hoshiko.ships.zones import ZONE_DEGREES, Zone

RADIUS, MARGIN = 10, 30
# The least width in view: on a large screen, and on a phone, where a hex must be wide enough to tap.
WIDE, CLOSE = 190, 120
ARC_LENGTH = 4_000
# The silhouette for a class with one of these words in it.
_SHAPES = {
    "fighter": "fighter",
    "assault": "fighter",
    "gunship": "gunship",
    "battleship": "capital",
    "carrier": "capital",
}


class Marker(Struct, frozen=True):
    token: Token
    at: str
    shape: str
    scale: float
    trail: str
    # How many ships are drawn before it in the same hex.
    stacked: int
    # Whether its label goes on the left, away from a neighbour; and the second line of that label.
    left: bool = False
    note: str = ""


class Ruler(Struct, frozen=True):
    line: str
    end: str
    hexes: int
    yards: int
    modifier: int


class Chart(Struct, frozen=True):
    box: str
    markers: list[Marker]
    # Each place, with a turn that keeps the rocks from looking alike.
    asteroids: list[tuple[str, int]]
    reach: list[tuple[str, int]] = []
    path: str = ""
    ghost: Marker | None = None
    arcs: list[str] = []
    picked: str = ""
    ruler: Ruler | None = None


def hex_or_none(text: str) -> Hex | None:
    try:
        return read_hex(text)
    except Invalid:
        return None


def xy(at: Hex) -> str:
    x, y = point(at)
    return f"{x * RADIUS:.1f} {y * RADIUS:.1f}"


def line(hexes: Iterable[Hex]) -> str:
    return " ".join(map(xy, hexes))


def marker(token: Token, stacked: int = 0) -> Marker:
    shape = next(
        (shape for word, shape in _SHAPES.items() if word in token.model),
        "freighter" if token.model else "blip",
    )
    trail = line(token.trail) if len(token.trail) > 1 else ""
    return Marker(token, xy(token.hex), shape, round(0.5 + 0.06 * token.sm, 2), trail, stacked)


def fitted(hexes: Sequence[Hex], least: int) -> str:
    """A view box round these hexes."""
    xs, ys = zip(*map(point, hexes or [(0, 0)]), strict=True)
    width, height = (max(least, (max(span) - min(span)) * RADIUS + 2 * MARGIN) for span in (xs, ys))
    x, y = ((max(span) + min(span)) * RADIUS / 2 for span in (xs, ys))
    return f"{x - width / 2:.0f} {y - height / 2:.0f} {width:.0f} {height:.0f}"


def chart(tokens: Sequence[Token], asteroids: Sequence[Hex], least: int = WIDE) -> Chart:
    counts, markers = dict.fromkeys((token.hex for token in tokens), 0), []
    for token in tokens:
        crowded = any(step(token.hex, way) in counts for way in (1, 2))
        markers.append(replace(marker(token, counts[token.hex]), left=crowded))
        counts[token.hex] += 1
    rocks = [(xy(at), (at[0] * 97 + at[1] * 151) % 360) for at in asteroids]
    return Chart(fitted(list(counts), least), markers, rocks)


def wedge(at: Hex, facing: int, zone: Zone) -> str:
    x, y = (RADIUS * each for each in point(at))
    edges = (radians(facing * 60 + zone.bearing + side * ZONE_DEGREES / 2) for side in (-1, 1))
    return " ".join(
        (xy(at), *(f"{x + ARC_LENGTH * sin(a):.0f} {y - ARC_LENGTH * cos(a):.0f}" for a in edges))
    )


def measure(start: Hex, end: Hex) -> Ruler:
    hexes = distance(start, end)
    return Ruler(line((start, end)), xy(end), hexes, hexes * YARDS, range_modifier(hexes))
