"""The campaigns that this server has open, and who is asking for them."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from voidtable.campaign import tokens
from voidtable.campaign.campaign import OpenCampaign
from voidtable.campaign.journal import EntryView
from voidtable.campaign.shelf import Shelf
from voidtable.engine.entities import GM, Seat
from voidtable.errors import Invalid, Unauthorised, VoidtableError
from voidtable.web.addresses import Site

# A seat's requests: a sustained rate a second, and a burst.
RATE, BURST = 500, 2_000
MAX_BODY = 256_000
WATCH_SECONDS, ALARM_SECONDS = 0.1, 1
COOKIE_SECONDS = 400 * 86_400


class TooFast(VoidtableError):
    """A seat is past its rate limit."""


class TooLarge(Invalid):
    """A request's body is past its limit."""


class LiveTable:
    """An open campaign whose commands wait their turn without blocking the server."""

    def __init__(self, campaign: OpenCampaign) -> None:
        self.campaign = campaign
        self.sockets: dict[str, int] = {}
        self._turn = asyncio.Lock()
        self._paid_until: dict[str, float] = {}

    async def execute(
        self, command: str, fields: Mapping[str, object], seat: str, key: str | None
    ) -> EntryView:
        async with self._turn:
            steps = self.campaign.executing(command, fields, seat, key)
            try:
                while True:
                    commit = asyncio.wrap_future(next(steps))
                    # The campaign reads the commit's outcome for itself.
                    with suppress(Exception):
                        await commit
            except StopIteration as finished:
                answer: EntryView = finished.value
                return answer

    async def ring_alarms(self) -> None:
        for topic in self.campaign.game.topics:
            if (
                topic.alarm
                and (alarm := topic.alarm(self.campaign.world()))
                and alarm[0] <= self.campaign.clock()
            ):
                with suppress(VoidtableError):
                    await self.execute(alarm[1], {}, GM, None)

    def count_request(self, seat: str) -> None:
        now = time.monotonic()
        paid_until = max(self._paid_until.get(seat, now), now) + 1 / RATE
        if paid_until - now > BURST / RATE:
            raise TooFast(f"A seat may make {RATE} requests a second. Wait a moment.")
        self._paid_until[seat] = paid_until


class Tables:
    def __init__(self, shelf: Shelf, site: Site) -> None:
        self.shelf, self.site = shelf, site
        self.host_key = shelf.store.host_key()
        self.open: dict[str, LiveTable] = {}

    def table(self, id: str) -> LiveTable:
        """Up to date with the disk. A missing campaign looks the same as a wrong token."""
        if table := self.open.get(id):
            table.campaign.catch_up()
        elif campaign := self.shelf.find(id):
            table = self.open[id] = LiveTable(campaign)
        else:
            raise Unauthorised
        return table

    async def keep_time(self) -> None:
        while True:
            await asyncio.sleep(ALARM_SECONDS)
            for table in list(self.open.values()):
                await table.ring_alarms()

    async def watch(self) -> None:
        """Bring what other processes write to the phones."""
        seen = 0
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            with suppress(VoidtableError):
                if self.open and seen != (seen := self.shelf.store.version()):
                    heads = self.shelf.store.heads()
                    for id, table in self.open.items():
                        if heads.get(id) != table.campaign.head:
                            with suppress(VoidtableError):
                                table.campaign.catch_up()


def tables_of(connection: HTTPConnection) -> Tables:
    tables: Tables = connection.app.state.tables
    return tables


def token_of(connection: HTTPConnection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else connection.cookies.get("seat", "")


def seated(connection: HTTPConnection) -> tuple[LiveTable, Seat]:
    """The table in the path and the seat whose token was shown."""
    table = tables_of(connection).table(connection.path_params["id"])
    seat = table.campaign.authenticate(token_of(connection))
    table.count_request(seat.id)
    return table, seat


def require_host(request: Request) -> Tables:
    if not tokens.same(request.cookies.get("host", ""), tables_of(request).host_key):
        raise Unauthorised(
            "To play, scan the GM's QR code. To host, open the private link that Voidtable printed."
        )
    return tables_of(request)


def remember(request: Request, response: Response, name: str, token: str, path: str) -> None:
    """Behind an HTTPS address the cookie is secure; a plain LAN could not send such a cookie back."""
    public = tables_of(request).site.public_url or ""
    proxied = request.headers.get("x-forwarded-proto") == "https" or public == f"https://{request.url.netloc}"
    response.set_cookie(name, token, COOKIE_SECONDS, path=path, secure=proxied, httponly=True, samesite="lax")


async def body_of(request: Request, limit: int = MAX_BODY) -> bytes:
    declared = request.headers.get("content-length", "")
    too_large = TooLarge(f"This request may be {limit // 1000:,} KB at most.")
    if declared.isdecimal() and int(declared[:20]) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)
