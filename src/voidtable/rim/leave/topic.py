from voidtable.engine.game import Topic
from voidtable.rim.leave import commands
from voidtable.rim.leave.rules import ShoreClass
from voidtable.rim.leave.state import LeavePlan, ShoreLeave
from voidtable.rim.leave.views import view_leave

TOPIC = Topic(
    "leave",
    commands=[commands],
    entities=[ShoreLeave, LeavePlan],
    content=[ShoreClass],
    view=view_leave,
    order=19,
)
