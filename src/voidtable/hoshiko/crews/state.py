"""A member of a crew."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from voidtable.engine.entities import GM, Entity, Seat
from voidtable.engine.events import EVERYONE, GM_ONLY, Audience
from voidtable.engine.world import World
from voidtable.hoshiko.crews.jobs import Job

MAX_LEVEL = 999
Level = Annotated[int, Meta(ge=-99, le=MAX_LEVEL)]


class Condition(StrEnum):
    FIT = "fit"
    HURT = "hurt"
    TRAPPED = "trapped"
    OUT = "out"


class Station(StrEnum):
    COMMAND = "command"
    PILOTING = "piloting"
    ENGINEERING = "engineering"
    NAVIGATION = "navigation"
    GUNNERY = "gunnery"
    DAMAGE_CONTROL = "damage-control"

    @property
    def label(self) -> str:
        return self.replace("-", " ").capitalize()


class Attributes(Struct, frozen=True):
    st: Level = 10
    dx: Level = 10
    iq: Level = 10
    ht: Level = 10
    will: Level = 10
    per: Level = 10
    basic_speed: Annotated[float, Meta(ge=0, le=MAX_LEVEL)] = 5.0


class Skill(Struct, frozen=True):
    name: str
    specialty: str = ""
    # None for a skill that is listed but untrained.
    level: Level | None = None
    tech_level: str = ""
    # Only a skill with points in it gives defaults to others.
    studied: bool = True
    # A technique can be rolled, but it is never proposed for a job and gives no default.
    technique: bool = False

    @property
    def label(self) -> str:
        tech_level = f"/TL{self.tech_level}" if self.tech_level else ""
        return f"{self.name}{tech_level}{f' ({self.specialty})' if self.specialty else ''}"


class Assignment(Struct, frozen=True):
    """The label of the skill that does a job; empty for none."""

    job: Job
    skill: str
    # Chosen by a person, and so kept when the character is imported again.
    corrected: bool = False


class Abilities(Struct, frozen=True, cache_hash=True):
    attributes: Attributes = Attributes()
    skills: tuple[Skill, ...] = ()
    jobs: tuple[Assignment, ...] = ()


class CrewMember(Entity, frozen=True):
    abilities: Abilities = Abilities()
    # The seat that plays them, and the id of the ship that they are aboard.
    player: str = GM.value
    ship: str = ""
    station: Station = Station.DAMAGE_CONTROL
    # The slot that they are in, such as `rear-5`; empty for the control room.
    place: str = ""
    condition: Condition = Condition.FIT
    suited: bool = False
    # One of the GM's people, of whom the players know nothing.
    secret: bool = False
    # Their name in the GCS file that they came from, and whether its jobs still await a look.
    imported_as: str = ""
    unconfirmed: bool = False

    def known_to(self, seat: Seat) -> bool:
        return seat.role is GM or not self.secret

    @property
    def controller(self) -> str:
        return self.player

    @property
    def audience(self) -> Audience:
        return GM_ONLY if self.secret else EVERYONE

    @property
    def able(self) -> bool:
        return self.condition in (Condition.FIT, Condition.HURT)


def crew_of(world: World, ship: Entity) -> list[CrewMember]:
    """Everyone aboard, secret people included."""
    return [member for member in world.all(CrewMember) if member.ship == ship.id]


def require_able(world: World, member: CrewMember) -> None:
    world.require(member.able, f"{member.name} is {member.condition} and cannot act.")
