from collections import Counter
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from voidtable import distribution, roll


@given(
    st.integers(1, 4),
    st.integers(1, 6),
    st.integers(1, 4),
    st.sampled_from("hl"),
    st.sampled_from(["", "-1", "*2", "/2"]),
)
def test_odds_equal_rolling_every_set_of_faces(count, sides, keep, end, tail):
    typed = f"{count}d{sides}k{end}{min(keep, count)}{tail}"
    every_throw = product(range(1, sides + 1), repeat=count)
    assert distribution(typed).weights == Counter(roll(typed, faces=faces).total for faces in every_throw)


@pytest.mark.parametrize(
    ("typed", "oracle"),
    [
        ("100d6", lambda: 100 @ icepool.d6),
        ("20d10kh5", lambda: icepool.d10.pool(20).highest(5).sum()),
        ("9d12kl4", lambda: icepool.d12.pool(9).lowest(4).sum()),
        ("3d8*d4-2d20", lambda: (3 @ icepool.d8) * icepool.d4 - 2 @ icepool.d20),
    ],
)
def test_large_odds_equal_icepool(typed, oracle):
    assert distribution(typed).weights == dict(oracle().items())
