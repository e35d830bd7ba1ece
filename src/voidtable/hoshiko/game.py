from voidtable.engine.game import Game
from voidtable.engine.money import Currency

DOLLARS = Currency(prefix="$", decimals=2)

GAME = Game(
    id="hoshiko",
    name="Hoshiko",
    blurb="Ships on 3d6: design them, keep them legal and flying, and fight them on a hex map.",
    starter_name="The Farside Run",
    package="voidtable.hoshiko",
    currency=DOLLARS,
    round_seconds=60,
)
