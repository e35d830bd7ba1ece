from voidtable.engine.game import Topic
from voidtable.hoshiko.cluster import charting, flying, refuelling
from voidtable.hoshiko.cluster.cruising import due
from voidtable.hoshiko.cluster.state import Berth, Cluster, Encounter
from voidtable.hoshiko.cluster.views import view_cluster

TOPIC = Topic(
    "cluster",
    commands=[flying, refuelling, charting],
    entities=[Cluster, Berth, Encounter],
    view=view_cluster,
    due=due,
    order=30,
)
