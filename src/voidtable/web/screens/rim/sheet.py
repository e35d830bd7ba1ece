"""A character's sheet and gear."""

from msgspec import Struct

from voidtable.campaign.seats.topic import SeatView, view_seats
from voidtable.engine.commands import why_not
from voidtable.engine.fields import Own
from voidtable.engine.world import World
from voidtable.rim.characters.state import Character
from voidtable.rim.characters.views import SheetView, acting_for, playable, view_sheet
from voidtable.rim.gear.items import Item
from voidtable.rim.rest.commands import relax, sleep
from voidtable.web.screen import Screen


class SheetScreen(Struct, frozen=True):
    sheet: SheetView
    own: list[tuple[str, str]]
    cannot_relax: str
    cannot_sleep: str
    # For the GM.
    seats: list[SeatView]
    items: list[tuple[str, str]]


def view_sheet_screen(world: World, *, character: Own[Character] | None = None) -> SheetScreen | None:
    if not (character := acting_for(world, character)):
        return None
    items = sorted(world.catalog.all(Item), key=lambda item: item.name) if world.is_gm else []
    return SheetScreen(
        sheet=view_sheet(world, character),
        own=playable(world),
        cannot_relax=why_not(relax, world, character=character),
        cannot_sleep=why_not(sleep, world, character=character),
        seats=view_seats(world),
        items=[(item.id, item.name) for item in items],
    )


SCREENS = [
    Screen("sheet", "Sheet", "rim/sheet.html", view_sheet_screen, order=12, icon="person"),
    Screen("gear", "Gear", "rim/gear.html", view_sheet_screen, order=14, icon="bag"),
]
