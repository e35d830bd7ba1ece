from voidtable.campaign.control import answering, overriding, settings, undoing
from voidtable.campaign.prompts import Prompt, view_prompts
from voidtable.engine.entities import Setup
from voidtable.engine.game import Topic
from voidtable.engine.rulings import Rule
from voidtable.engine.tables import Table

TOPIC = Topic(
    "prompts",
    commands=[answering, undoing, overriding, settings],
    entities=[Setup, Prompt],
    content=[Rule, Table],
    view=view_prompts,
    order=3,
)
