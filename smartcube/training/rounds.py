"""The order of a drill: new cases in groups of like ones, and then round after round."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from smartcube.algs.case import Case
from smartcube.algs.sheet import Sheet
from smartcube.cube.alg import spell, undo

GROUP_SIZE = 4
_BEFORE_A_MISS = 3
"""Other cases, before one that was missed comes again."""


class Prompt(NamedTuple):
    case: Case
    is_shown: bool = False
    """With its algorithm."""


class Rounds:
    """A round has each case once. There is always another."""

    def __init__(self, cases: Sequence[Case], groups: Sequence[Sequence[Case]], seed: int) -> None:
        """The first round teaches the `groups`, and then has the other cases in their order."""
        self.number, self._random = 1, Random(seed)
        self._new = {case for group in groups for case in group}
        self._cases = list(dict.fromkeys([*cases, *(case for group in groups for case in group)]))
        self._queue: deque[Prompt] = deque()
        for group in groups:
            self._queue += (Prompt(case, is_shown=True) for case in group)
            self._queue += self._shuffled(group)
        self._queue += (Prompt(case) for case in self._cases if case not in self._new)

    @property
    def left(self) -> int:
        """In this round."""
        return len(self._queue)

    @property
    def coming(self) -> Prompt:
        return self._queue[0]

    def take(self) -> None:
        self._queue.popleft()

    def end(self, prompt: Prompt, was_missed: bool) -> None:
        """A miss comes again soon, after another look at the algorithm if it is new."""
        if not self._queue:
            self.number += 1
            self._queue += self._shuffled(self._cases)
            if self.coming.case == prompt.case:
                self._queue.rotate(-1)
        if was_missed and not prompt.is_shown:
            self._queue.insert(_BEFORE_A_MISS, prompt)
            if prompt.case in self._new:
                self._queue.appendleft(Prompt(prompt.case, is_shown=True))

    def _shuffled(self, cases: Sequence[Case]) -> list[Prompt]:
        return list(map(Prompt, self._random.sample(cases, len(cases))))


def like_groups(cases: Iterable[Case], sheet: Sheet) -> list[list[Case]]:
    """Each begins with the shortest algorithm that is left, and has those most like it."""
    moves = {case: sheet[case].alg.moves for case in cases}
    # An inverse stands beside its case, so that no group parts them.
    left = sorted(
        moves, key=lambda it: (len(moves[it]), min(spell(moves[it]), spell(undo(moves[it]))))
    )
    phrases, groups = {case: _phrases(case, sheet) for case in left}, []
    while left:
        groups.append(_group_of_first(left, phrases))
        left = [case for case in left if case not in groups[-1]]
    return groups


def with_its_like(case: Case, others: Iterable[Case], sheet: Sheet) -> list[Case]:
    """A group that begins with this case."""
    phrases = {it: _phrases(it, sheet) for it in (case, *others)}
    return _group_of_first(list(phrases), phrases)


def _group_of_first(cases: Sequence[Case], phrases: Mapping[Case, set[str]]) -> list[Case]:
    first = phrases[cases[0]]
    return sorted(cases, key=lambda it: -_likeness(first, phrases[it]))[:GROUP_SIZE]


def _phrases(case: Case, sheet: Sheet) -> set[str]:
    """Each two moves in a row, the same forwards and undone, so an inverse is the most alike."""
    pairs = pairwise(sheet[case].alg.moves)
    return {min(f"{a} {b}", f"{b.inverse()} {a.inverse()}") for a, b in pairs}


def _likeness(one: set[str], other: set[str]) -> float:
    return len(one & other) / len(one | other)
