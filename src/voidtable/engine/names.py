"""Names as people type them: case, accents, spaces and punctuation do not matter."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

from voidtable.errors import Unknown

T = TypeVar("T")
# Control characters, and the overrides that reorder the text around them.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _CONTROLS.sub("", text)


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(str.isalnum, letters)) or letters.strip()


def kebab(name: str) -> str:
    """`CalledTest` or `called_test` as `called-test`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", name).strip("_").replace("_", "-").lower()


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A sentence, with its leading space, that offers the nearest name or lists a short choice."""
    folded = {fold(name): name for name in names if name}
    wanted = fold(typed[:200])
    nearest = get_close_matches(wanted, folded, n=1) or [key for key in folded if wanted and wanted in key]
    if nearest:
        return f" Did you mean {folded[nearest[0]]!r}?"
    return f" Choose from: {', '.join(folded.values())}." if 0 < len(folded) <= 12 else ""


def match(typed: str, among: Iterable[T], what: str, names: Callable[[T], Iterable[str]]) -> T:
    """The one thing with that name. A miss suggests the nearest of the things' first names."""
    things, wanted = list(among), fold(typed[:200])
    found = [thing for thing in things if any(fold(name) == wanted for name in names(thing))]
    if len(found) == 1:
        return found[0]
    if found:
        ids = ", ".join([*names(thing)][-1] for thing in found[:12])
        raise Unknown(f"More than one {what} is called {typed!r}; say which: {ids}.")
    hint = suggestion(typed, (next(iter(names(thing))) for thing in things))
    raise Unknown(f"There is no {what} called {typed[:60]!r}.{hint}")
