from voidtable.engine.game import Topic
from voidtable.rim.gear import commands
from voidtable.rim.gear.items import Item

TOPIC = Topic("gear", commands=[commands], content=[Item], order=12)
