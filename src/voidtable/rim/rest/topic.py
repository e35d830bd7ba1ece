from voidtable.engine.game import Topic
from voidtable.rim.rest import commands
from voidtable.rim.rest.needs import needs_due
from voidtable.rim.rest.routine import routine_due
from voidtable.rim.rest.stretch import Stretch

# After wages, which may pay for the lodgings.
TOPIC = Topic(
    "rest",
    commands=[commands],
    entities=[Stretch],
    due=lambda world: (*needs_due(world), *routine_due(world)),
    order=19,
)
