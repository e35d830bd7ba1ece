from voidtable.engine.game import Topic
from voidtable.rim.duels import commands
from voidtable.rim.duels.state import ShipFight
from voidtable.rim.duels.views import view_duel

TOPIC = Topic("ship_combat", commands=[commands], entities=[ShipFight], view=view_duel, order=62)
