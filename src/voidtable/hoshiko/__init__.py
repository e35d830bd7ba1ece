"""Hoshiko. The functions of `api` are reached from here, and loaded on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from voidtable.hoshiko.api import *  # noqa: F403


def __getattr__(name: str) -> object:
    api = import_module(f"{__name__}.api")
    if name not in api.__all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(api, name)
