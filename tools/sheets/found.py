"""A commutator as the searches for the shortest ones hold it, in bytes that index `MOVES`."""

from __future__ import annotations

from typing import NamedTuple

from smartcube.algs.pairs import MOVES
from smartcube.cube import Permutation
from smartcube.cube.alg import Alg, Commutator, Conjugate, cancel, motion, sequence

# How much a hand minds turning each layer. A half turn costs one more.
_EFFORT = {"R": 2, "U": 2, "D": 3, "M": 3, "F": 4, "L": 4, "E": 5, "S": 8, "B": 8}

CODES = {move.permutation: code for code, move in enumerate(MOVES)}
_EFFORTS = bytes(_EFFORT[move.letter] + (move.amount == 2) for move in MOVES).ljust(256)
_INVERSES = bytes(MOVES.index(move.inverse()) for move in MOVES).ljust(256)


class Found(NamedTuple):
    """[setup: [a, b]], and its moves once cancelled."""

    moves: bytes
    setup: bytes
    a: bytes
    b: bytes

    @staticmethod
    def of(setup: bytes, a: bytes, b: bytes) -> Found:
        return Found(cancelled(setup + a + b + undone(b + a) + undone(setup)), setup, a, b)

    @property
    def rank(self) -> tuple[int, int, Found]:
        """Shortest first, then easiest. A setup takes some thought even where it cancels."""
        return len(self.moves), sum(self.moves.translate(_EFFORTS)) + len(self.setup), self

    @property
    def alg(self) -> Alg:
        setup, a, b = (sequence(MOVES[code] for code in word) for word in self[1:])
        return Conjugate(setup, Commutator(a, b)) if self.setup else Commutator(a, b)


def motion_of(word: bytes) -> Permutation:
    return motion(MOVES[code] for code in word)


def undone(word: bytes) -> bytes:
    return word[::-1].translate(_INVERSES)


def cancelled(word: bytes) -> bytes:
    return bytes(CODES[move.permutation] for move in cancel(MOVES[code] for code in word))
