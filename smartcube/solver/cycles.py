"""How far pieces are from solved, told from their cycles, for thousands of states at once."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from smartcube.cube import Permutation
from smartcube.cube.pieces import PieceKind

Bytes = NDArray[np.uint8]
Floats = NDArray[np.float64]
Numbers = NDArray[np.intp]

Cycle = tuple[int, int]
"""A cycle's length, and how far a piece is twisted once it has been all the way round."""

# A digit for each length and twist: 6 × 2 for edges, 4 × 3 for corners.
_UNCOUNTED = 12
_DIGITS = np.array([1 << 4 * digit for digit in range(_UNCOUNTED)] + [0], np.int64)


class Distances(NamedTuple):
    """How far each of many states is from solved."""

    steps: Floats
    """The fewest commutators."""
    twisted: Floats
    """Pieces that are twisted in their own slots."""

    def at(self, states: Numbers) -> "Distances":
        return Distances(self.steps[states], self.twisted[states])


@dataclass(frozen=True, eq=False)
class Aspect:
    """A cube seen as the pieces of one kind, perhaps with no regard to their orientation.

    A *state* gives the *place* of each piece: its slot times `sides`, plus its orientation. Many
    states are an array with a row for each piece and a column for each state.
    """

    kind: PieceKind
    sides: int
    """How many orientations it tells apart: all of them, or just 1."""

    @cached_property
    def stickers(self) -> list[int]:
        """For each place, where the first sticker of a piece in that place is."""
        return [sticker for slot in self.kind.stickers for sticker in slot[: self.sides]]

    @cached_property
    def places(self) -> Bytes:
        """The other way round: the place of a piece whose first sticker is here."""
        places = np.zeros(54, np.uint8)
        for sticker, (slot, side) in self.kind.places.items():
            places[sticker] = slot * self.sides + side % self.sides
        return places

    @cached_property
    def solved(self) -> Bytes:
        return np.arange(0, len(self.stickers), self.sides, dtype=np.uint8)[:, None]

    def actions(self, images: Bytes) -> Bytes:
        """Where each permutation takes each place. A row is a place, a column a permutation."""
        return self.places[images.T[self.stickers]]

    def states(self, images: Bytes) -> Bytes:
        return self.actions(images)[:: self.sides]

    def distances(self, states: Bytes) -> Distances:
        types, type_of = np.unique(self._cycle_types(states), return_inverse=True)
        by_type = np.array([self._distance(code) for code in types.tolist()], float)
        return Distances(*by_type.T).at(type_of)

    def _cycle_types(self, states: Bytes) -> NDArray[np.int64]:
        """Counts the pieces in cycles of each length and twist, with a hex digit for each count.

        Pieces are followed only half as many steps as there are pieces. At most one cycle is
        longer than that, and it is whatever the others leave.
        """
        pieces, count = states.shape
        slots = states // self.sides
        turns = (states - slots * self.sides).ravel()
        following = (slots * np.intp(count) + np.arange(count)).ravel()
        start = at = np.arange(states.size)
        twist = np.zeros_like(turns)
        digit = np.full_like(turns, _UNCOUNTED)
        for length in range(pieces // 2):
            twist += turns.take(at)
            at = following.take(at)
            closed = twist - twist // self.sides * self.sides + length * self.sides
            np.minimum(digit, closed + (at != start) * np.uint8(_UNCOUNTED), out=digit)
        codes: NDArray[np.int64] = _DIGITS.take(digit).reshape(states.shape).sum(axis=0)
        return codes

    @cache  # noqa: B019 (there are only a few aspects, and they live as long as the program)
    def _distance(self, code: int) -> tuple[int, int]:
        cycles: list[Cycle] = []
        for digit in range(_UNCOUNTED):
            length, twist = digit // self.sides + 1, digit % self.sides
            cycles += [(length, twist)] * ((code >> 4 * digit & 15) // length)
        if rest := len(self.kind.slots) - sum(length for length, _ in cycles):
            cycles.append((rest, -sum(twist for _, twist in cycles) % self.sides))
        steps = fewest_steps(tuple(cycles), self.sides)
        twisted = sum(length == 1 and twist > 0 for length, twist in cycles)
        return steps, twisted


@cache
def fewest_steps(cycles: tuple[Cycle, ...], sides: int) -> int:
    """The fewest 3-cycles, twists and flips that solve an even permutation with these cycles.

    The cycles are split into blocks whose twists cancel, in the cheapest way. A block of n pieces
    in c cycles takes (n + c - 2) / 2 steps, rounded up, and never needs more than `sides` cycles.
    """
    if not cycles:
        return 0
    first, *others = cycles
    costs = []
    for size in range(sides if first[1] else 1):
        for partners in set(combinations(others, size)):
            block, rest = (first, *partners), list(others)
            if sum(twist for _, twist in block) % sides == 0:
                for cycle in partners:
                    rest.remove(cycle)
                steps = (sum(length + 1 for length, _ in block) - 1) // 2
                costs.append(steps + fewest_steps(tuple(rest), sides))
    return min(costs)


def images_of(permutations: Iterable[Permutation]) -> Bytes:
    """A row for each permutation, that says where it takes each sticker."""
    joined = b"".join([permutation.images(54) for permutation in permutations])
    return np.frombuffer(joined, np.uint8).reshape(-1, 54)
