"""The log, its earlier pages, and notes."""

from typing import Annotated

from msgspec import Meta, Struct

from voidtable.campaign.journal import EntryView
from voidtable.campaign.record.finding import search
from voidtable.campaign.store import NEWEST
from voidtable.campaign.talk.topic import view_notes
from voidtable.web.screen import Screen, Visit

PAGE = 100


class HistoryView(Struct, frozen=True):
    entries: list[EntryView]
    find: str
    more: bool


def view_history(
    visit: Visit, *, find: str = "", before: Annotated[int, Meta(ge=1, le=NEWEST)] = NEWEST
) -> HistoryView:
    campaign = visit.campaign
    if find:
        entries = search(campaign, visit.seat, find, before=before, limit=PAGE)
    else:
        entries = campaign.log(visit.seat.id, before=before, limit=PAGE)
    return HistoryView(entries, find, len(entries) == PAGE and entries[0].command != "begin")


SCREENS = [
    Screen("log", "Log", "table/log.html", lambda world: None, order=25, icon="log"),
    Screen("history", "Earlier entries", "table/history.html", view_history, listed=(), journal=True),
    Screen("notes", "Notes", "table/notes.html", view_notes, order=70, icon="note"),
]
