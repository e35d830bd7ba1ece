from voidtable.engine.game import Topic
from voidtable.rim.drugs import commands
from voidtable.rim.drugs.rules import drugs_due

TOPIC = Topic("drugs", commands=[commands], due=drugs_due, order=16)
