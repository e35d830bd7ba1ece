from voidtable.engine.game import Topic
from voidtable.rim.hazards import commands
from voidtable.rim.hazards.exposure import hazards_due
from voidtable.rim.hazards.oxygen import oxygen_due
from voidtable.rim.hazards.scene import Scene
from voidtable.rim.hazards.views import view_scene

TOPIC = Topic(
    "scene",
    commands=[commands],
    entities=[Scene],
    view=view_scene,
    due=lambda world: (*oxygen_due(world), *hazards_due(world)),
    order=17,
)
