"""Hoshiko. Each function of `api` is reached from here, and loaded on first use."""

from typing import TYPE_CHECKING

from voidtable.engine.library import lazy_functions

if TYPE_CHECKING:
    pass
else:
    __getattr__ = lazy_functions(__name__)
