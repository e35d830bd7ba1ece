"""What is wrong with a pack, and where."""

from collections.abc import Sequence

from msgspec import Struct

from voidtable.engine.names import plural
from voidtable.errors import Invalid


class Problem(Struct, frozen=True):
    file: str
    # `item.rail-pistol`, and a path inside it such as `weapon.wounds`. Either may be empty.
    entry: str
    key: str
    text: str

    def __str__(self) -> str:
        place = " ".join(filter(None, (self.file, self.entry and f"[{self.entry}]", self.key)))
        return f"{place}: {self.text}" if place else self.text


class BadPack(Invalid):
    """The message gives the first few problems, and `problems` all of them."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        more = f" And {plural(len(problems) - 3, 'more problem')}." if problems[3:] else ""
        super().__init__(" ".join(map(str, problems[:3])) + more)
        self.problems = list(problems)
