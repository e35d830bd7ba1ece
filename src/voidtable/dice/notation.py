"""Reads dice formulas as people type them. Whatever is not understood is refused, never skipped."""

import re
from functools import lru_cache

from voidtable.dice.formula import Exploding, Formula, Node, Number, Operation, Pool
from voidtable.errors import Invalid

MAX_LENGTH = 500
MAX_DICE = 2_000
MAX_SIDES = 1_000_000
MAX_NESTING = 20
MAX_TOTAL = 10**15

_OPEN_WORDS = ("r", "roll", "pr", "publicroll")
_SECRET_WORDS = ("gmroll", "gmr", "gr", "blindroll", "broll", "br", "selfroll", "sr")
_SIGNS = {"+": "+", "-": "-", "−": "-", "–": "-", "*": "×", "x": "×", "X": "×", "×": "×", "/": "/", "÷": "/"}

_COMMAND_WORD = re.compile(r"\s*/([a-zA-Z]+)")
_OPERAND = re.compile(
    r"\s*(?:([0-9]*)[dD]([0-9]+|%)?(?:(!)|([kKdD][hHlL]|[kKdD](?=[0-9]))([0-9]*))?|([0-9]+)|([-−–+(]))"
)
# After a space, an x that starts a word ("xenomorph") starts a comment.
_SIGN = re.compile(r"\s*([-−–+*×/÷])|\s*([xX])(?=[dD][0-9%]|[^a-zA-Z]|$)")
_ADDS_THEN_TIMES = re.compile(r"(?:\s*[-−–+]\s*[0-9]+)+(?=\s*(?:[*×]|[xX]\s*[0-9(]))")
_ADD = re.compile(r"([-−–+])\s*([0-9]+)")
_LABEL = re.compile(r"\s*\[(?!\s*[-−–+])[^\]]*\]")
_CLOSE = re.compile(r"\s*\)")
_UNIT = re.compile(r"[kKmM]?[cC][rR]\b")
_DIVISOR = re.compile(r"\s*\(\s*([0-9]{0,4}\.?[0-9]{1,4})\s*\)")
_COMPARISON = re.compile(r"\s*(<=|>=|<|>|≤|≥)\s*(-?[0-9]{1,15})")
_NOT_PROSE = re.compile(
    r"^\s*(?:[^\w\s]|\d|(?:[a-z]{1,2}\d+|k[hl]?|d[hl]?|adv|dis|(?:dis)?advantage)\b)"
    r"|\b\d*d(?:\d+|%)|\b\d+d(?:\b|x)|[-−–+*×/÷<>=≤≥]\s*\d|\bx\s*\d|\[\s*[-−–+]"
    r"|\b(?:plus|minus|times|keep|drop)\s+(?:\d|high|low)",
    re.IGNORECASE,
)


@lru_cache(maxsize=2048)
def parse(text: str) -> Formula:
    """Read a formula such as `4d6kh3`, `D20+4 stealth` or `6dx5(2)`."""
    if len(text) > MAX_LENGTH:
        raise Invalid(f"A formula may be {MAX_LENGTH} characters long; this one is {len(text):,}.")
    return _Reader(text).formula()


class _Reader:
    __slots__ = ("at", "depth", "dice", "explodes", "labels", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = self.depth = self.dice = 0
        self.explodes = False
        self.labels: list[str] = []

    def formula(self) -> Formula:
        secret = "/" in self.text and self.command_word()
        formula = Formula(self.sum())
        formula.secret, formula.explodes = secret, self.explodes
        if self.at < len(self.text) or self.labels:
            self.suffixes(formula)
        return formula

    def command_word(self) -> bool:
        if not (word := _COMMAND_WORD.match(self.text)):
            return False
        if word[1].lower() not in _OPEN_WORDS + _SECRET_WORDS:
            raise self.problem("use /roll or /gmroll")
        self.at = word.end()
        return word[1].lower() in _SECRET_WORDS

    def sum(self) -> Node:
        left, joint, product = None, "", self.operand()
        while found := _SIGN.match(self.text, self.at):
            self.at, sign = found.end(), _SIGNS[found[1] or found[2]]
            if sign in "+-":
                left = product if left is None else self.join(left, joint, product)
                joint, product = sign, self.operand()
            else:
                product = self.join(product, sign, self.operand())
        return product if left is None else self.join(left, joint, product)

    def join(self, left: Node, sign: str, right: Node) -> Node:
        if sign == "/" and right.low <= 0 <= right.high:
            raise self.problem("this could divide by zero", self.at - 1)
        node = Operation(left, sign, right)
        if node.high > MAX_TOTAL or node.low < -MAX_TOTAL:
            raise self.problem(f"totals stop at {MAX_TOTAL:,}", self.at - 1)
        return node

    def operand(self) -> Node:
        if not (found := _OPERAND.match(self.text, self.at)):
            raise self.problem("expected dice or a number")
        start, self.at = self.at, found.end()
        count, sides, bang, keep, kept, number, opener = found.groups()
        if opener:
            node = self.nested(opener, start)
        elif number:
            node = Number(int(number))
            if node.high > MAX_TOTAL:
                raise self.problem(f"numbers stop at {MAX_TOTAL:,}", start)
        else:
            node = self.pool(int(count or 1), sides, bool(bang), keep, kept, start)
            if not sides:
                node = self.with_adds(node)
        while "[" in self.text and (label := self.take(_LABEL)):
            self.labels.append(label[0].strip())
        return node

    def nested(self, opener: str, start: int) -> Node:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise self.problem(f"brackets and signs may nest {MAX_NESTING} deep", start)
        if opener == "(":
            node = self.sum()
            if not self.take(_CLOSE):
                raise self.problem("expected a closing bracket")
            node.text = f"({node.text})"
        elif opener == "+":
            node = self.operand()
        else:
            node = Operation(Number(0), "-", self.operand())
            node.text = node.text[1:]
        self.depth -= 1
        return node

    def pool(
        self, count: int, typed: str | None, bang: bool, keep: str | None, kept: str, start: int
    ) -> Node:
        sides = 100 if typed in ("%", "00") else int(typed or 6)
        self.dice += count
        if not count or self.dice > MAX_DICE:
            raise self.problem(f"a formula rolls 1 to {MAX_DICE:,} dice", start)
        if not 1 + bang <= sides <= MAX_SIDES:
            raise self.problem(f"this die needs {1 + bang} to {MAX_SIDES:,} sides", start)
        if bang:
            self.explodes = True
            return Exploding(count, sides)
        if not keep:
            return Pool(count, sides, count)
        keep, number = keep.lower(), int(kept or 1)
        staying = number if keep[0] == "k" else count - number
        if not 1 <= staying <= count:
            raise self.problem(f"that keeps {staying} of {count} dice", start)
        return Pool(count, sides, staying, keep not in ("kl", "dh"))

    def with_adds(self, node: Node) -> Node:
        """With a bare `d`, a multiplier takes the dice and their adds together: `2d-1x3`."""
        if adds := self.take(_ADDS_THEN_TIMES):
            for sign, number in _ADD.findall(adds[0]):
                node = self.join(node, _SIGNS[sign], Number(int(number)))
            node.text = f"({node.text})"
        return node

    def suffixes(self, formula: Formula) -> None:
        if unit := self.take(_UNIT):
            formula.unit = unit[0].lower()
            formula.text += formula.unit
        if divisor := self.take(_DIVISOR):
            formula.divisor = float(divisor[1])
            formula.text += f"({formula.divisor:g})"
            if not formula.divisor:
                raise self.problem("an armour divisor is more than 0", divisor.start())
        if comparison := self.take(_COMPARISON):
            formula.comparison = {"≤": "<=", "≥": ">="}.get(comparison[1], comparison[1])
            formula.target = int(comparison[2])
            formula.text += f"{formula.comparison}{formula.target}"
        formula.comment = " ".join([*self.labels, *self.comment().split()])

    def comment(self) -> str:
        prose, _, remark = self.text[self.at :].partition("#")
        if prose and not prose[0].isspace() and not (prose[0] == "[" or self.text[self.at - 1] in ")]"):
            raise self.problem("this is not dice notation")
        if suspect := _NOT_PROSE.search(_LABEL.sub(lambda label: " " * len(label[0]), prose)):
            raise self.problem(
                "not understood; if it is a comment, put # before it", self.at + suspect.start()
            )
        return f"{prose} {remark}"

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def problem(self, cause: str, at: int | None = None) -> Invalid:
        rest = self.text[self.at if at is None else at :].lstrip()
        place = f"character {len(self.text) - len(rest) + 1} ({rest[:12]!r})" if rest else "the end"
        return Invalid(f"Cannot read {self.text[:60]!r} at {place}: {cause}.")
