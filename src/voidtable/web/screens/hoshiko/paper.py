"""Hoshiko on paper."""

from voidtable.web.paper import Printout

PRINTOUTS: list[Printout] = []
