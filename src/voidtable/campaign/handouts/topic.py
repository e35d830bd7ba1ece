from msgspec import Struct

from voidtable.campaign.handouts import commands
from voidtable.campaign.handouts.state import Handout, HandoutsOpened
from voidtable.engine.entities import GM, PLAYER, Seat
from voidtable.engine.game import Topic
from voidtable.engine.world import World


class HandoutView(Struct, frozen=True):
    id: str
    title: str
    text: str
    has_picture: bool
    new: bool
    # For the GM alone: whether every player has it, and each seat that does.
    everyone: bool = False
    seats: tuple[str, ...] = ()


def view_handouts(world: World) -> list[HandoutView]:
    """Newest first."""
    opened = world.find(HandoutsOpened, world.seat.id) or HandoutsOpened(id=world.seat.id)
    seats = [seat for seat in world.all(Seat) if world.is_gm and seat.role is not GM]
    return [
        HandoutView(
            handout.id,
            handout.name,
            handout.text,
            bool(handout.picture),
            new=world.seat.role is PLAYER and handout.id not in opened.handouts,
            everyone=world.is_gm and handout.everyone,
            seats=tuple(seat.id for seat in seats if handout.known_to(seat)),
        )
        for handout in reversed(world.known(Handout))
    ]


TOPIC = Topic(
    "handouts", commands=[commands], entities=[Handout, HandoutsOpened], view=view_handouts, order=5
)
