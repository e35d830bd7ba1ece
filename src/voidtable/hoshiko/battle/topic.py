from voidtable.engine.game import Topic
from voidtable.hoshiko.battle.commands import (
    capsules,
    commanding,
    encounters,
    engineering,
    mending,
    piloting,
    readying,
    scanning,
    shooting,
    signalling,
    staging,
    turns,
)
from voidtable.hoshiko.battle.starter import stage_starter
from voidtable.hoshiko.battle.state import Battle, BattlePlan, Capsule, Combatant, Contact, Duty
from voidtable.hoshiko.battle.views.field import view_battles

TOPIC = Topic(
    "battle",
    commands=[
        staging,
        encounters,
        turns,
        commanding,
        piloting,
        engineering,
        scanning,
        signalling,
        shooting,
        readying,
        mending,
        capsules,
    ],
    entities=[Battle, BattlePlan, Combatant, Contact, Duty, Capsule],
    view=view_battles,
    due=capsules.air_running_out,
    starter=stage_starter,
    order=30,
)
