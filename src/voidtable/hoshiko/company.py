"""Outside battle: who acts for a ship, who pays for it, and the time that it all takes."""

from msgspec import Struct

from voidtable.dice.common import THREE_D6
from voidtable.engine.clock import advance, now, write_date, write_duration
from voidtable.engine.entities import Entity
from voidtable.engine.events import Event
from voidtable.engine.modifiers import Modifiers, total
from voidtable.engine.money import CREW_FUND, Account, transfer
from voidtable.engine.play import Play
from voidtable.engine.world import World
from voidtable.hoshiko.battle.state import in_battle
from voidtable.hoshiko.crews.jobs import Job
from voidtable.hoshiko.crews.skills import best_at, rated, require_skill, skill_for
from voidtable.hoshiko.crews.state import CrewMember, crew_of, require_able
from voidtable.hoshiko.ships.state import Ship


class Hand(Struct, frozen=True):
    """Whoever makes a roll: one of the crew, or the ship itself if it has only a crew rating."""

    who: Entity
    skill: Modifiers

    @property
    def level(self) -> int:
        return total(self.skill)


class TimeSpent(Event, frozen=True):
    text, tone, rule = "That takes {length}. It is now {date}.", "quiet", "clock"

    length: str
    date: str


def company_of(world: World, ship: Ship) -> list[CrewMember]:
    """Those aboard who can act. A stowaway of the GM's does no work on the crew's ship."""
    return [member for member in crew_of(world, ship) if member.able and not (ship.ours and member.secret)]


def hand_for(world: World, ship: Ship, job: Job, member: CrewMember | None = None) -> Hand:
    """The person named, or else the best aboard."""
    if member:
        require_able(world, member)
        world.require(member.ship == ship.id, f"{member.name} is not aboard {ship.name}.")
        return Hand(member, require_skill(member, job))
    best = best_at(company_of(world, ship), job)
    return Hand(best, skill_for(best, job)) if best else Hand(ship, rated(ship.crew_rating))


def funds(world: World) -> int:
    return world.get(Account, CREW_FUND).balance


def pay_for(world: World, play: Play, ship: Ship, cents: int, reason: str, overdraw: bool = False) -> None:
    """The crew fund pays for the crew's ships. The GM's keep no books."""
    if ship.ours:
        transfer(world, play, world.get(Account, CREW_FUND), None, cents, reason, overdraw=overdraw)


def require_peace(world: World) -> None:
    world.require(not in_battle(world), "That has to wait until the battle is over.")


def mask_secret_rolls(play: Play) -> None:
    """Roll for nothing. Players can undo only what threw no dice, so a secret roll would otherwise show."""
    play.behind_screen().unattended().roll(THREE_D6, "nothing")


def spend_time(world: World, play: Play, seconds: int) -> None:
    require_peace(world)
    mask_secret_rolls(play)
    play.tell(TimeSpent(write_duration(seconds), write_date(now(world) + seconds)))
    advance(world, play.unattended(), seconds)
