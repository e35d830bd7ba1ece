"""The GM's way to anything: every command with a generated form, and every stored value."""

from typing import Any

from msgspec import Struct

from voidtable.campaign.control.overriding import overridable, values_of
from voidtable.campaign.registry import registry
from voidtable.engine.entities import GM
from voidtable.engine.fields import Field
from voidtable.engine.names import fold
from voidtable.engine.world import World
from voidtable.web.screen import Screen, menu

MAX_VALUES = 200


class FieldView(Struct, frozen=True):
    name: str
    sort: str
    required: bool
    many: bool
    default: Any
    options: list[tuple[str, str]]


class PaletteView(Struct, frozen=True):
    search: str
    screens: list[tuple[str, str]]
    commands: list[tuple[str, str]]
    chosen: str
    help: str
    fields: list[FieldView]


def view_palette(world: World, *, search: str = "", command: str = "") -> PaletteView:
    commands, wanted = registry(world.game).commands, fold(search)
    found = [each for each in commands.values() if wanted in fold(each.name + each.summary)]
    found.sort(key=lambda each: (wanted not in fold(each.name), each.name))
    chosen = commands.get(command)
    return PaletteView(
        search,
        [(screen.name, screen.title) for screen in menu(world) if wanted and wanted in fold(screen.title)],
        [(each.name, each.summary) for each in found],
        chosen.name if chosen else "",
        chosen.help if chosen else "",
        [_field(world, field) for field in chosen.fields] if chosen else [],
    )


def _field(world: World, field: Field) -> FieldView:
    options = []
    if field.sort == "choice":
        options = [(word, word) for word in field.choices]
    elif field.sort in ("entity", "entry"):
        among = world.known(field.type) if field.sort == "entity" else world.catalog.all(field.type)
        options = [(each.id, each.name) for each in among]
    plain = field.sort in ("number", "flag", "line") and isinstance(field.default, int | float | str)
    return FieldView(
        field.name, field.sort, field.required, field.many, field.default if plain else "", options
    )


class OverrideView(Struct, frozen=True):
    things: list[tuple[str, str]]
    chosen: str
    search: str
    values: list[tuple[str, Any]]
    more: int


def view_override(world: World, *, on: str = "", search: str = "") -> OverrideView:
    things = overridable(world)
    chosen = things.get(on)
    values = [each for each in values_of(chosen).items() if fold(search) in fold(each[0])] if chosen else []
    labels = [
        (id, f"{thing.kind.replace('-', ' ').capitalize()}: {thing.name}") for id, thing in things.items()
    ]
    return OverrideView(labels, on if chosen else "", search, values[:MAX_VALUES], len(values[MAX_VALUES:]))


SCREENS = [
    Screen("override", "Override", "table/override.html", view_override, roles=[GM], order=85, icon="pencil"),
    Screen("commands", "Commands", "table/palette.html", view_palette, roles=[GM], order=86, icon="search"),
]
