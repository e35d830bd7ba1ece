"""Work on a ship that cannot be done in battle, or away from a port."""

from voidtable.engine.world import World
from voidtable.hoshiko.battle.state import fighting
from voidtable.hoshiko.cluster.state import require_port
from voidtable.hoshiko.ships.state import Ship


def require_peace(world: World, ship: Ship) -> None:
    world.require(not fighting(world, ship), f"{ship.name} is in battle, and that must wait until it ends.")


def require_yard(world: World, ship: Ship) -> None:
    require_peace(world, ship)
    if ship.ours:
        require_port(world, ship)
