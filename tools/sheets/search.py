"""Finds the commutators that cost hands least, for every case at once.

It begins with the cores, and adds setup moves one at a time for as long as they help. A setup may
turn a wrist, so each case keeps its cheapest few for each position that the wrists may start in.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from smartcube.algs.case import one_of_each_pair
from smartcube.cube import Permutation, conjugate
from smartcube.cube.alg import Alg, Commutator, Conjugate, Move, cancel, sequence
from smartcube.cube.pieces import PieceKind
from tools.sheets import cores, words
from tools.sheets.words import Costs, Numbers, Words

_STARTS = ((0, 0), (1, 0), (3, 0), (2, 0), (0, 1), (0, 3))
_MAX_SETUP = 6


class Candidates(NamedTuple):
    """A row for each commutator."""

    cases: Numbers
    words: Words
    costs: Costs
    cores: Numbers
    setups: Words
    """The last move first."""

    def at(self, rows: Numbers) -> Candidates:
        return Candidates._make(column[rows] for column in self)


class Search:
    def __init__(
        self, kind: PieceKind, slices: bool, weights: Mapping[str, float], kept: int
    ) -> None:
        self._moves = words.moves_allowed(slices)
        self._prices = words.Prices(weights, _STARTS)
        self._kept = kept
        effects = [case.effect for case in one_of_each_pair(kind)]
        effects = list(dict.fromkeys(effects + [effect.inverse() for effect in effects]))
        self._numbers = {effect: number for number, effect in enumerate(effects)}
        self._set_up = {
            move: np.array([self._numbers[conjugate(move.permutation, e)] for e in effects])
            for move in self._moves
        }
        self._limits = np.full((len(effects), len(_STARTS)), np.inf, np.float32)
        """What a newcomer must cost less than, by case and start."""
        self._cores = found = cores.find(kind, slices, self._prices)
        numbers = {effect.images(54): number for effect, number in self._numbers.items()}
        cases = np.array([numbers.get(images.tobytes(), -1) for images in found.images])
        setups = np.zeros((len(cases), _MAX_SETUP), np.int16)
        costs = self._prices.of(found.words)
        bare = Candidates(cases, found.words, costs, np.arange(len(cases)), setups)

        pool = self._cheapest([bare.at(np.flatnonzero(cases >= 0))])
        for depth in range(_MAX_SETUP):
            newest = pool.at(np.flatnonzero(np.count_nonzero(pool.setups, axis=1) == depth))
            pool = self._cheapest([pool, *(self._longer(newest, m, depth) for m in self._moves)])
        self.pool = pool.at(np.lexsort((pool.costs[:, 0].round(3), pool.cases)))
        """By case, cheapest first."""

    def rows(self, effect: Permutation) -> range:
        number = self._numbers[effect]
        return range(*np.searchsorted(self.pool.cases, (number, number + 1)))

    def alg(self, row: int) -> Alg:
        core = self.pool.cores[row]
        a, b = (sequence(words.moves_of(part[core])) for part in (self._cores.a, self._cores.b))
        setup = cancel(words.moves_of(self.pool.setups[row, ::-1]))
        return Conjugate(sequence(setup), Commutator(a, b)) if setup else Commutator(a, b)

    def _longer(self, known: Candidates, move: Move, depth: int) -> Candidates:
        rows, spelt = words.set_up(known.words, move)
        cases, costs = self._set_up[move][known.cases[rows]], self._prices.of(spelt)
        setups = known.setups[rows]
        setups[:, depth] = words.CODES[move,]
        longer = Candidates(cases, spelt, costs, known.cores[rows], setups)
        return longer.at(np.flatnonzero((costs < self._limits[cases]).any(axis=1)))

    def _cheapest(self, batches: Sequence[Candidates]) -> Candidates:
        """Of commutators with the same moves the first stays, since its setup is the shortest."""
        pool = Candidates(*map(np.concatenate, zip(*batches, strict=True)))
        pool = pool.at(np.sort(np.unique(words.keys(pool.words), return_index=True)[1]))
        is_kept = np.zeros(len(pool.cases), bool)
        cases = np.sort(pool.cases)
        ranks = np.arange(len(cases)) - np.searchsorted(cases, cases)
        for start, costs in enumerate(pool.costs.T):
            order = np.lexsort((costs, pool.cases))
            is_kept[order[ranks < self._kept]] = True
            last = order[ranks == self._kept - 1]
            self._limits[pool.cases[last], start] = costs[last]
        return pool.at(np.flatnonzero(is_kept))
