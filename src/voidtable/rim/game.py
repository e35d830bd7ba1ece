from voidtable.engine.game import Game
from voidtable.engine.money import Currency

CREDITS = Currency(suffix="cr")

GAME = Game(
    id="rim",
    name="Rim",
    blurb="Space horror on a d20: stress, panic, dwindling supplies and sealed death saves.",
    starter_name="The Quiet of the Marigold",
    package="voidtable.rim",
    currency=CREDITS,
    round_seconds=10,
)
