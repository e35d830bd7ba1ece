"""The ledger and the clock."""

from msgspec import Struct

from voidtable.campaign.books.ledger import postings
from voidtable.campaign.books.topic import BooksView, view_books
from voidtable.campaign.journal import LineView
from voidtable.campaign.store import NEWEST
from voidtable.engine.clock import now
from voidtable.engine.entities import GM
from voidtable.engine.money import Account
from voidtable.errors import VoidtableError
from voidtable.web.screen import Screen, Visit

LEDGER_PAGE = 60
MAX_ROWS = 400
MAX_FORESEEN = 150


class LedgerRow(Struct, frozen=True):
    reason: str
    payer: str
    payee: str
    amount: int
    # What it gained the chosen account or, with none chosen, all of them together.
    change: int


class LedgerView(Struct, frozen=True):
    books: BooksView
    account: str
    rows: list[LedgerRow]
    # The entry before which there may be more, or 0.
    earlier: int


def view_ledger(visit: Visit, *, account: Account | None = None, before: int | None = None) -> LedgerView:
    page = postings(visit.campaign, visit.seat, max(before or NEWEST, 0), LEDGER_PAGE)
    rows = [
        LedgerRow(paid.reason, paid.payer_name, paid.payee_name, paid.amount, change)
        for posting in reversed(page)
        for paid in [posting.transfer]
        if (change := posting.change_to(account.id) if account else -posting.change_to("")) or not account
    ]
    more = page and postings(visit.campaign, visit.seat, page[0].entry, LEDGER_PAGE)
    return LedgerView(
        view_books(visit), account.id if account else "", rows[:MAX_ROWS], page[0].entry if more else 0
    )


class ClockView(Struct, frozen=True):
    seconds: int
    time: str
    problem: str = ""
    foreseen: tuple[LineView, ...] = ()
    more: int = 0


def view_clock(visit: Visit, *, time: str = "") -> ClockView:
    if not time:
        return ClockView(now(visit), time)
    try:
        lines = visit.campaign.rehearse("advance-clock", {"time": time})
    except VoidtableError as error:
        return ClockView(now(visit), time, str(error).removeprefix("time: "))
    return ClockView(now(visit), time, "", lines[:MAX_FORESEEN], len(lines[MAX_FORESEEN:]))


SCREENS = [
    Screen("ledger", "Ledger", "table/ledger.html", view_ledger, order=64, icon="coin"),
    Screen("clock", "Clock", "table/clock.html", view_clock, roles=[GM], order=29, icon="clock"),
]
