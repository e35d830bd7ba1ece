"""Reads an entity as this or any earlier release saved it."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgspec

from voidtable.engine.entities import Entity
from voidtable.errors import StorageError

E = TypeVar("E", bound=Entity)
Migration = Callable[[dict[str, Any]], dict[str, Any]]

MIGRATIONS: dict[tuple[type[Entity], int], Migration] = {}


def migration(kind: type[Entity], from_format: int) -> Callable[[Migration], Migration]:
    """Declare, beside a kind, how its JSON in one format becomes JSON in the next."""
    return lambda step: MIGRATIONS.setdefault((kind, from_format), step)


def read_saved(kind: type[E], format: int, body: str | msgspec.Raw) -> E | None:
    """None for JSON's null."""
    if format > kind.format:
        raise StorageError(f"This {kind.kind} was saved by a newer Voidtable; upgrade to open it.")
    for older in range(format, kind.format):
        if (kind, older) not in MIGRATIONS:
            raise StorageError(f"No Voidtable has saved a {kind.kind} in format {older}.")
        saved = msgspec.json.decode(body, type=dict[str, Any] | None)
        body = msgspec.Raw(msgspec.json.encode(saved and MIGRATIONS[kind, older](saved)))
    entity: E | None = _decoder(kind).decode(body)
    return entity


@cache
def _decoder(kind: type[Entity]) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind | None)
