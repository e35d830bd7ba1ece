from voidtable.engine.game import Topic
from voidtable.rim.lab import commands

TOPIC = Topic("lab", commands=[commands], order=63)
