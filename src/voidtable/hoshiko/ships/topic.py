from voidtable.engine.game import Topic
from voidtable.hoshiko.ships import commands, drafting, magazines
from voidtable.hoshiko.ships.design import NamedShip
from voidtable.hoshiko.ships.drafts import Draft
from voidtable.hoshiko.ships.state import Ship
from voidtable.hoshiko.ships.systems import Feature, Hull, System
from voidtable.hoshiko.ships.views import view_ships
from voidtable.hoshiko.ships.weapons import Ammunition, Maker, WeaponBase, WeaponSize

TOPIC = Topic(
    "ships",
    commands=[commands, drafting, magazines],
    entities=[Ship, Draft],
    content=[System, Feature, NamedShip, Ammunition, Maker, Hull, WeaponBase, WeaponSize],
    view=view_ships,
    order=10,
)
