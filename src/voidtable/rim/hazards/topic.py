from voidtable.engine.game import Topic
from voidtable.rim.hazards.scene import Scene

TOPIC = Topic("scene", entities=[Scene], order=16)
