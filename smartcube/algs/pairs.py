"""Commutators of pairs, which cycle three corners and three edges at once.

There is one for each of the 1,008 × 1,760 combinations. A rotation, a reflection or the inverse of
one is another, so a file holds only one of each such class.
"""

from __future__ import annotations

from functools import cache
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from smartcube.algs.cost import STORED, Hands, directed
from smartcube.cube import Permutation, conjugate
from smartcube.cube.alg import Alg, Commutator, Conjugate, Move, Moves, sequence
from smartcube.cube.frame import SYMMETRIES
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind

VERSION = 1
MOVES = tuple(Move(letter, amount) for letter in "URFDLBMES" for amount in (1, 2, 3))
"""A stored move is its index in these. `len(MOVES)` pads a row."""
LAYERS = {"slices": "URFDLBMES", "faces": "URFDLB", "five-faces": "URFDL"}
"""Each table's name, and what its commutators may turn."""
_EASY_MOVE = 1.09
"""What `easy` pays for a move of these commutators, on average."""


class Cycles:
    """Numbers the 3-cycles of one kind of piece. A cycle and its inverse differ in the last bit."""

    def __init__(self, kind: PieceKind) -> None:
        self._firsts = [piece[0] for piece in kind.stickers]
        self.stickers = np.array(
            [
                way
                for first, second, third in combinations(kind.stickers, 3)
                for a, b, c in product(first[:1], second, third)
                for way in ((a, b, c), (a, c, b))
            ]
        )
        """A row for each cycle, in which each sticker is sent to the next."""
        clockwise = np.arange(54)
        for piece in kind.stickers:
            clockwise[list(piece)] = np.roll(piece, -1)
        self._numbers = np.full((54, 54, 54), -1, np.int16)
        spelt = self.stickers.T
        for _ in range(kind.sides):
            spelt = clockwise[spelt]
            for start in range(3):
                self._numbers[tuple(np.roll(spelt, start, axis=0))] = range(len(self))

    def __len__(self) -> int:
        return len(self.stickers)

    def numbers(self, images: NDArray[np.uint8]) -> NDArray[np.intp]:
        """For each row of sticker images that moves three such pieces, its number or else -1."""
        rows = np.arange(len(images))
        a = np.take(self._firsts, (images[:, self._firsts] != self._firsts).argmax(axis=1))
        b = images[rows, a]
        c = images[rows, b]
        return np.where(images[rows, c] == a, self._numbers[a, b, c], -1).astype(np.intp)

    def carried_by(self, motion: Permutation) -> NDArray[np.intp]:
        """What each cycle becomes when its stickers are moved."""
        images = np.frombuffer(motion.images(54), np.uint8)
        return np.array(self._numbers[tuple(images[self.stickers.T])], np.intp)


numbered_cycles = cache(Cycles)


class Symmetries:
    """The rotations and reflections that keep to some layers, each plain and then inverted."""

    def __init__(self, layers: str) -> None:
        allowed = {move for move in MOVES if move.letter in layers}
        by_motion = {move.permutation: move for move in MOVES}
        renamings = {
            motion: {m: by_motion[conjugate(motion.inverse(), m.permutation)] for m in allowed}
            for motion in SYMMETRIES
        }
        motions = [each for each in SYMMETRIES if set(renamings[each].values()) == allowed]
        self.renamings = [renamings[motion] for motion in motions]
        """What each makes of a move. Symmetry number n has renaming n // 2."""
        self.corners, self.edges = (
            np.array(
                [carried ^ bit for carried in map(cycles.carried_by, motions) for bit in (0, 1)]
            )
            for cycles in map(numbered_cycles, (CORNERS, EDGES))
        )
        """By symmetry and by cycle, the cycle that it becomes."""

    def applied(self, number: int, setup: Moves, a: Moves, b: Moves) -> Alg:
        """What one of them makes of [setup: [a, b]]."""
        renaming, inverts = self.renamings[number // 2], number % 2
        first, *parts = (sequence(map(renaming.__getitem__, part)) for part in (setup, a, b))
        body = Commutator(*parts).inverse() if inverts else Commutator(*parts)
        return Conjugate(first, body) if setup else body


class StoredPairs(NamedTuple):
    """The arrays of a file, with a row for each class, in the order of their cycles' numbers."""

    corners: NDArray[np.uint16]
    edges: NDArray[np.uint16]
    setups: NDArray[np.uint8]
    a: NDArray[np.uint8]
    b: NDArray[np.uint8]
    lengths: NDArray[np.uint8]
    fast: NDArray[np.uint8]
    """The cost to `fast`, rounded, with a column for each renaming. Only five faces have any."""

    def parts(self, row: int) -> tuple[Moves, Moves, Moves]:
        setup, a, b = (
            tuple(MOVES[code] for code in part[row].tolist() if code < len(MOVES))
            for part in (self.setups, self.a, self.b)
        )
        return setup, a, b


def path_of(name: str) -> Path:
    return STORED / f"pairs-{name}.npz"


def load_pairs(name: str) -> StoredPairs:
    with np.load(path_of(name)) as arrays:
        assert arrays["version"] == VERSION, "the tables come with the program"
        return StoredPairs._make(arrays[field] for field in StoredPairs._fields)


class Pairs:
    """`pairs[corner, edge]` is the commutator for the two cycles with these numbers.

    `easy` and `fast` share the table that spares the back, and each has its own prices for it.
    """

    def __init__(self, hands: Hands, slices: bool) -> None:
        name = "five-faces" if hands != Hands.FEWEST else "slices" if slices else "faces"
        self._hands, self._symmetries = hands, Symmetries(LAYERS[name])
        self._stored = stored = load_pairs(name)
        corners, edges = self._symmetries.corners, self._symmetries.edges
        self._keys = stored.corners.astype(np.intp) * edges.shape[1] + stored.edges
        costs = np.zeros((corners.shape[1], edges.shape[1]), np.uint8)
        # Backwards, since a look-up takes the first symmetry that leads to a pair.
        for number in reversed(range(len(corners))):
            prices = stored.fast[:, number // 2] if hands == Hands.FAST else stored.lengths
            costs[corners[number, stored.corners], edges[number, stored.edges]] = prices
        self.costs = costs * np.float32(_EASY_MOVE if hands == Hands.EASY else 1)
        """By corner cycle and edge cycle."""

    def __getitem__(self, cycles: tuple[int, int]) -> Alg:
        corners, edges = self._symmetries.corners, self._symmetries.edges
        sources = (corners == cycles[0]).argmax(1) * edges.shape[1] + (edges == cycles[1]).argmax(1)
        rows = self._keys.searchsorted(sources)
        number = int((self._keys.take(rows, mode="clip") == sources).argmax())
        alg = self._symmetries.applied(number, *self._stored.parts(rows[number]))
        return directed(alg) if self._hands == Hands.FAST else alg
