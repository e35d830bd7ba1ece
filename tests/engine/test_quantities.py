import pytest
from hypothesis import given
from hypothesis import strategies as st

from voidtable.engine.clock import DAY, HOUR, YEAR, read_duration, write_date, write_duration
from voidtable.errors import Invalid, Unknown
from voidtable.hoshiko.game import DOLLARS
from voidtable.rim.game import CREDITS


@pytest.mark.parametrize(
    ("text", "amount"),
    [("1.2kcr", 1200), ("4.8mcr", 4_800_000), ("200cr", 200), ("1,234cr", 1234), ("−50kcr", -50_000)],
)
def test_credits_are_read_and_written_as_the_book_does(text, amount):
    assert (CREDITS.read(text), CREDITS.read(f" {text.upper()} "), CREDITS.write(amount)) == (
        amount,
        amount,
        text,
    )


@pytest.mark.parametrize("text", ["", "cr", "1,2kcr", "0.5cr", "1e9", "ten", "1.2.3"])
def test_an_unclear_sum_is_refused(text):
    with pytest.raises(Invalid):
        CREDITS.read(text)


@given(st.integers(-(10**14), 10**14), st.sampled_from([CREDITS, DOLLARS]))
def test_any_sum_reads_back_exactly(amount, currency):
    assert currency.read(currency.write(amount)) == amount


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("8 Hours", 8 * HOUR),
        ("1h 30m", 5400),
        ("3 rounds", 30),
        ("1.5 days", 36 * HOUR),
        ("2 decades", 20 * YEAR),
    ],
)
def test_lengths_of_time(text, seconds):
    assert read_duration(text, 10) == seconds


@pytest.mark.parametrize("text", ["8", "soon", "-1 day", "2 dyas", "9999 years"])
def test_an_unclear_length_is_refused(text):
    with pytest.raises((Invalid, Unknown)):
        read_duration(text, 10)


def test_times_are_written_for_people():
    assert (write_duration(14 * DAY), write_duration(DAY + HOUR + 5)) == ("2 weeks", "1 day 1 hour")
    assert write_date(YEAR + 2 * DAY + HOUR) == "Year 2, day 3, 01:00"
