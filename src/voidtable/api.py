"""Campaigns for library users."""

from pathlib import Path
from typing import Any, Self

from voidtable.campaign.journal import EntryView
from voidtable.campaign.shelf import Shelf
from voidtable.engine.entities import GM
from voidtable.games import find_game


class Campaign:
    """A campaign in a data folder. What it does reaches the phones of a table that is running there."""

    def __init__(self, name: str, *, data: str | Path | None = None, seed: int | None = None) -> None:
        """Open the campaign with that name or id."""
        self._shelf = Shelf(data, find_game, seed)
        try:
            self._open = self._shelf.open(name)
        except BaseException:
            self.close()
            raise

    @classmethod
    def create(
        cls,
        game: str,
        name: str,
        *,
        starter: bool = False,
        data: str | Path | None = None,
        seed: int | None = None,
    ) -> Self:
        shelf = Shelf(data, find_game, seed)
        try:
            return cls(shelf.create(game, name, starter).id, data=data, seed=seed)
        finally:
            shelf.close()

    @property
    def id(self) -> str:
        return self._open.id

    def token(self, seat: str = GM) -> str:
        """The token with which a seat reaches the HTTP API."""
        self._open.catch_up()
        return self._open.token(seat)

    def execute(
        self, command: str, /, *, by: str = GM, key: str | None = None, **fields: object
    ) -> EntryView:
        """Give a command as the seat `by`. A repeated `key` returns the first answer and does nothing."""
        return self._open.execute(command, fields, seat=by, key=key)

    def view(self, seat: str = GM) -> dict[str, Any]:
        """What that seat may see, as `GET .../view` gives it."""
        return self._open.view(seat)

    def log(self, seat: str = GM, **page: int) -> list[EntryView]:
        """A page of the log, oldest first: up to `limit` entries next `after` a number, or the newest `before` one."""
        self._open.catch_up()
        return self._open.log(seat, **page)

    def close(self) -> None:
        self._shelf.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
