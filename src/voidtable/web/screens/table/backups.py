"""Taking the campaign elsewhere: a backup, a single character or ship, and Discord."""

from msgspec import Struct
from starlette.responses import Response

from voidtable.campaign.moving import find_portable, portables
from voidtable.campaign.webhooks import webhooks
from voidtable.engine.entities import GM
from voidtable.web.files import attachment
from voidtable.web.screen import Download, Screen, Visit


class Movable(Struct, frozen=True):
    noun: str
    command: str
    # The id and name of each that can leave.
    things: list[tuple[str, str]]


class BackupsView(Struct, frozen=True):
    campaign: str
    movables: list[Movable]
    connected: bool
    problem: str


def view_backups(visit: Visit, *, refused: bool = False) -> BackupsView:
    webhook = webhooks(visit.campaign.store).get(visit.campaign.id)
    movables = [
        Movable(each.noun, each.command, [(thing.id, thing.name) for thing in visit.known(each.kind)])
        for each in portables(visit.game)
    ]
    problem = "That is not a Discord webhook’s address." if refused else webhook.problem if webhook else ""
    return BackupsView(visit.campaign.id, movables, bool(webhook and webhook.address), problem)


def traveller(visit: Visit, *, name: str = "") -> Response:
    portable, entity = find_portable(visit, name)
    name = f"{entity.name[:60]} {portable.noun}"
    return attachment(portable.pack(visit, entity), "application/json", name, ".json")


SCREENS = [
    Screen("backups", "Take away", "table/backups.html", view_backups, roles=[GM], order=85, icon="box")
]
DOWNLOADS = [Download("traveller.json", traveller, [GM])]
