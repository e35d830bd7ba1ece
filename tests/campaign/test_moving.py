import random

import pytest

from tests.test_random_play import play_a_step
from voidtable.campaign.moving import portables
from voidtable.engine.moving import unpack
from voidtable.games import GAME_IDS


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAME_IDS)
def test_whatever_play_has_made_of_a_character_or_ship_it_can_move(new_table, game, seed):
    here, there, chance = new_table(game), new_table(game, starter=False), random.Random(seed)
    here.seat("Ann")
    for _ in range(120):
        play_a_step(here, chance)
    world, moved = here.world, 0
    for portable in portables(world.game):
        for entity in world.all(portable.kind):
            file = portable.pack(world, entity)
            if not getattr(entity, "meltdown", None):
                assert unpack(file, there.world, portable.kind)[0] == entity
            there.do(portable.command, file=file)
            moved += 1
    assert sum(len(there.world.all(each.kind)) for each in portables(world.game)) == moved > 0
    assert all(there.pages().values())
