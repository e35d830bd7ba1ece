"""A roll's working as plain text."""

from voidtable.campaign.journal import LineView, Throw
from voidtable.engine.modifiers import Modifiers, signed, total


def written_throw(throw: Throw) -> str:
    faces = ", ".join(str(face) if kept else f"({face})" for _, face, kept in throw.dice)
    return f"{throw.formula} [{faces or throw.total}]"


def written_working(line: LineView) -> str:
    """`1d20 [14] +1 Agility = 15 against DR 12 (12 standard)`."""
    words = [written_throw(throw) for throw in line.throws]
    if working := line.working:
        if working.bonus and line.throws:
            words.append(f"{_listed(working.bonus, ' ')} = {line.throws[-1].total + total(working.bonus)}")
        if working.target:
            words.append(
                f"against {working.target_name} {total(working.target)} ({_listed(working.target, ', ')})"
            )
    return " ".join(words)


def _listed(modifiers: Modifiers, between: str) -> str:
    return between.join(f"{signed(modifier.value)} {modifier.name}" for modifier in modifiers)
