"""Finds the `fewest` sheet: a shortest commutator for every case.

[A, B] is A B A' followed by B', so it moves few pieces when a conjugate of B is nearly B. The
search tries ever longer A, and after each length adds setup moves for as long as they help.
Rotating, mirroring or inverting a commutator keeps its length, so it works on one case of each
class, and only at the end picks for every case the version that hands like best.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from heapq import heapify, heappop, heappush
from itertools import count, product
from typing import NamedTuple

import numpy as np

from smartcube.algs.case import one_of_each_pair
from smartcube.algs.pairs import MOVES
from smartcube.algs.sheet import SheetRow, StoredSheet
from smartcube.cube import Permutation, conjugate
from smartcube.cube.alg import Move
from smartcube.cube.frame import SYMMETRIES
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind
from tools.sheets.found import CODES, Found, cancelled, motion_of, undone


class _Symmetry(NamedTuple):
    stickers: Permutation
    codes: bytes
    inverts: bool

    def of_effect(self, effect: Permutation) -> Permutation:
        return conjugate(self.stickers, effect.inverse() if self.inverts else effect)

    def of_found(self, found: Found) -> Found:
        moves, setup, a, b = (word.translate(self.codes) for word in found)
        return Found(undone(moves), setup, b, a) if self.inverts else Found(moves, setup, a, b)


class _Search:
    def __init__(self, kind: PieceKind, slices: bool) -> None:
        self.kind = kind
        self.codes = [code for code, move in enumerate(MOVES) if slices or 1 in move.depths]
        self.cases = {case.effect: case.stickers for case in one_of_each_pair(kind)}
        self.classes: dict[Permutation, tuple[Permutation, _Symmetry]] = {}
        """For each case, the one that stands for its class, and a symmetry that leads there."""
        self.shortest: dict[Permutation, list[Found]] = {}
        """For each class, all the shortest commutators so far. Each may cancel differently."""
        for effect in self.cases:
            if effect not in self.classes:
                self.shortest[effect] = []
                for there, back in _symmetries():
                    self.classes[there.of_effect(effect)] = effect, back

    def rows(self) -> list[SheetRow]:
        for length in count(1):
            sizes = {len(e.support) for e in self.shortest if self.is_short(e, 2 * length + 2)}
            if not sizes:
                break
            self.add([s for a, b in self.pairs(length, sizes) for s in self.shifts(a, b)])
        versions = defaultdict(list)
        for (effect, found), (symmetry, _) in product(self.shortest.items(), _symmetries()):
            if (image := symmetry.of_effect(effect)) in self.cases:
                versions[self.cases[image]].append(min(symmetry.of_found(f).rank for f in found))
        best = {case: min(ranks)[-1] for case, ranks in sorted(versions.items())}
        return [SheetRow(case, len(found.moves), str(found.alg)) for case, found in best.items()]

    def pairs(self, length: int, sizes: set[int]) -> Iterator[tuple[bytes, bytes]]:
        """Up to symmetry, every A of this length and B whose commutator moves so many stickers.

        It meets in the middle: A is Y' X, where [X: B] and [Y: B] differ on just those stickers.
        """
        is_wanted = np.isin(range(54), list(sizes))
        bases = (Move("U"), Move("U", 2), Move("E"), Move("E", 2))
        for b in (bytes([code]) for code in self.codes if MOVES[code] in bases):
            shorter = self.conjugates(b, length // 2)
            for rest, (xs, x_images) in self.conjugates(b, length - length // 2).items():
                for y, y_image in zip(*shorter.get(rest, ((), ())), strict=True):
                    for at in np.flatnonzero(is_wanted[(x_images != y_image).sum(axis=1)]):
                        if len(a := cancelled(undone(y) + xs[at])) == length:
                            yield a, b

    def shifts(self, a: bytes, b: bytes) -> Iterator[tuple[Permutation, Found]]:
        """[A, B] begun at each move of A. The setup that does so cancels, and so is free."""
        for at in range(len(a)):
            found = Found.of(undone(a[:at]), a, b)
            effect = motion_of(found.moves)
            if effect in self.classes and self.is_short(effect, len(found.moves)):
                yield effect, found

    def conjugates(self, b: bytes, depth: int) -> dict[bytes, tuple[list[bytes], np.ndarray]]:
        """Each X of this depth and what [X: B] does, grouped by its effect on the other pieces."""
        level = {b: motion_of(b)}
        for _ in range(depth):
            level = {
                bytes([code]) + word: conjugate(MOVES[code].permutation, effect)
                for word, effect in level.items()
                for code in self.codes
                if _may_precede(code, word)
            }
        words = [word[:-1] for word in level]
        images = np.array([list(effect.images(54)) for effect in level.values()], np.uint8)
        groups = defaultdict(list)
        for at, rest in enumerate(np.delete(images, list(self.kind.places), axis=1)):
            groups[rest.tobytes()].append(at)
        return {rest: ([words[at] for at in ats], images[ats]) for rest, ats in groups.items()}

    def add(self, new: list[tuple[Permutation, Found]]) -> None:
        """Take in these commutators and all that setups make of them, cheapest first."""
        queue = [self.queued(effect, found) for effect, found in new]
        heapify(queue)
        seen = set()
        while queue:
            length, _, found, effect = heappop(queue)
            if found.moves in seen or not self.is_short(effect, length):
                continue
            seen.add(found.moves)
            self.shortest[effect] = [f for f in self.shortest[effect] if len(f.moves) == length]
            self.shortest[effect].append(found)
            ends = MOVES[found.moves[0]].axis, MOVES[found.moves[-1]].axis
            for code in self.codes:
                moved = conjugate(MOVES[code].permutation, effect)
                if MOVES[code].axis in ends or self.is_short(moved, length + 2):
                    setup = cancelled(bytes([code]) + found.setup)
                    heappush(queue, self.queued(moved, Found.of(setup, found.a, found.b)))

    def queued(self, effect: Permutation, found: Found) -> tuple[int, int, Found, Permutation]:
        standard, symmetry = self.classes[effect]
        return len(found.moves), len(found.setup), symmetry.of_found(found), standard

    def is_short(self, effect: Permutation, length: int) -> bool:
        known = self.shortest[self.classes[effect][0]]
        return not known or length <= len(known[0].moves)


@cache
def _symmetries() -> list[tuple[_Symmetry, _Symmetry]]:
    """The 48 rotations and reflections, with and without inversion, each beside its undoing."""

    def symmetry(stickers: Permutation, inverts: bool) -> _Symmetry:
        codes = bytes(CODES[conjugate(stickers, move.permutation)] for move in MOVES)
        return _Symmetry(stickers, codes.ljust(256), inverts)

    return [
        (symmetry(stickers, inverts), symmetry(stickers.inverse(), inverts))
        for stickers in SYMMETRIES
        for inverts in (False, True)
    ]


def _may_precede(code: int, word: bytes) -> bool:
    """Moves on one axis commute: they come in one order only, and do nothing next to B."""
    same_axis = MOVES[code].axis == MOVES[word[0]].axis
    return not same_axis or (len(word) > 1 and code // 3 < word[0] // 3)


def sheet() -> StoredSheet:
    return StoredSheet(
        version=1,
        corners=_Search(CORNERS, slices=False).rows(),
        edges=_Search(EDGES, slices=True).rows(),
        edges_without_slices=_Search(EDGES, slices=False).rows(),
    )
