from voidtable.engine.game import Topic
from voidtable.rim.checks import commands
from voidtable.rim.checks.calls import Call, view_calls

TOPIC = Topic("calls", commands=[commands], entities=[Call], view=view_calls, order=11)
