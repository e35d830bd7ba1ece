"""The peer for exact odds: two characters against one enemy with random targets, modelled in icepool.

Each actor is one step, every transition is cached, a roll is reduced to what it changes, nerves that cannot
matter are left out, and the fallen and the finished each share one state. It finds only the chance to win, to
within the error asked for. It takes the fight's numbers as JSON, so that it never imports Voidtable.
"""

import json
import sys
from functools import cache

from icepool import Die, d10, d20

FIGHT = json.loads(sys.argv[1])
CREW, ENEMY = FIGHT["crew"], FIGHT["enemy"]
# A fighter is (stress, wounds, armour, bleeding, rush, tremors); a state is (fighter, fighter, (wounds, armour)).
DOWN = (-1, 0, 0, 0, 0, 0)
WON, LOST, DROPPED = ((DOWN, DOWN, (end, 0)) for end in range(3))
DROPS = (d10 >= 9).simplify()


def absorb(wounds, piercing, armour):
    stopped = min(wounds, armour // (1 + piercing))
    return wounds - stopped, armour - stopped * (1 + piercing)


def needed(fighter, test):
    return test["needs"] - (-4 * fighter[5] if test["aimed"] else fighter[4])


def panic(who, fighter, face):
    """The fighter, the wounds dealt in rage, and whether the other hears hysterics."""
    stress, wounds, armour, bleeding, rush, tremors = fighter
    if face >= 10:
        return DOWN, 0, False
    stress = min(20, stress + (2 <= face <= 4))
    tremors = int(tremors or (face == 8 and CREW[who]["attack"]["aimed"]))
    after = (stress, wounds, armour, bleeding, int(rush or face == 1), tremors)
    return after, int(face == 5 and FIGHT["touch"]), face == 6


@cache
def bleed(fighter):
    return (fighter[3] @ DROPS).map(lambda drops: DOWN if drops else fighter).simplify()


@cache
def attack(who, fighter):
    test = CREW[who]["attack"]

    def result(face):
        if face <= fighter[0]:
            return (*panic(who, fighter, face), False)
        if face < needed(fighter, test) and face != 20:
            return fighter, 0, False, False
        margin = max(0, face - needed(fighter, test)) * test["auto"]
        return fighter, test["wounds"] * (1 + (face == 20)) + margin, False, test["piercing"]

    def then_bleed(after, *effects):
        return bleed(after).map(lambda bled: (bled, *effects), star=False)

    return d20.map(result).map(then_bleed, star=True).simplify()


@cache
def defend(who, fighter, frail):
    def result(face):
        after, rage, hysterics = fighter, 0, False
        if face <= fighter[0]:
            after, rage, hysterics = panic(who, fighter, face)
        elif face >= needed(fighter, CREW[who]["defence"]) or face == 20:
            return fighter, 0, False, False
        if after == DOWN or (rage and frail):
            return after, rage, hysterics, False
        stress, wounds, armour, bleeding, *nerves = after
        harm, armour = absorb(ENEMY["harm"] * (1 + (face == 1)), ENEMY["piercing"], armour)
        if not harm or wounds + harm < 3:
            return (stress, wounds + harm, armour, bleeding, *nerves), rage, hysterics, False
        bleeds = (stress, 3, armour, bleeding + 1, *nerves)
        return DROPS.map(lambda drops: (DOWN if drops else bleeds, rage, hysterics, False))

    return d20.map(result).simplify()


def settled(state, who, fighter, wounds, hysterics, piercing):
    other, foe = state[1 - who], state[2]
    if wounds:
        wounds, armour = absorb(wounds, piercing, foe[1])
        if (foe := (foe[0] - wounds, armour))[0] <= 0:
            return WON
    if fighter == DOWN == other:
        return LOST
    if hysterics and other != DOWN:
        other = (min(20, other[0] + 1), *other[1:])
    return (other, fighter, foe) if who else (fighter, other, foe)


def turn_of(who):
    @cache
    def turn(state):
        if state[who] == DOWN:
            return state
        return attack(who, state[who]).map(lambda *effects: settled(state, who, *effects), star=True)

    return turn


@cache
def enemy_turn(state):
    frail = FIGHT["touch"] and state[2] == (1, 0)

    def against(who):
        return defend(who, state[who], frail).map(lambda *effects: settled(state, who, *effects), star=True)

    targets = [against(who) for who in (0, 1) if state[who] != DOWN]
    return Die(targets) if targets else state


def pruned(states):
    """Drop the negligible, as Voidtable does, or the long tail of bleeding would cost most of the time."""
    floor = states.denominator() // 10**12
    kept = {state: ways for state, ways in states.items() if ways > floor and state != DROPPED}
    return Die({**kept, DROPPED: states.denominator() - sum(kept.values())}).simplify()


def chance_to_win():
    crew, enemy = [turn_of(0), turn_of(1)], [enemy_turn] * ENEMY["attacks"]
    start = (
        *((each["stress"], 0, each["armour"], 0, 0, 0) for each in CREW),
        (ENEMY["wounds"], ENEMY["armour"]),
    )
    # Whoever starts, the sides then alternate, so one loop serves both.
    late = Die([start])
    for step in enemy:
        late = late.map(step, star=False)
    states = Die([start, late])
    while 1 - sum(states.probability(end) for end in (WON, LOST, DROPPED)) > FIGHT["error"] / 2:
        for step in (*crew, *enemy):
            states = states.map(step, star=False)
            states = pruned(states) if FIGHT["prune"] else states
    return float(states.probability(WON))


if __name__ == "__main__":
    print(chance_to_win())
