from voidtable.campaign.record import dead
from voidtable.engine.game import Topic

TOPIC = Topic("dead", commands=[dead], entities=[dead.Memorial], view=dead.view_dead, order=6)
