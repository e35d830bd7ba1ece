import pytest

from tests.support.moving import saved
from voidtable.engine.money import Account, Debt
from voidtable.errors import Invalid
from voidtable.rim.characters.state import Character, body_time
from voidtable.rim.moving.characters import fallen


@pytest.mark.parametrize("later", ["here", "there"])
def test_a_character_arrives_as_they_left_whatever_the_two_clocks_say(rim, new_table, later):
    there = new_table(starter=False)
    rim.seat("Ann")
    rim.do("claim-character", character="Okafor", by="Ann")
    rim.do("advance-clock", time="2 hours")
    if later == "there":
        there.do("advance-clock", time="3 years")
    rim.set("Okafor", stress=4, wounds=1)
    rim.do("grant", to="Okafor", amount=77)
    entry = there.do("import-character", file=saved(rim, "okafor"))
    left, came = rim.get(Character, "Okafor"), there.get(Character, "Okafor")
    assert (came.stress, came.wounds, came.items, came.attributes) == (4, 1, left.items, left.attributes)
    assert came.player == "gm"
    assert body_time(there.world, came) == 2 * 3_600
    moved = [line.data["amount"] for line in entry.lines if line.event == "transferred"]
    assert moved == [there.get(Account, "Okafor").balance] == [rim.get(Account, "Okafor").balance]


def test_debts_follow_and_a_namesake_is_not_replaced(rim):
    debt = b'{"kind":"debt","format":1,"entity":{"id":"d","name":"A shark","account":"gone","amount":900}}'
    head, _, tail = saved(rim, "Yun").rpartition(b"]")
    before = rim.get(Character, "Yun")
    rim.do("import-character", file=head + b"," + debt + b"]" + tail)
    assert rim.get(Character, "Yun") == before
    assert rim.get(Debt, "A shark").account == rim.get(Character, "Yun 2").id
    assert b"A shark" in saved(rim, "Yun 2")


def test_a_file_saved_again_on_windows_reads_the_same(rim):
    rim.do("import-character", file=b"\xef\xbb\xbf" + saved(rim, "Yun").replace(b"\n", b"\r\n"))
    assert rim.get(Character, "Yun 2").items == rim.get(Character, "Yun").items


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"rim"', b'"hoshiko"', "holds a hoshiko character, and not a rim character"),
        (b'"voidtable": 1', b'"voidtable": 2', "newer Voidtable"),
        (b'"format": 1', b'"format": 99', "newer Voidtable"),
        (b'"wounds": 0', b'"wounds": -3', "wounds"),
        (b'"Yun"', b'" "', "no name"),
        (b"{", b"PK\xff", "not UTF-8"),
        (b"]", b"", "damaged"),
    ],
)
def test_a_wrong_file_creates_nobody_and_says_why(rim, old, new, cause):
    before = rim.state
    with pytest.raises(Invalid, match=cause):
        rim.do("import-character", file=saved(rim, "Yun").replace(old, new))
    assert rim.state == before


def test_the_roll_lists_the_dead_and_not_the_sealed(rim):
    rim.set("Okafor", dead=True)
    rim.set("Yun", saves=1)
    assert [each.name for each in fallen(rim.world)] == ["Okafor"]
    assert "Okafor" in rim.pages()["record"]
