from voidtable.engine.game import Topic
from voidtable.rim.duels import commands, orders
from voidtable.rim.duels.state import ShipFight
from voidtable.rim.duels.views import view_duel

TOPIC = Topic("ship_combat", commands=[commands, orders], entities=[ShipFight], view=view_duel, order=62)
