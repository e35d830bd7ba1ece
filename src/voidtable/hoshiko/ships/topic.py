from voidtable.engine.game import Topic
from voidtable.hoshiko.ships.design import NamedShip
from voidtable.hoshiko.ships.state import Ship
from voidtable.hoshiko.ships.systems import Feature, Hull, System
from voidtable.hoshiko.ships.weapons import Ammunition, Maker, WeaponBase, WeaponSize

TOPIC = Topic(
    "ships",
    entities=[Ship],
    content=[System, Feature, NamedShip, Ammunition, Maker, Hull, WeaponBase, WeaponSize],
    order=10,
)
