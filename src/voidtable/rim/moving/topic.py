from voidtable.engine.game import Topic
from voidtable.engine.moving import Portable
from voidtable.rim.characters.state import Character
from voidtable.rim.moving import characters

TOPIC = Topic(
    "moving",
    commands=[characters],
    portable=[Portable(Character, "character", characters.pack_character, characters.import_character.name)],
    fallen=characters.fallen,
)
