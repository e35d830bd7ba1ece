from voidtable.engine.game import Topic
from voidtable.hoshiko.crews.state import CrewMember

TOPIC = Topic("crew", entities=[CrewMember], order=11)
