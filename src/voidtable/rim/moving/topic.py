from voidtable.engine.game import Topic
from voidtable.engine.moving import Portable
from voidtable.rim.characters.state import Character
from voidtable.rim.moving import characters, ships
from voidtable.rim.ships.state import Ship

TOPIC = Topic(
    "moving",
    commands=[characters, ships],
    portable=[
        Portable(Character, "character", characters.pack_character, characters.import_character.name),
        Portable(Ship, "ship", ships.pack_ship, ships.import_ship.name),
    ],
    fallen=lambda world: [*characters.fallen(world), *ships.lost_ships(world)],
)
