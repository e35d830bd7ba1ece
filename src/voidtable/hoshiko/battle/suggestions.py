"""A sensible move and attack for a ship, from nothing but what its side has detected."""

from collections.abc import Sequence
from functools import cache
from heapq import nsmallest

from msgspec import Struct

from voidtable.hoshiko.battle.firing import aimed, ready
from voidtable.hoshiko.battle.gunnery import MISSILE_REACH, attack_modifiers, attack_odds, batteries
from voidtable.hoshiko.battle.hexes import Hex, distance, heading, in_sight
from voidtable.hoshiko.battle.movement import Course, cost, enters, reachable
from voidtable.hoshiko.battle.state import Combatant
from voidtable.hoshiko.battle.vessel import Vessel, hexes_between, zone_of
from voidtable.hoshiko.ships.weapons import Weapon
from voidtable.hoshiko.ships.zones import Section, Zone, zone_at

# A ship closes to this range and no further, so that a battle does not collapse into one hex.
STANDOFF = 2
HEXES_WEIGHED, TARGETS_WEIGHED = 40, 4
# How much better it is to be astern of the target, where fewer weapons bear.
ASTERN = 1.2
# A shot with less chance than this is not worth its ammunition.
WORTHWHILE = 0.04


class Blip(Struct, frozen=True):
    """What a side knows of an enemy."""

    unit: Combatant
    sm: int
    ecm: int = 0


class Volley(Struct, frozen=True):
    weapons: tuple[Weapon, ...]
    target: str


def _worth(vessel: Vessel, weapons: Sequence[Weapon], blip: Blip, hexes: int) -> float:
    """The damage to expect before any dodge or armour."""
    if not weapons:
        return 0
    shot = aimed(vessel, None, weapons)
    odds = attack_odds(shot, attack_modifiers(shot, blip.sm, hexes, blip.ecm, vessel.switches))
    useless = odds.hit < WORTHWHILE or (shot.missile and hexes > MISSILE_REACH)
    return 0 if useless else odds.mean_hits * shot.damage(vessel.switches).mean


def _bearing(battery: Sequence[Weapon], zone: Zone) -> tuple[Weapon, ...]:
    return tuple(weapon for weapon in battery if zone in weapon.zones)


def _nearest(vessel: Vessel, blips: Sequence[Blip], count: int) -> list[Blip]:
    return nsmallest(count, blips, key=lambda blip: hexes_between(vessel.unit, blip.unit))


def suggest_move(vessel: Vessel, blips: Sequence[Blip], asteroids: frozenset[Hex] = frozenset()) -> Course:
    """Bring the most weapons to bear on the nearest enemy or, with none to fire, run from it."""
    if not (blips and vessel.move and vessel.manned):
        return ()
    (blip,), start, groups = _nearest(vessel, blips, 1), vessel.unit.pose, batteries(ready(vessel))
    prey, reach, eager = blip.unit.pose, reachable(start, vessel.move, asteroids), 1 if groups else -1
    taken = {each.unit.pose.hex for each in blips}

    @cache
    def firepower(zone: Zone) -> float:
        return sum(_worth(vessel, _bearing(group, zone), blip, STANDOFF) for group in groups)

    def merit(at: Hex, facing: int, course: Course) -> tuple[float, ...]:
        hexes, toward = distance(at, prey.hex), heading(at, prey.hex)
        astern = zone_at(toward + 180 - prey.facing * 60).section is Section.REAR
        clear = not asteroids or in_sight(at, prey.hex, asteroids)
        worth = clear * firepower(zone_at(toward - facing * 60)) * ASTERN**astern / max(STANDOFF, hexes)
        safe = not (asteroids and enters(start, course, asteroids))
        return safe, bool(course), worth, -eager * abs(hexes - STANDOFF), -cost(course)

    likely = nsmallest(
        HEXES_WEIGHED, reach.keys() - taken, key=lambda at: (eager * distance(at, prey.hex), at)
    )
    options = ((at, facing, course) for at in likely for facing, course in reach[at].items())
    return max(options, key=lambda option: merit(*option), default=((0, 0), 0, ()))[2]


def suggest_attacks(
    vessel: Vessel, blips: Sequence[Blip], asteroids: frozenset[Hex] = frozenset()
) -> list[Volley]:
    """Each battery at whichever near enemy it can hurt most."""
    unit, volleys = vessel.unit, []
    seen = [blip for blip in blips if in_sight(unit.pose.hex, blip.unit.pose.hex, asteroids)]
    near = _nearest(vessel, seen, TARGETS_WEIGHED)
    for battery in batteries(ready(vessel)) if near and vessel.manned else ():
        while battery:
            choices = [(_bearing(battery, zone_of(unit, blip.unit)), blip) for blip in near]
            worths = [
                _worth(vessel, weapons, blip, hexes_between(unit, blip.unit)) for weapons, blip in choices
            ]
            if not max(worths):
                break
            weapons, blip = choices[worths.index(max(worths))]
            volleys.append(Volley(weapons, blip.unit.id))
            battery = [weapon for weapon in battery if weapon not in weapons]
    return volleys
