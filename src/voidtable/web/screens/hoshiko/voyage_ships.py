"""The choice of ship that the Cluster, Comms, Law and Upkeep screens share."""

from voidtable.engine.world import World
from voidtable.hoshiko.ships.state import Ship, our_ships

Choices = list[tuple[str, str]]


def chosen(world: World, ship: Ship | None) -> Ship | None:
    return ship or next(iter(our_ships(world) or world.known(Ship)), None)


def ship_choices(world: World) -> Choices:
    return [(ship.id, ship.name) for ship in sorted(world.known(Ship), key=lambda ship: not ship.ours)]
