"""Writes the tables of pairs afresh: `python -m tools.sheets.pairs [NAME…]`.

The search begins with the commutators whose parts overlap in just one corner and one edge, so that
every step has that one reason. Then it adds setup moves, shortest first, until each class has one.
"""

import sys
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush

import numpy as np

from smartcube.algs.cost import Hands, beats_of, weights_for
from smartcube.algs.pairs import (
    LAYERS,
    MOVES,
    VERSION,
    StoredPairs,
    Symmetries,
    numbered_cycles,
    path_of,
)
from smartcube.cube.geometry import CENTRES
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.solver.cycles import Bytes, images_of
from tools.sheets import words
from tools.sheets.found import Found, cancelled, motion_of, undone

_LONGEST_PARTS = 7
"""Moves in A and B together."""
_CYCLES = numbered_cycles(CORNERS), numbered_cycles(EDGES)

Pair = tuple[int, int]
"""The numbers of a corner cycle and of an edge cycle."""


def build(layers: str) -> StoredPairs:
    search = _Search(layers)
    search.add_cores()
    pairs, found = zip(*sorted(search.shortest()), strict=True)
    corners, edges = np.array(pairs, np.uint16).T
    moves, setups, a, b = zip(*found, strict=True)
    lengths = np.array(list(map(len, moves)), np.uint8)
    fast = np.empty((len(moves), 0), np.uint8) if "B" in layers else _fast(moves, search.symmetries)
    return StoredPairs(corners, edges, _padded(setups), _padded(a), _padded(b), lengths, fast)


class _Search:
    """It holds whichever pair of a class it comes to first, since a setup does alike for all."""

    def __init__(self, layers: str) -> None:
        self.symmetries = Symmetries(layers)
        self._moves = [bytes([code]) for code, move in enumerate(MOVES) if move.letter in layers]
        self._set_up = {
            move: [cycles.carried_by(motion_of(undone(move))).tolist() for cycles in _CYCLES]
            for move in self._moves
        }
        """What a setup move makes of each corner cycle, and of each edge cycle."""
        least = np.full([len(cycles) for cycles in _CYCLES], sys.maxsize)
        for corners, edges in zip(self.symmetries.corners, self.symmetries.edges, strict=True):
            np.minimum(least, corners[:, None] * len(edges) + edges, out=least)
        self._classes: list[list[int]] = least.tolist()
        self._ranks: dict[int, tuple[int, int]] = {}
        """For each class, the fewest moves so far, and the fewest written with those."""
        self._queue: list[tuple[tuple[int, int], Found, Pair]] = []

    def add_cores(self) -> None:
        """Each is also begun at each of its moves. The setup that does so cancels, and is free."""
        for pair, a, b in self._cores():
            for setup in (undone(a + b), b + a):
                moved = pair
                for at in reversed(range(len(setup))):
                    self._add(moved, Found.of(cancelled(setup[at + 1 :]), a, b))
                    moved = self._moved(moved, setup[at : at + 1])

    def shortest(self) -> Iterator[tuple[Pair, Found]]:
        done = set()
        while self._queue:
            rank, found, pair = heappop(self._queue)
            if rank[0] > self._ranks[self._class(pair)][0]:
                continue
            if self._class(pair) not in done:
                done.add(self._class(pair))
                yield pair, found
            ends = MOVES[found.moves[0]].axis, MOVES[found.moves[-1]].axis
            for move in self._moves:
                moved = self._moved(pair, move)
                hoped = rank[0] + 2 - ends.count(MOVES[move[0]].axis), rank[1] + 1
                if self._is_better(moved, hoped):
                    self._add(moved, Found.of(cancelled(move + found.setup), found.a, found.b))

    def _cores(self) -> Iterator[tuple[Pair, bytes, bytes]]:
        """A is up to four moves, or X Y X' with two in X. B is on one axis, or is X Y X'."""
        ones = self._moves
        twos = _joined(ones, ones)
        threes = _joined(twos, ones)
        every_a = [*ones, *twos, *threes, *_joined(threes, ones), *_insertions(twos, ones)]
        on_one_axis = [word for word in twos if MOVES[word[0]].axis == MOVES[word[1]].axis]
        a_images, a_lengths = images_of(map(motion_of, every_a)), np.array(list(map(len, every_a)))
        is_moved = a_images != np.arange(54)
        for b in self._unlike([*ones, *on_one_axis, *_insertions(ones, ones)]):
            fits = a_lengths + len(b) <= _LONGEST_PARTS
            for kind in (CORNERS, EDGES):
                fits &= is_moved[:, kind.moved_by(motion_of(b))].sum(axis=1) == 1
            parts = [every_a[at] for at in np.flatnonzero(fits)]
            effects = images_of(motion_of(a + b + undone(b + a)) for a in parts)
            corners, edges = (cycles.numbers(effects).tolist() for cycles in _CYCLES)
            for a, effect, corner, edge in zip(parts, effects, corners, edges, strict=True):
                if min(corner, edge) >= 0 and all(effect[at] == at for at in CENTRES.values()):
                    yield (corner, edge), a, b

    def _unlike(self, spelt: Iterable[bytes]) -> Iterable[bytes]:
        """One of each that symmetry makes alike."""
        seen = set()
        for word in spelt:
            if word not in seen:
                yield word
                for renaming in self.symmetries.renamings:
                    seen.add(bytes(MOVES.index(renaming[MOVES[code]]) for code in word))

    def _add(self, pair: Pair, found: Found) -> None:
        rank = len(found.moves), len(found.setup + found.a + found.b)
        if self._is_better(pair, rank):
            self._ranks[self._class(pair)] = rank
            heappush(self._queue, (rank, found, pair))

    def _is_better(self, pair: Pair, rank: tuple[int, int]) -> bool:
        known = self._ranks.get(self._class(pair))
        return known is None or rank < known

    def _class(self, pair: Pair) -> int:
        return self._classes[pair[0]][pair[1]]

    def _moved(self, pair: Pair, move: bytes) -> Pair:
        corners, edges = self._set_up[move]
        return corners[pair[0]], edges[pair[1]]


def _joined(firsts: Iterable[bytes], moves: Sequence[bytes]) -> list[bytes]:
    """Moves on one axis commute, and so come in one order only."""
    return [
        word + move
        for word in firsts
        for move in moves
        if MOVES[word[-1]].axis != MOVES[move[0]].axis or word[-1] // 3 < move[0] // 3
    ]


def _insertions(xs: Iterable[bytes], ys: Sequence[bytes]) -> list[bytes]:
    return [x + y + undone(x) for x in xs for y in ys if MOVES[x[-1]].axis != MOVES[y[0]].axis]


def _padded(spelt: Sequence[bytes]) -> Bytes:
    width = max(map(len, spelt))
    joined = b"".join(word.ljust(width, bytes([len(MOVES)])) for word in spelt)
    return np.asfortranarray(np.frombuffer(joined, np.uint8).reshape(-1, width))


def _fast(spelt: Iterable[bytes], symmetries: Symmetries) -> Bytes:
    prices = words.Prices(weights_for(Hands.FAST), [(0, 0)])
    beats = np.array([words.word_of(MOVES[code] for code in word) for word in spelt])
    columns = []
    for renaming in symmetries.renamings:
        renamed = np.zeros(len(words.BEATS), np.int16)
        for code in np.unique(beats)[1:]:
            renamed[code] = words.CODES[beats_of(renaming[move] for move in words.BEATS[code])[0]]
        columns.append(prices.of(renamed[beats]))
    return np.hstack(columns).round().astype(np.uint8)


if __name__ == "__main__":
    for name in sys.argv[1:] or LAYERS:
        np.savez_compressed(path_of(name), version=VERSION, **build(LAYERS[name])._asdict())
