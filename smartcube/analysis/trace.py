"""Every state that a cube went through."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import accumulate

from smartcube.cube import Cube, Frame, Permutation
from smartcube.cube.alg import FACE_TURNS, QUARTER_TURNS
from smartcube.cube.pattern import Pattern, looks_of
from smartcube.cube.permutation import MAX_POINTS
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.cube.reported import Joined, join, renamed


def table_of(state: Permutation) -> bytes:
    """For `bytes.translate`, which follows a few stickers faster than a product moves them all."""
    return state.images(MAX_POINTS)


TURNS = {name: move.permutation for name, move in QUARTER_TURNS.items()}
_TABLES = {str(move): table_of(move.permutation) for move in FACE_TURNS}
_SOLVED = bytes(range(54))
_KIND_MASKS = [Pattern.solved(" ".join(kind.slots)).mask for kind in (CORNERS, EDGES)]


class Trace:
    """A *position* counts the turns made so far, so there is one more of them than of turns."""

    def __init__(
        self, start: Cube, turns: Sequence[str], times: Sequence[int] | None = None
    ) -> None:
        self.start, self.turns, self.times = start, turns, times
        tables = map(_TABLES.__getitem__, turns)
        self.places = list(accumulate(tables, bytes.translate, initial=start.stickers.images(54)))
        """At each position, where the 54 stickers are. Bare bytes keep a bulk analysis quick."""

    @cached_property
    def looks(self) -> list[int]:
        return looks_of(self.places)

    @cached_property
    def tables(self) -> list[bytes]:
        return list(map(table_of, self.states))

    @cached_property
    def states(self) -> list[Permutation]:
        turns = map(TURNS.__getitem__, self.turns)
        return list(accumulate(turns, Permutation.__mul__, initial=self.start.stickers))

    def seen_from(self, frame: Frame) -> Trace:
        """The same solve, with the faces renamed as a person in `frame` names them."""
        return Trace(self.start.seen_from(frame), renamed(self.turns, frame), self.times)

    @property
    def is_solved(self) -> bool:
        return self.places[-1] == _SOLVED

    def cube(self, at: int) -> Cube:
        return Cube(Permutation(self.places[at]))

    def moves_one_kind_alone(self, end: int) -> bool:
        """Whether any turns before `end` move only edges or only corners, as a commutator does."""
        looks = set(self.looks[: end + 1])
        return any(len({look & mask for look in looks}) < len(looks) for mask in _KIND_MASKS)

    def joined(self, begin: int, end: int) -> list[Joined]:
        return join(self.turns[begin:end], self.times and self.times[begin:end])

    def names(self, begin: int, end: int) -> tuple[str, ...]:
        if end - begin < 2:
            return tuple(self.turns[begin:end])
        return tuple([move.name for move in self.joined(begin, end)])

    def timed(self, begin: int, end: int, started_ms: int | None) -> tuple[int | None, int | None]:
        """A step's recognition and execution, given when the second began, if it ever did."""
        if not self.times:
            return None, None
        if begin == end:
            return 0, 0
        before, after = self.times[max(begin - 1, 0)], self.times[end - 1]
        if begin == 0:
            return 0, after - before
        started_ms = after if started_ms is None else started_ms
        return started_ms - before, after - started_ms


def scrambled(text: str) -> Cube:
    """The cube after a scramble, or in a state. Plain face turns skip the parser, for speed."""
    words = text.split()
    if not _TABLES.keys() >= set(words):
        return Cube.read(text)
    return Cube(Permutation(reduce(bytes.translate, map(_TABLES.__getitem__, words), _SOLVED)))
