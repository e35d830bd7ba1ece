"""A long campaign against a short one, and a crowded one against a usual one."""

import tempfile
from contextlib import closing

from benchmarks.timing import duration, print_row, side_by_side
from tests.support.table import Table
from voidtable.campaign.shelf import Shelf
from voidtable.games import find_game


def with_entries(shelf, count):
    """A third of the entries are secret, and a third change a character."""
    campaign = shelf.create("rim", f"{count} entries", starter=True)
    campaign.execute("add-seat", {"name": "Ann"})
    turns = [
        ("roll", {"formula": "3d6"}),
        ("roll", {"formula": "d20", "secret": True}),
        ("add-stress", {"character": "Yun", "amount": 1}),
        ("say", {"text": "Did anyone else hear that?"}),
        ("roll", {"formula": "d20", "secret": True}),
        ("add-stress", {"character": "Yun", "amount": -1}),
    ]
    for number in range(count):
        campaign.execute(*turns[number % len(turns)], key=str(number))
    return Table(campaign)


def compare(label, jobs, small, large):
    for name, job in jobs.items():
        few, many = side_by_side(lambda job=job: job(small), lambda job=job: job(large), rounds=41)
        print_row(f"{label}: {name}", duration(few), duration(many), f"{many / few:.2f}×")


def main():
    with tempfile.TemporaryDirectory() as folder, closing(Shelf(folder, find_game, seed=1)) as shelf:
        jobs = {
            "open": lambda table: shelf.open(table.campaign.id),
            "a player's log": lambda table: table.campaign.log("Ann"),
            "act and undo": lambda table: (table.do("grant", to="Crew fund", amount=1), table.do("undo")),
            "every screen": lambda table: table.pages(),
        }
        compare("100 and 100,000 entries", jobs, with_entries(shelf, 100), with_entries(shelf, 100_000))


if __name__ == "__main__":
    main()
