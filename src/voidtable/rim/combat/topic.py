from voidtable.engine.game import Topic
from voidtable.rim.combat import attacks, enemies, machines, mines, staging
from voidtable.rim.combat.state import Enemy, Fight, Monster
from voidtable.rim.combat.turns import fight_due
from voidtable.rim.combat.views import view_combat

TOPIC = Topic(
    "combat",
    commands=[staging, attacks, enemies, machines, mines],
    entities=[Fight, Enemy],
    content=[Monster],
    view=view_combat,
    due=fight_due,
    order=13,
)
