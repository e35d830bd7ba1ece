"""Numbers that can show their working."""

from collections.abc import Iterable

from msgspec import Struct


class Modifier(Struct, frozen=True, omit_defaults=True):
    name: str
    value: int
    rule: str = ""


Modifiers = tuple[Modifier, ...]


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def applying(*modifiers: Modifier) -> Modifiers:
    """Those that change anything."""
    return tuple(modifier for modifier in modifiers if modifier.value)


class Working(Struct, frozen=True, omit_defaults=True):
    """How a roll was judged: what was added to the dice, and the parts of the number to meet."""

    bonus: Modifiers = ()
    target: Modifiers = ()
    target_name: str = ""


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")
