"""Rim. Each function of `api` is reached from here, and loaded on first use."""

from typing import TYPE_CHECKING

from voidtable.engine.library import lazy_functions

if TYPE_CHECKING:
    from voidtable.rim.api.character import character as character
    from voidtable.rim.api.odds import odds as odds
else:
    __getattr__ = lazy_functions(__name__)
