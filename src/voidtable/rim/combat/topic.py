from voidtable.engine.game import Topic
from voidtable.rim.combat import attacks, enemies, staging
from voidtable.rim.combat.state import Enemy, Fight, Monster
from voidtable.rim.combat.views import view_combat

TOPIC = Topic(
    "combat",
    commands=[staging, attacks, enemies],
    entities=[Fight, Enemy],
    content=[Monster],
    view=view_combat,
    order=13,
)
