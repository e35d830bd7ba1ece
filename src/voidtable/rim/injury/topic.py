from voidtable.engine.game import Topic
from voidtable.rim.injury import commands

TOPIC = Topic("injury", commands=[commands], order=14)
