from voidtable.engine.game import Topic
from voidtable.rim.ships import blueprints, cargo, crewing, pods, port, repairs, shuttles, wrecks, yard
from voidtable.rim.ships.files import StockShip
from voidtable.rim.ships.modules import Module, Shuttle
from voidtable.rim.ships.starter import launch_starter
from voidtable.rim.ships.state import Blueprint, Hand, Ship
from voidtable.rim.ships.upkeep import ships_due
from voidtable.rim.ships.views import view_ships
from voidtable.rim.ships.wrecks import meltdown_alarm

TOPIC = Topic(
    "ships",
    commands=[blueprints, yard, crewing, shuttles, pods, cargo, repairs, port, wrecks],
    entities=[Ship, Hand, Blueprint],
    content=[Module, Shuttle, StockShip],
    view=view_ships,
    due=ships_due,
    alarm=meltdown_alarm,
    starter=launch_starter,
    order=60,
)
