"""How a game's package offers its library functions without importing them all."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec


def lazy_functions(package: str) -> Callable[[str], object]:
    """A module `__getattr__` that finds `name` in `<package>.api.<name>`."""

    def find(name: str) -> object:
        if name.startswith("_") or not find_spec(f"{package}.api.{name}"):
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.api.{name}"), name)

    return find
