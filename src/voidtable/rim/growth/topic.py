from voidtable.engine.game import Topic
from voidtable.rim.growth import commands

TOPIC = Topic("growth", commands=[commands], order=19)
