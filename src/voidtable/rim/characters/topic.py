from voidtable.engine.game import Topic
from voidtable.rim.characters import commands
from voidtable.rim.characters.creation import Career, Recruit, Specialism
from voidtable.rim.characters.state import Character
from voidtable.rim.characters.views import view_crew

TOPIC = Topic(
    "characters",
    commands=[commands],
    entities=[Character, Recruit],
    content=[Career, Specialism],
    view=view_crew,
    order=10,
)
