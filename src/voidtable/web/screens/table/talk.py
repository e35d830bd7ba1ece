"""The log, its earlier pages, and notes."""

from voidtable.campaign.journal import EntryView
from voidtable.campaign.store import NEWEST
from voidtable.campaign.talk.topic import view_notes
from voidtable.web.screen import Screen, Visit

PAGE = 100


def view_history(visit: Visit, *, before: int | None = None) -> list[EntryView]:
    return visit.campaign.log(visit.seat.id, before=max(before or NEWEST, 0), limit=PAGE)


SCREENS = [
    Screen("log", "Log", "table/log.html", lambda world: None, order=25, icon="log"),
    Screen("history", "Earlier entries", "table/history.html", view_history, listed=(), journal=True),
    Screen("notes", "Notes", "table/notes.html", view_notes, order=70, icon="note"),
]
