from voidtable.engine.game import Topic
from voidtable.rim.rest import commands

TOPIC = Topic("rest", commands=[commands], order=15)
