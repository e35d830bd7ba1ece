from voidtable.engine.game import Topic
from voidtable.hoshiko.rolls import commands
from voidtable.hoshiko.rolls.calls import CalledRoll, view_calls

TOPIC = Topic("calls", commands=[commands], entities=[CalledRoll], view=view_calls, order=12)
