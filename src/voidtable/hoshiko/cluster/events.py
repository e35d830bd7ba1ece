from voidtable.engine.events import Event, Rolled


class SetOut(Event, frozen=True):
    text, rule = "{who} leaves {start} for {end}: {au:.1f} AU at {g:g} G, in {length}.", "trip-time"

    start: str
    end: str
    au: float
    g: float
    length: str


class Arrived(Event, frozen=True):
    text, tone, rule = "{who} reaches {place} ({date}), with {fuel:,.2f} tons of fuel.", "good", "trip-time"

    place: str
    date: str
    fuel: float


class PaceChanged(Event, frozen=True):
    tone, rule = "bad", "under-way"

    g: float
    date: str

    def say(self, who: str) -> str:
        return f"{who} {f'flies on at {self.g:g} G' if self.g else 'is adrift'} ({self.date})."


class EncounterRolled(Rolled, frozen=True):
    rule = "encounters"

    stranger: str
    target: int
    date: str
    met: bool

    def say(self, who: str) -> str:
        result = f"A {self.stranger} finds {who}" if self.met else f"No {self.stranger}"
        return f"{result} ({self.date}; on {self.target} or less)."


class Charted(Event, frozen=True):
    """A change to the map, or to a ship's place on it."""

    text, rule = "{change}.", "ring"

    change: str


class Fuelled(Event, frozen=True):
    text, tone, rule = (
        "{who} takes on {tons:,.2f} tons of fuel {how}, and has {fuel:,.2f}.",
        "good",
        "refuelling",
    )

    tons: float
    how: str
    fuel: float
