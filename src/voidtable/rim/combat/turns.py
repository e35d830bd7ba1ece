"""Rounds: whose turn it is, what ends one, and what ends the fight."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from voidtable.engine.play import Play
from voidtable.engine.world import World
from voidtable.errors import Refused
from voidtable.rim.characters.state import Character, Stance, fighter_of, with_fighter
from voidtable.rim.combat.events import FightEnded, Initiative, SideBegins
from voidtable.rim.combat.rules import Side, crew_go_first
from voidtable.rim.combat.state import Enemy, Fight, fighting, in_fight
from voidtable.rim.gear.inventory import update, use_up, with_effect
from voidtable.rim.injury.rules import bleed


def require_standing(world: World, character: Character) -> None:
    world.require(
        character.standing, f"{character.name} is {'dead' if character.dead else 'down'}, and cannot act."
    )


def require_fight(world: World) -> Fight:
    if not in_fight(world):
        raise Refused("There is no fight under way.")
    return world.one(Fight)


def require_turn(world: World, character: Character) -> None:
    require_standing(world, character)
    if (fight := world.one(Fight)).round:
        world.require(fight.side is Side.CREW, "It is the enemies’ turn.")
        world.require(character.stance.acted < fight.round, f"{character.name} has already acted this round.")


@contextmanager
def action(world: World, play: Play, character: Character) -> Iterator[None]:
    """Around a deed that, in a fight, takes the character's turn."""
    require_turn(world, character)
    yield
    finish_turn(world, play, character)
    settle(world, play)


def finish_turn(world: World, play: Play, character: Character, delayed: str = "") -> None:
    if not in_fight(world):
        return
    character = world.latest(character)
    character = replace(
        character, stance=replace(character.stance, acted=world.one(Fight).round, delayed=delayed)
    )
    # The blow that ends the fight also ends the bleeding.
    if fighting(world):
        character = with_fighter(character, bleed(fighter_of(character), play.about(character)))
    world.put(character)


def still_to_act(world: World) -> list[Character | Enemy]:
    fight = world.one(Fight)
    if fight.side is Side.ENEMIES:
        return [enemy for enemy in fighting(world) if enemy.attacks_left(fight.round)]
    return [each for each in world.all(Character) if each.standing and each.stance.acted < fight.round]


def settle(world: World, play: Play) -> None:
    """End the fight if a side is down; otherwise pass the turn if a side has finished."""
    if not in_fight(world):
        return
    if not fighting(world) or not any(each.standing for each in world.all(Character)):
        finish_fight(world, play)
    elif not still_to_act(world):
        fight = world.one(Fight)
        other = Side.ENEMIES if fight.side is Side.CREW else Side.CREW
        if fight.side is fight.first:
            begin_side(world, play, replace(fight, side=other))
        else:
            first = (
                roll_initiative(world, play) if "initiative-every-round" in world.switches else fight.first
            )
            begin_side(world, play, replace(fight, round=fight.round + 1, side=first, first=first))


def roll_initiative(world: World, play: Play) -> Side:
    play = play.about(world.one(Fight))
    first = Side.CREW if crew_go_first(play) else Side.ENEMIES
    play.tell(Initiative(first))
    return first


def begin_side(world: World, play: Play, fight: Fight) -> None:
    world.put(fight)
    play.tell(SideBegins(fight.round, fight.side))


def finish_fight(world: World, play: Play) -> None:
    """Bleeding and rushes end, the fallen enemies go, the rest slip back out of sight, and ammunition is tested."""
    world.put(replace(world.one(Fight), round=0))
    play.tell(FightEnded())
    for enemy in world.all(Enemy):
        if enemy.revealed and enemy.foe.wounds_left:
            world.put(replace(enemy, revealed=False, acted=0))
        elif enemy.revealed:
            world.remove(enemy)
    for character in world.all(Character):
        character = replace(character, bleeding=0, rush=False, relaxed=False, stance=Stance())
        world.put(_test_ammunition(world, play, character))


def _test_ammunition(world: World, play: Play, character: Character) -> Character:
    for gun in [each for each in character.items if each.fired]:
        character, weapon = update(character, replace(gun, fired="")), gun.item.weapon
        if (
            weapon
            and weapon.ammunition
            and not character.dead
            and (pack := with_effect(character, "ammunition"))
        ):
            fast = gun.fired == "auto" if "only-auto-fire-drains" in world.switches else weapon.full_auto
            character = use_up(character, pack, play, fast=fast)
    return character
