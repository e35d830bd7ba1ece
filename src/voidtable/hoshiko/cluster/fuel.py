"""C-Gel: what it costs and how fast it moves."""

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


def fuel_price(tons: float | Fraction) -> int:
    return round(tons * CENTS_A_TON)


def pumping_seconds(tons: float, hoses: int = 1) -> int:
    return ceil(tons * MINUTE / hoses)
