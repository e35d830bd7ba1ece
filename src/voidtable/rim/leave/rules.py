"""The weekly options of shore leave."""

from typing import Annotated

from msgspec import Meta

from voidtable.dice.common import D10
from voidtable.engine.packs import MONEY, PackEntry
from voidtable.engine.play import Play

CURED_FROM = 10
OWN_CAREER_POINTS, OTHER_CAREER_POINTS = 50, 200
CASUAL_PAY = 300


class ShoreClass(PackEntry, frozen=True):
    """A kind of place for shore leave."""

    rank: Annotated[int, Meta(ge=1, le=10, title="Class")]
    weekly: Annotated[int, Meta(ge=0, le=10**9, title="Cost of a week"), MONEY]


def treatment_works(place: ShoreClass, play: Play) -> bool:
    return play.roll(D10, "treatment", lambda face: face + place.rank >= CURED_FROM)


def weeks_to_learn(points: int, place: ShoreClass) -> int:
    return max(1, -(-points // place.rank))
