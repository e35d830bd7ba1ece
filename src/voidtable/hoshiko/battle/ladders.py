"""The range and rapid-fire tables."""

from bisect import bisect_left, bisect_right

from voidtable.hoshiko.battle.hexes import YARDS

CLOSE_YARDS = 30
# The ladder repeats at ten times the distance, six steps further down.
_YARDS = (15, 20, 30, 50, 70, 100)
_SHOTS = (5, 9, 13, 17, 25, 50)


def range_modifier(hexes: int) -> int:
    yards, decade = max(CLOSE_YARDS, YARDS * hexes), 0
    while yards > _YARDS[-1] * 10**decade:
        decade += 1
    return -5 - 6 * decade - bisect_left(_YARDS, yards, key=lambda step: step * 10**decade)


def rapid_fire_bonus(shots: int) -> int:
    return bisect_right(_SHOTS, shots) + (shots // (2 * _SHOTS[-1])).bit_length()
