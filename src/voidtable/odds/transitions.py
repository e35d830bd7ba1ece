"""A chain's transition tables, filled by running its rules the first time that each entry is needed."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voidtable.odds.chain import Chain, Read, Step, When
from voidtable.odds.exact import outcomes

Ids = NDArray[np.int32]
Weights = NDArray[np.float64]
UNKNOWN = -1


class Numbering:
    """Gives each distinct value the next whole number."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self._ids: dict[Hashable, int] = {}

    def __call__(self, value: Hashable) -> int:
        id = self._ids.setdefault(value, len(self.values))
        if id == len(self.values):
            self.values.append(value)
        return id


class Growing:
    """An array that is cheap to add to."""

    def __init__(self, kind: type[np.generic]) -> None:
        self.array: NDArray[Any] = np.empty(16, kind)
        self.size = 0

    def extend(self, values: Sequence[object]) -> None:
        start, self.size = self.size, self.size + len(values)
        if self.size > len(self.array):
            self.array = np.concatenate((self.array, np.empty(self.size, self.array.dtype)))
        self.array[start : self.size] = values


class Part:
    """What one `Read` sees of each value of its slot."""

    def __init__(self, slot: Numbering, part: Callable[[Any], Hashable]) -> None:
        self.slot, self.part = slot, part
        self.seen, self._ids = Numbering(), Growing(np.int32)

    def ids(self, column: Ids) -> Ids:
        if fresh := self.slot.values[self._ids.size :]:
            self._ids.extend([self.seen(self.part(value)) for value in fresh])
        return self._ids.array.take(column)


class Pairs:
    """Numbers the combinations of an earlier combination and one more part, as they turn up."""

    def __init__(self) -> None:
        self.values: list[tuple[Any, ...]] = []
        self._table = np.full((0, 0), UNKNOWN, np.int32)

    def ids(self, lefts: list[tuple[Any, ...]], left: Ids | int, rights: list[Any], right: Ids) -> Ids:
        height, width = self._table.shape
        if len(lefts) > height or len(rights) > width:
            shape = (max(height, _room(len(lefts))), max(width, _room(len(rights))))
            old, self._table = self._table, np.full(shape, UNKNOWN, np.int32)
            self._table[:height, :width], width = old, shape[1]
        cells = left * width + right
        ids = self._table.take(cells)
        if ids.min() == UNKNOWN:
            missing = sorted(set(cells[ids == UNKNOWN].tolist()))
            self._table.put(missing, range(len(self.values), len(self.values) + len(missing)))
            self.values += [(*lefts[cell // width], rights[cell % width]) for cell in missing]
            ids = self._table.take(cells)
        return ids


def _room(count: int) -> int:
    return 1 << (count - 1).bit_length()


class Situations:
    """Numbers everything that some reads have been seen to find together."""

    def __init__(self, parts: list[tuple[int, Part]]) -> None:
        self._reads = [(slot, part, Pairs()) for slot, part in parts]
        self.values = self._reads[-1][2].values if parts else [()]

    def ids(self, cells: Ids) -> Ids:
        found: Ids | None = None
        values: list[tuple[Any, ...]] = [()]
        for slot, part, pairs in self._reads:
            seen = part.ids(cells[slot])
            found = pairs.ids(values, 0 if found is None else found, part.seen.values, seen)
            values = pairs.values
        return np.zeros(cells.shape[1], np.int32) if found is None else found

    def __len__(self) -> int:
        return sum(len(pairs.values) for *_, pairs in self._reads)


class Branches:
    """Every outcome of a step in each of its situations, likeliest first, laid end to end."""

    def __init__(self, step: Step, slots: list[Numbering]) -> None:
        self.rule = step.rule
        self.first, self.count = Growing(np.intp), Growing(np.intp)
        self.chance, self.cumulative = Growing(np.float64), Growing(np.float64)
        self.written = [(slot, slots[slot], Growing(np.int32)) for slot in step.writes]

    @property
    def certain(self) -> bool:
        return self.chance.size == self.first.size

    def fill(self, situations: list[tuple[Any, ...]]) -> None:
        firsts, counts, running, results = [], [], [], []
        chances: list[float] = []
        for seen in situations[self.first.size :]:
            odds, so_far = self._odds(seen), 0.0
            firsts.append(self.chance.size + len(chances))
            counts.append(len(odds))
            for result, chance in odds:
                results.append(result)
                chances.append(chance)
                running.append(so_far := so_far + chance)
            running[-1] = 1.0
        if firsts:
            self.first.extend(firsts)
            self.count.extend(counts)
            self.chance.extend(chances)
            self.cumulative.extend(running)
            for at, (_, number, ids) in enumerate(self.written):
                ids.extend([number(result[at]) for result in results])

    def _odds(self, seen: tuple[Any, ...]) -> list[tuple[tuple[Hashable, ...], float]]:
        found = outcomes(lambda play: self.rule(play, *seen))
        return sorted(
            ((result, float(chance)) for result, chance in found.items()), key=lambda each: -each[1]
        )

    def write(self, cells: Ids, branches: NDArray[np.intp]) -> None:
        for slot, _, ids in self.written:
            cells[slot] = ids.array.take(branches)


class Transitions:
    """The tables of one chain. `cells` are states as numbers: a row for each slot, a column for each state."""

    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        self.slots = [Numbering() for _ in chain.start]
        for number, value in zip(self.slots, chain.start, strict=True):
            number(value)
        self._parts: dict[Read, Part] = {}
        self._situations: dict[tuple[Read, ...], Situations] = {}
        self._steps: dict[Step, tuple[Situations, Branches]] = {}
        self._tests: dict[When, tuple[Situations, Growing]] = {}

    def start(self, count: int) -> Ids:
        return np.zeros((len(self.slots), count), np.int32)

    def situations(self, reads: Sequence[Read]) -> Situations:
        if (key := tuple(reads)) not in self._situations:
            for read in reads:
                if read not in self._parts:
                    self._parts[read] = Part(self.slots[read.slot], read.part)
            self._situations[key] = Situations([(read.slot, self._parts[read]) for read in reads])
        return self._situations[key]

    def branches(self, step: Step, cells: Ids) -> tuple[Branches, Ids]:
        """The step's table, and each state's place in it."""
        if step not in self._steps:
            # Its own numbering, so that it runs its rule only in situations that it really meets.
            self.situations(step.reads)
            own = Situations([(read.slot, self._parts[read]) for read in step.reads])
            self._steps[step] = own, Branches(step, self.slots)
        situations, branches = self._steps[step]
        ids = situations.ids(cells)
        branches.fill(situations.values)
        return branches, ids

    def holds(self, when: When, cells: Ids) -> NDArray[np.bool_]:
        if when not in self._tests:
            self._tests[when] = self.situations(when.reads), Growing(np.bool_)
        situations, answers = self._tests[when]
        ids = situations.ids(cells)
        if fresh := situations.values[answers.size :]:
            answers.extend([bool(when.test(*seen)) for seen in fresh])
        return answers.array.take(ids)

    def __len__(self) -> int:
        """The entries held, as a measure of memory."""
        steps = sum(len(seen) + branches.chance.size // 4 for seen, branches in self._steps.values())
        return steps + sum(map(len, self._situations.values()))
