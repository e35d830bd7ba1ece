"""Runs one order against a draft, and turns a pause into a prompt."""

from collections.abc import Sequence

from voidtable.campaign.journal import Line, Throw
from voidtable.campaign.prompts import Answer, Choice, Order, Prompt, Question
from voidtable.campaign.registry import registry
from voidtable.campaign.store import Store
from voidtable.campaign.tape import Diverged, Paused, TablePlay, Tape
from voidtable.dice.formula import Draw
from voidtable.engine.entities import DISPLAY, GM, PLAYER, Seat
from voidtable.engine.events import with_gm
from voidtable.engine.fields import read_fields
from voidtable.engine.game import Game
from voidtable.engine.world import State, World
from voidtable.errors import Forbidden, Refused, Unknown

MAX_PROMPTS_A_SEAT = 50
START_AGAIN, DROP_IT = Choice("Start it again"), Choice("Drop it")


class Sitting(World):
    """The world of a running command, with the entry that it is making and the journal behind it."""

    def __init__(
        self, game: Game, state: State, seat: Seat, now: float, store: Store, campaign: str, draw: Draw
    ) -> None:
        super().__init__(game, state, seat, now=now)
        self.store, self.campaign, self.draw = store, campaign, draw
        self.lines: list[Line] = []
        self.throws: list[Throw] = []
        self.undoes: tuple[int, ...] = ()
        self.redoes: tuple[int, ...] = ()
        self.prompt = ""


def run(sitting: Sitting, order: Order, answers: Sequence[Answer] = ()) -> None:
    """Carry out an order with the answers so far. A pause leaves nothing in the sitting but a prompt."""
    action, seat = registry(sitting.game).command(order.command), sitting.get(Seat, order.seat)
    if seat.role is DISPLAY or (seat.role is PLAYER and action.role is GM):
        raise Forbidden(f"Only {'the GM' if action.role is GM else 'a player'} may use {action.name}.")
    if order.forced and seat.role is not GM:
        raise Forbidden("Only the GM may force a command.")
    state = sitting.draft().state
    draft = Sitting(sitting.game, state, seat, sitting.now, sitting.store, sitting.campaign, sitting.draw)
    draft.forced = order.forced
    tape = Tape(answers, sitting.draw)
    try:
        action.run(draft, TablePlay(draft, tape), **read_fields(action.run, order.fields, draft))
    except Paused as pause:
        _wait(sitting, order, pause.question, tape)
        return
    if tape.played < len(answers):
        raise Diverged
    for kind, id in draft.touched:
        if entity := draft.find(kind, id):
            sitting.put(entity)
        elif entity := sitting.find(kind, id):
            sitting.remove(entity)
    sitting.lines += [*tape.lines, *draft.lines]
    sitting.throws += [*tape.throws, *draft.throws]
    sitting.undoes, sitting.redoes, sitting.prompt = draft.undoes, draft.redoes, draft.prompt


def resume(sitting: Sitting, prompt: Prompt, answer: Answer) -> None:
    """Re-run a prompt's order from the top. If the table has moved on, the GM is asked what to do."""
    sitting.remove(prompt)
    try:
        run(sitting, prompt.order, (*prompt.tape, answer))
    except (Diverged, Refused, Unknown, Forbidden) as change:
        text = f"Play moved on while {prompt.order.command.replace('-', ' ')} was waiting. {change}".strip()
        question = Question(text, GM.value, prompt.question.about, choices=(START_AGAIN, DROP_IT))
        _wait(sitting, prompt.order, question, Tape((), sitting.draw), stale=True)


def _wait(sitting: Sitting, order: Order, question: Question, tape: Tape, stale: bool = False) -> None:
    if sum(prompt.order.seat == order.seat for prompt in sitting.all(Prompt)) >= MAX_PROMPTS_A_SEAT:
        raise Refused(f"{MAX_PROMPTS_A_SEAT} of your commands are waiting for answers; settle some first.")
    # The id differs at each step, so that a late answer cannot land on the next question.
    id = sitting.new_id(Prompt, f"{sitting.now}/{question.seat}/{len(tape.answers)}")
    lines = tuple(tape.lines[-20:])
    sitting.put(Prompt(order, tuple(tape.answers), question, lines, stale, id=id, name=question.text))
    sitting.prompt = id
    # Dice thrown before the pause count, so that nobody can undo a roll that they have glimpsed.
    sitting.throws += tape.throws
    waiting = f"Waiting for {sitting.get(Seat, question.seat).name}."
    sitting.lines.append(Line("waiting", waiting, with_gm(question.seat, order.seat), "quiet"))
