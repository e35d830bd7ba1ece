from voidtable.engine.game import Topic
from voidtable.hoshiko.crews import commands, posting
from voidtable.hoshiko.crews.state import CrewMember
from voidtable.hoshiko.crews.views import view_crew

TOPIC = Topic("crew", commands=[commands, posting], entities=[CrewMember], view=view_crew, order=11)
