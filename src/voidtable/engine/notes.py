"""Notes, which a starter campaign writes as well as people."""

from voidtable.engine.entities import GM, Entity, Seat


class Note(Entity, frozen=True):
    overridable = False

    text: str = ""
    author: str = GM.value
    shared: bool = False

    def known_to(self, seat: Seat) -> bool:
        """A private note is its author's alone: not even the GM reads it."""
        return self.shared or seat.id == self.author

    @property
    def controller(self) -> str:
        return self.author
