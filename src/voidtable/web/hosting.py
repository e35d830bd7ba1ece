"""The host's page: the shelf of campaigns."""

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from voidtable.campaign import tokens
from voidtable.engine.entities import GM
from voidtable.errors import Unauthorised
from voidtable.games import GAME_IDS, find_game
from voidtable.web.doors import read_form, take_seat
from voidtable.web.rendering import html
from voidtable.web.tables import remember, require_host, tables_of


async def host_link(request: Request) -> Response:
    if not tokens.same(request.path_params["token"], tables_of(request).host_key):
        raise Unauthorised("This is not the link that Voidtable printed.")
    response = RedirectResponse("/", 303)
    remember(request, response, "host", request.path_params["token"], "/")
    return response


async def shelf(request: Request) -> Response:
    campaigns, games = require_host(request).shelf.campaigns(), {id: find_game(id) for id in GAME_IDS}
    return html("shelf.html", game="table", title="Voidtable", campaigns=campaigns, games=games)


async def create(request: Request) -> Response:
    tables, form = require_host(request), await read_form(request)
    campaign = tables.shelf.create(form.get("game", ""), form.get("name", ""), "starter" in form)
    return take_seat(request, campaign, GM)


async def open_campaign(request: Request) -> Response:
    return take_seat(request, require_host(request).table(request.path_params["id"]).campaign, GM)


async def change(request: Request) -> Response:
    table, form = require_host(request).table(request.path_params["id"]), await read_form(request)
    await table.execute("archive-campaign" if "archived" in form else "rename-campaign", form, GM, None)
    return RedirectResponse("/", 303)


ROUTES = [
    Route("/", shelf),
    Route("/host/{token}", host_link),
    Route("/campaigns", create, methods=["POST"]),
    Route("/campaigns/{id}", open_campaign),
    Route("/campaigns/{id}", change, methods=["POST"]),
]
