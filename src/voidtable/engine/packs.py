"""Content as data: TOML packs of entries with flat ids."""

import tomllib
from collections.abc import Iterable
from importlib.resources import files
from typing import Any, ClassVar, TypeVar, cast

import msgspec

from voidtable.engine.names import kebab, match
from voidtable.errors import Invalid


def refers(kind: str) -> msgspec.Meta:
    """Marks text as the id of an entry of that kind: `Annotated[str, refers("item")]`. Empty text is none."""
    return msgspec.Meta(extra={"refers": kind})


# Marks a whole number as a sum in the game's smallest unit, so that the editor shows it as money.
MONEY = msgspec.Meta(extra={"money": True})


class Flaw(msgspec.Struct, frozen=True):
    """What is wrong with an entry, under the path of its key: `rows[2].roll`."""

    key: str
    text: str


class PackEntry(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """One `[kind.id]` table of a pack. The kind is the class's name in kebab case."""

    kind: ClassVar[str]
    # Whether a campaign's packs may add and replace entries of this kind.
    editable: ClassVar[bool] = True
    # Whether those entries are kept from players unless the pack says otherwise.
    gm_only: ClassVar[bool] = False

    id: str
    name: str
    aliases: tuple[str, ...] = ()

    def __init_subclass__(cls) -> None:
        cls.kind = kebab(cls.__name__)

    def flaws(self, catalog: "Catalog") -> Iterable[Flaw]:
        """What the field types cannot say. Asked only when every id that the entry refers to exists."""
        return ()


P = TypeVar("P", bound=PackEntry)


class Catalog:
    """A game's content. A kind is read on first use, from `<kind>.toml` and `<kind>.<part>.toml`."""

    def __init__(self, package: str) -> None:
        self._package = package
        self._kinds: dict[type[PackEntry], dict[str, Any]] = {}

    def entries(self, kind: type[P]) -> dict[str, P]:
        if kind not in self._kinds:
            self._kinds[kind] = {entry.id: entry for entry in self._read(kind)}
        return cast("dict[str, P]", self._kinds[kind])

    def all(self, kind: type[P]) -> list[P]:
        return list(self.entries(kind).values())

    def get(self, kind: type[P], typed: str) -> P:
        """The entry with that id, name or alias."""
        return self.entries(kind).get(typed) or match(
            typed, self.all(kind), kind.kind, lambda entry: (entry.name, *entry.aliases, entry.id)
        )

    def _read(self, kind: type[P]) -> Iterable[P]:
        for file in sorted((files(self._package) / "packs").iterdir(), key=lambda file: file.name):
            if file.name.split(".")[0] == kind.kind:
                for id, table in tomllib.loads(file.read_text("utf-8"))[kind.kind].items():
                    try:
                        yield msgspec.convert({**table, "id": id}, kind)
                    except msgspec.ValidationError as error:
                        raise Invalid(f"{file.name}, [{kind.kind}.{id}]: {error}") from None
