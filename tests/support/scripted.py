from voidtable.engine.events import EVERYONE
from voidtable.engine.play import Play


class Scripted(Play):
    """Answers a rule's rolls with the given totals, and its choices with the given labels."""

    def __init__(self, answers):
        self.answers, self.events = list(answers), []

    def throw(self, dice, why):
        assert self.answers, f"an unscripted roll: {dice} for {why}"
        total = self.answers.pop(0)
        assert dice.root.low <= total <= dice.root.high, f"{dice} for {why} cannot total {total}"
        return total

    def choose(self, question, options):
        label = self.answers.pop(0)
        return next(option.value for option in options if option.label == label)

    def tell(self, event, to=EVERYONE):
        self.events.append(event)


def scripted(*answers):
    return Scripted(answers)
