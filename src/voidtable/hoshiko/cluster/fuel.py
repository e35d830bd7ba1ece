"""C-Gel: what engines burn, what it costs and how fast it moves."""

from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction
from math import ceil

from voidtable.engine.clock import MINUTE

CENTS_A_TON = 75_000
CREW_A_HOSE = 3
_TONS_A_LITRE = Fraction("0.01053") / 18


class Canister(StrEnum):
    SMALL = "D-18S"
    LARGE = "D-50J"

    @property
    def tons(self) -> Fraction:
        return _TONS_A_LITRE * (18 if self is Canister.SMALL else 50)


def tanks_an_hour(points: int, reactors: Iterable[tuple[int, int]]) -> float:
    """Each reactor is its power points, and the hours that a tank lasts it at one; 0 hours burns nothing."""
    tanks = 0.0
    for gives, hours in sorted(reactors, key=lambda reactor: reactor[1] and 1 / reactor[1]):
        drawn = min(points, gives)
        points, tanks = points - drawn, tanks + (drawn / hours if hours else 0)
    return tanks


def fuel_price(tons: float | Fraction) -> int:
    return round(tons * CENTS_A_TON)


def pumping_seconds(tons: float, hoses: int = 1) -> int:
    return ceil(tons * MINUTE / hoses)
