from voidtable.engine.game import Topic
from voidtable.engine.moving import Portable, pack
from voidtable.hoshiko.crews.state import CrewMember
from voidtable.hoshiko.moving import commands
from voidtable.hoshiko.ships.state import Ship

TOPIC = Topic(
    "moving",
    commands=[commands],
    portable=[
        Portable(CrewMember, "character", pack, commands.import_character.name),
        Portable(Ship, "ship", commands.pack_ship, commands.import_ship.name),
    ],
    fallen=commands.fallen,
)
