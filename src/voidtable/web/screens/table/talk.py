"""The log, its earlier pages, and notes."""

from itertools import groupby
from typing import Annotated

from msgspec import Meta, Struct

from voidtable.campaign.journal import EntryView
from voidtable.campaign.record.finding import search
from voidtable.campaign.record.recap import written_day
from voidtable.campaign.store import NEWEST
from voidtable.campaign.talk.topic import view_notes
from voidtable.web.screen import Screen, Visit

PAGE = 100


class HistoryView(Struct, frozen=True):
    # Oldest first, under the day on which they were played.
    days: list[tuple[str, list[EntryView]]]
    find: str
    # The entry before which there may be more, or 0.
    earlier: int


def view_history(
    visit: Visit, *, find: str = "", before: Annotated[int, Meta(ge=1, le=NEWEST)] = NEWEST
) -> HistoryView:
    campaign = visit.campaign
    if find:
        entries = search(campaign, visit.seat, find, before=before, limit=PAGE)
    else:
        entries = campaign.log(visit.seat.id, before=before, limit=PAGE)
    heard = (entry for entry in entries if any(line.tone != "quiet" for line in entry.lines))
    days = [(day, list(group)) for day, group in groupby(heard, lambda entry: written_day(entry.at))]
    more = len(entries) == PAGE and entries[0].command != "begin"
    return HistoryView(days, find, entries[0].entry if more else 0)


SCREENS = [
    Screen("log", "Log", "table/log.html", lambda world: None, order=25, icon="log"),
    Screen("history", "Earlier entries", "table/history.html", view_history, listed=(), journal=True),
    Screen("notes", "Notes", "table/notes.html", view_notes, order=70, icon="note"),
]
