"""A character's sheet: attributes, growth and rest."""

from msgspec import Struct

from voidtable.campaign.seats.topic import SeatView, view_seats
from voidtable.engine.clock import write_duration
from voidtable.engine.commands import why_not
from voidtable.engine.fields import Own
from voidtable.engine.world import World
from voidtable.rim.attributes import Attribute
from voidtable.rim.characters.state import Character
from voidtable.rim.characters.views import SheetView, acting_for, playable, view_sheet
from voidtable.rim.gear.inventory import has
from voidtable.rim.growth.commands import XP_A_POINT, raise_attribute
from voidtable.rim.rest.commands import BREATHER, cannot_relax, cannot_rest
from voidtable.rim.rest.routine import fed
from voidtable.rim.rest.stretch import NIGHT, time_needed
from voidtable.web.screen import Screen


class RestView(Struct, frozen=True):
    cannot_relax: str
    cannot_sleep: str
    # How far each would move the clock.
    relax_takes: str
    sleep_takes: str
    hungry: bool
    luxury: bool


class SheetScreen(Struct, frozen=True):
    sheet: SheetView
    own: list[tuple[str, str]]
    rest: RestView
    xp_a_point: int
    can_raise: list[Attribute]
    restorable: bool
    # For the GM.
    seats: list[SeatView]


def _view_rest(world: World, character: Character) -> RestView:
    def takes(seconds: int) -> str:
        needed = time_needed(world, character, seconds)
        return write_duration(needed) if needed else "with the others"

    why = cannot_rest(world, character)
    return RestView(
        cannot_relax=why or cannot_relax(world, character),
        cannot_sleep=why,
        relax_takes=takes(BREATHER),
        sleep_takes=takes(NIGHT),
        hungry=not (fed(world, character) or has(character, "rations")),
        luxury=has(character, "luxury"),
    )


def view_sheet_screen(world: World, *, character: Own[Character] | None = None) -> SheetScreen | None:
    if not (character := acting_for(world, character)):
        return None
    return SheetScreen(
        sheet=view_sheet(world, character),
        own=playable(world),
        rest=_view_rest(world, character),
        xp_a_point=XP_A_POINT,
        can_raise=[
            a for a in Attribute if not why_not(raise_attribute, world, character=character, attribute=a)
        ],
        restorable=character.dead and has(character, "black-box"),
        seats=view_seats(world),
    )


SCREENS = [Screen("sheet", "Sheet", "rim/sheet.html", view_sheet_screen, order=12, icon="person")]
