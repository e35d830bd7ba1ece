"""The price of parts, an hour of repairs, and what a shop quotes and does."""

from decimal import Decimal
from fractions import Fraction
from math import ceil, floor

from msgspec import Struct

from voidtable.dice.common import D6
from voidtable.engine.modifiers import Modifier, Modifiers, applying
from voidtable.engine.play import Play
from voidtable.engine.world import DEFAULTS, Switches
from voidtable.hoshiko.rolls.reactions import Reaction
from voidtable.hoshiko.rolls.rules import Outcome
from voidtable.hoshiko.ships.state import Slot
from voidtable.hoshiko.ships.systems import CENTS, exact

LEAST_UNIT_PRICE, UNITS_IN_PRICE = 10 * CENTS, 400
UNIT_SHARE_OF_TONNAGE = Fraction(5, 100_000)
DOCK_PRICE, LABOUR_PRICE = 100 * CENTS, 30 * CENTS
SHOP_RATE, AVERAGE_PORT = 6, 3
_RATE_CHANGE = {
    Reaction.VERY_BAD: -4,
    Reaction.BAD: -2,
    Reaction.POOR: -1,
    Reaction.NEUTRAL: 0,
    Reaction.GOOD: 1,
    Reaction.VERY_GOOD: 2,
    Reaction.EXCELLENT: 4,
}
LIARS = (Reaction.DISASTROUS, Reaction.VERY_BAD)


def unit_price(base_price: int) -> int:
    return max(LEAST_UNIT_PRICE, base_price // UNITS_IN_PRICE)


def unit_tons(ship_tons: int) -> Fraction:
    return ship_tons * UNIT_SHARE_OF_TONNAGE


def points_of(slot: Slot, hp: Decimal) -> Fraction:
    """That many HP in points of condition, each of which takes a unit of parts."""
    return Fraction(hp) * 100 / slot.max_hp


def hp_of(slot: Slot, points: Fraction | int) -> Decimal:
    return exact(round(float(points * Fraction(slot.max_hp, 100)), 6))


def dock_bonus(port_class: int) -> Modifiers:
    return applying(Modifier("dry dock", port_class, "crew-limit"))


class Work(Struct, frozen=True):
    """An hour's result: the HP gained or lost, and the units of parts used."""

    hp: Decimal = Decimal(0)
    units: Fraction = Fraction(0)


def hour_of_repairs(
    slot: Slot, outcome: Outcome, units: Fraction, play: Play, switches: Switches = DEFAULTS
) -> Work:
    """What a repair roll comes to, with that many units of parts to hand."""
    if outcome.critical_failure:
        return Work(Decimal(-play.roll(D6, "damage from a botched repair")), min(units, Fraction(1)))
    if not outcome.success:
        return Work()
    thrift = 2 if outcome.critical else 1
    earned = (1 + outcome.margin) * thrift
    hp = min(
        slot.max_hp - slot.hp, hp_of(slot, earned) if "repair-in-percent" in switches else Decimal(earned)
    )
    if points_of(slot, hp) > units * thrift:
        hp = hp_of(slot, floor(units * thrift))
    return Work(hp, points_of(slot, hp) / thrift)


def salvage_yield(slot: Slot, outcome: Outcome) -> int:
    """The units that an hour wins from a donor, which loses a point of condition for each."""
    return min(1 + outcome.margin, ceil(slot.condition * 100)) if outcome.success else 0


class Bill(Struct, frozen=True):
    hours: int
    cents: int
    # The points of condition really restored.
    points: Fraction


def shop_reaction(port_class: int, personal: int = 0) -> Modifiers:
    return applying(
        Modifier("port class", port_class - AVERAGE_PORT, "class-vi"),
        Modifier("personal feeling", personal, "shop-result"),
    )


def shop_bill(
    points: Fraction,
    price_a_unit: int,
    port_class: int,
    dry_dock: bool,
    reaction: Reaction = Reaction.NEUTRAL,
) -> Bill:
    """A shop's work on that many missing points. A neutral shop's is the quote."""
    quoted_rate = SHOP_RATE + port_class * (2 if dry_dock else 1)
    rate = 0 if reaction is Reaction.DISASTROUS else quoted_rate + _RATE_CHANGE[reaction]
    hours = max(1, ceil(points / (quoted_rate if reaction in LIARS else rate)))
    an_hour = LABOUR_PRICE + DOCK_PRICE * port_class * dry_dock
    return Bill(hours, hours * an_hour + ceil(points * price_a_unit), min(points, Fraction(rate * hours)))
