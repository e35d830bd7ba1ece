from voidtable.engine.game import Topic
from voidtable.rim.cyberware import commands

TOPIC = Topic("cyberware", commands=[commands], order=19)
