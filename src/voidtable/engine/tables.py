"""Random tables."""

import re

from msgspec import Struct

from voidtable.dice.notation import parse
from voidtable.engine.packs import PackEntry
from voidtable.engine.play import Play
from voidtable.errors import Invalid

_DICE_IN_TEXT = re.compile(r"\{([^{}]+)\}")


class Row(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    # `7` or `60-63`.
    roll: str
    # Dice in braces are rolled: `asleep for {d100} years`.
    text: str
    # What the row does beyond its text: one of the ids that the game gives a meaning.
    effect: str = ""

    @property
    def span(self) -> range:
        low, _, high = self.roll.partition("-")
        return range(int(low), int(high or low) + 1)


class Table(PackEntry, frozen=True):
    dice: str
    rows: tuple[Row, ...]

    def row(self, total: int) -> Row:
        # A table that runs 0-99 reads 100 as 0.
        total = 0 if total == 100 and self.rows[0].span.start == 0 else total
        for row in self.rows:
            if total in row.span:
                return row
        raise Invalid(f"The table {self.name!r} has no row for {total}.")


class Drawn(Struct, frozen=True):
    """A row with the dice in its text rolled; `amount` is their total."""

    text: str
    effect: str = ""
    amount: int = 0


def roll_on(table: Table, play: Play) -> Drawn:
    return fill_in(play.roll(parse(table.dice), table.name, table.row), play)


def fill_in(row: Row, play: Play) -> Drawn:
    totals: list[int] = []

    def rolled(dice: re.Match[str]) -> str:
        totals.append(play.roll(parse(dice[1]), "how many"))
        return str(totals[-1])

    return Drawn(_DICE_IN_TEXT.sub(rolled, row.text), row.effect, sum(totals))


def unrolled(row: Row) -> str:
    """A row's text with its dice named, for a list of choices."""
    return _DICE_IN_TEXT.sub(lambda dice: f"{dice[1].upper()}", row.text)
