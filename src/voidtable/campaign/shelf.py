"""The campaigns in one data folder."""

import time
from collections.abc import Callable
from pathlib import Path
from secrets import token_hex, token_urlsafe

import msgspec

from voidtable.campaign.campaign import OpenCampaign, make_entry
from voidtable.campaign.prompts import Order
from voidtable.campaign.registry import changes_in
from voidtable.campaign.running import Sitting
from voidtable.campaign.store import Store, data_folder, entry_row
from voidtable.campaign.tape import TablePlay, Tape
from voidtable.dice.rolling import seeded_dice
from voidtable.engine.entities import DISPLAY, GM, Seat, Setup
from voidtable.engine.events import Event
from voidtable.engine.fields import Field
from voidtable.engine.game import Game
from voidtable.engine.money import open_crew_fund
from voidtable.engine.names import match
from voidtable.errors import Invalid


class Begun(Event, frozen=True):
    text = "The campaign begins."


class Listed(msgspec.Struct, frozen=True):
    campaign: str
    name: str
    game: str
    archived: bool
    played: float


class Shelf:
    def __init__(
        self, folder: str | Path | None, find_game: Callable[[str], Game], seed: int | None = None
    ) -> None:
        self.store, self.find_game, self.seed = Store(data_folder(folder)), find_game, seed

    def close(self) -> None:
        self.store.close()

    def campaigns(self) -> list[Listed]:
        listed = []
        for filed in self.store.campaigns():
            setup = msgspec.json.decode(filed.setup, type=Setup)
            listed.append(Listed(filed.id, setup.name, filed.game, setup.archived, filed.played))
        return listed

    def find(self, id: str) -> OpenCampaign | None:
        for filed in self.store.campaigns(id):
            return OpenCampaign(
                self.store, self.find_game(filed.game), id, filed.secret, seeded_dice(self.seed)
            )
        return None

    def open(self, typed: str) -> OpenCampaign:
        """The campaign with that id or name."""
        return self.find(typed) or self.open(
            match(typed, self.campaigns(), "campaign", lambda each: (each.name, each.campaign)).campaign
        )

    def create(self, game_name: str, name: str, starter: bool = False) -> OpenCampaign:
        game, id = self.find_game(game_name), token_hex(6)
        gm = Seat(id=GM.value, name="GM", role=GM)
        sitting = Sitting(game, {}, gm, time.time(), self.store, id, seeded_dice(self.seed))
        if not (name := Field("name", str, "").read(name, sitting) or game.starter_name * starter):
            raise Invalid("name: a campaign needs one.")
        sitting.put(
            Setup(id=Setup.kind, name=name, salt=token_hex(8) if self.seed is None else str(self.seed))
        )
        sitting.put(gm)
        sitting.put(Seat(id=DISPLAY.value, name="Shared display", role=DISPLAY))
        open_crew_fund(sitting)
        begins, starters = [t.begin for t in game.topics], [t.starter for t in game.topics if starter]
        tape = Tape((), sitting.draw)
        play = TablePlay(sitting, tape)
        play.tell(Begun())
        for step in filter(None, begins + starters):
            step(sitting, play.folded())
        sitting.lines = tape.lines
        entry = make_entry(sitting, 0, Order("begin", {"starter": starter}, gm.id), aside=True)
        self.store.create(
            id, game.id, token_urlsafe(32), [entry_row(id, 0, entry, changes_in(sitting), None)]
        )
        return self.open(id)
