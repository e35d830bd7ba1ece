from voidtable.engine.game import Topic
from voidtable.rim.travel import drawing, voyages
from voidtable.rim.travel.chart import Hyperlane, StarSystem
from voidtable.rim.travel.views import view_chart
from voidtable.rim.travel.voyages import arrivals_due

TOPIC = Topic(
    "star_map",
    commands=[drawing, voyages],
    entities=[StarSystem, Hyperlane],
    view=view_chart,
    due=arrivals_due,
    order=61,
)
