"""The commutators [A, B] that the search begins with, before any setup.

B is a single move. Each array of A here holds words of one length, without padding.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from smartcube.algs.cost import Hands, beats_of
from smartcube.algs.sheet import load_rows
from smartcube.cube import Commutator, Conjugate, conjugate, parse
from smartcube.cube.frame import SYMMETRIES
from smartcube.cube.pieces import PieceKind
from tools.sheets import words
from tools.sheets.words import AXES, IMAGES, Words

Images = NDArray[np.uint8]

_LONGEST = 7
_KEPT = 40_000
"""Of the A of each length and shape, only so many of the cheapest are tried and made longer."""


class Cores(NamedTuple):
    """A row for each commutator: its two parts, all its moves, and where it takes each sticker."""

    a: Words
    b: Words
    words: Words
    images: Images


def find(kind: PieceKind, slices: bool, prices: words.Prices) -> Cores:
    """Those that move only two or three pieces of this kind, each both ways round."""
    moves = np.array([words.CODES[move,] for move in words.moves_allowed(slices)], np.int16)
    every_a = chain(
        _grown(moves, prices, _then_move),
        _grown(moves, prices, _between_moves),
        _of_the_shortest(kind, slices),
    )
    found = [cores for a in every_a for cores in _with_any_b(a, moves, kind)]
    return Cores(*map(np.concatenate, zip(*found, strict=True)))


def _grown(
    moves: Words, prices: words.Prices, grow: Callable[[Words, Words], Words]
) -> Iterator[Words]:
    level = moves[:, None]
    yield level
    while level.shape[1] < _LONGEST:
        rows, added = np.nonzero(AXES[level[:, -1:]] != AXES[moves])
        level = grow(level[rows], moves[added, None])
        level = level[prices.of(level).min(axis=1).argsort(kind="stable")[:_KEPT]]
        yield level


def _then_move(level: Words, moves: Words) -> Words:
    """Any cheap sequence may be A."""
    return np.hstack([level, moves])


def _between_moves(level: Words, moves: Words) -> Words:
    """An insertion X Y X' so often makes a commutator that dearer ones are worth trying."""
    return np.hstack([moves, level, words.undone(moves)])


def _of_the_shortest(kind: PieceKind, slices: bool) -> Iterator[Words]:
    """The A of the `fewest` sheet, in every rotation and reflection. They reach every case."""
    known = set()
    for row in load_rows(Hands.FEWEST, slices, kind):
        alg = parse(row.notation)
        body = alg.body if isinstance(alg, Conjugate) else alg
        assert isinstance(body, Commutator)
        known.add(max(body.a.moves, body.b.moves, key=len))
    moves = {move.permutation: move for move in words.MOVES}
    by_length = defaultdict(set)
    for symmetry in SYMMETRIES:
        for a in known:
            beats = beats_of(moves[conjugate(symmetry, move.permutation)] for move in a)
            if all(beat in words.CODES for beat in beats):
                by_length[len(beats)].add(tuple(words.CODES[beat] for beat in beats))
    for length in sorted(by_length):
        yield np.array(sorted(by_length[length]), np.int16)


def _with_any_b(a: Words, moves: Words, kind: PieceKind) -> Iterator[Cores]:
    a_images = _images(a).T.copy()
    is_ours = np.isin(range(54), list(kind.places))
    for b in moves:
        differ = IMAGES[b].take(a_images) != a_images[IMAGES[b]]
        fits = np.isin(differ.sum(axis=0, dtype=np.uint8), (2 * kind.sides, 3 * kind.sides))
        fits &= ~differ[~is_ours].any(axis=0)
        # Moves at the ends of A that commute with B either cancel or are better seen as a setup.
        fits &= (AXES[a[:, [0, -1]]] != AXES[b]).all(axis=1)
        parts = a[fits], np.full((fits.sum(), 1), b)
        for first, second in (parts, parts[::-1]):
            whole = np.hstack([first, second, words.undone(first), words.undone(second)])
            yield Cores(
                words.padded(first), words.padded(second), words.padded(whole), _images(whole)
            )


def _images(spelt: Words) -> Images:
    images = IMAGES[spelt[:, 0]]
    for beats in spelt.T[1:]:
        images = IMAGES[beats[:, None], images]
    return images
