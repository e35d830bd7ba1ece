"""The list of games."""

from importlib import import_module

from voidtable.engine.game import Game
from voidtable.engine.names import match

GAME_IDS = ("rim", "hoshiko")


def find_game(typed: str) -> Game:
    game: Game = import_module(f"voidtable.{match(typed, GAME_IDS, 'game', lambda id: (id,))}.game").GAME
    return game
