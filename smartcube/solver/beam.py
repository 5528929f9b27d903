"""A beam search for the commutators that solve one kind of piece at the least cost."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from smartcube.algs.sheet import Algorithm
from smartcube.cube import Permutation
from smartcube.cube.alg import Move, sequence
from smartcube.cube.pieces import CORNERS
from smartcube.solver.cycles import Aspect, Bytes, Floats, images_of
from smartcube.solver.plan import Kind, Step

# What a commutator does for one piece. It is worth trying if the total reaches _SOLVES: it solves
# a piece, or moves three that are twisted in their own slots, and it disturbs no solved piece.
_SOLVES, _DISLODGES, _DISTURBS = 3, 1, -9


class Draft(NamedTuple):
    """A solve in the making."""

    stickers: Permutation
    """The cube that it leaves."""
    cost: float
    opening: tuple[Move, ...] = ()
    commutators: tuple[tuple[Stage, Algorithm], ...] = ()
    later: float = 0
    """About what the stages after the present one will cost."""

    @property
    def steps(self) -> tuple[Step, ...]:
        opening = [Step(Kind.TURNS, sequence(self.opening))] if self.opening else []
        return (*opening, *(stage.step(algorithm) for stage, algorithm in self.commutators))


class Stage:
    """Solves what one aspect sees, with the commutators that it is given."""

    def __init__(
        self,
        aspect: Aspect,
        algorithms: Mapping[Permutation, Algorithm],
        pace: float,
        label: str = "",
    ) -> None:
        self.aspect = aspect
        self.pace = pace
        """What a well chosen commutator costs, on average."""
        self.label = label
        self._algorithms = list(algorithms.items())
        self._costs = np.array([algorithm.cost for algorithm in algorithms.values()])
        self._actions = aspect.actions(images_of(algorithms))
        # By piece, by the place that it is in, and by commutator.
        place = np.arange(len(aspect.stickers))[:, None]
        home = aspect.solved[:, :, None]
        moved = self._actions != place
        self._gains = np.select(
            [moved & (self._actions == home), moved & (place == home)],
            [np.int8(_SOLVES), np.int8(_DISTURBS)],
            (moved & (place // aspect.sides == home // aspect.sides)) * np.int8(_DISLODGES),
        )

    def step(self, algorithm: Algorithm) -> Step:
        if algorithm.pieces == 3:
            kind = Kind.CORNERS if self.aspect.kind == CORNERS else Kind.EDGES
        else:
            kind = Kind.TWIST if self.aspect.kind == CORNERS else Kind.FLIP
        return Step(kind, algorithm.alg, self.label)

    def estimates(self, states: Bytes) -> tuple[Floats, Floats]:
        """For each state, the fewest commutators that solve it, and about what they will cost."""
        steps, twisted = self.aspect.distances(states)
        return steps, self.pace * steps + twisted  # a piece twisted in place costs about a move

    def finish(self, drafts: list[Draft], width: int) -> list[Draft]:
        """The best ways to go on from these drafts until this stage is solved, cheapest first."""
        finished: list[Draft] = []
        while drafts:
            states = self.aspect.states(images_of(draft.stickers for draft in drafts))
            is_solved = (states == self.aspect.solved).all(axis=0)
            finished += compress(drafts, is_solved)
            drafts = list(compress(drafts, ~is_solved))
            if drafts:
                drafts = self._extend(drafts, states[:, ~is_solved], width)
        cheapest: dict[Permutation, Draft] = {}
        for draft in sorted(finished, key=lambda draft: draft.cost):
            cheapest.setdefault(draft.stickers, draft)
        return list(cheapest.values())

    def _extend(self, drafts: list[Draft], states: Bytes, width: int) -> list[Draft]:
        """The most promising drafts that are one commutator longer, and need one fewer."""
        gains = self._gains[np.arange(len(states))[:, None], states].sum(axis=0, dtype=np.int8)
        parents, choices = np.divmod(np.flatnonzero(gains >= _SOLVES), len(self._algorithms))
        children = self._actions[states[:, parents], choices]
        steps, to_come = self.estimates(np.hstack([states, children]))
        nearer = np.flatnonzero(steps[len(drafts) :] < steps[parents])
        spent = np.array([draft.cost + draft.later for draft in drafts])
        totals = spent[parents] + self._costs[choices] + to_come[len(drafts) :]
        kept: dict[Permutation, Draft] = {}
        for child in nearer[totals[nearer].argsort(kind="stable")]:
            draft, (effect, algorithm) = drafts[parents[child]], self._algorithms[choices[child]]
            if (stickers := draft.stickers * effect) not in kept:
                kept[stickers] = Draft(
                    stickers,
                    draft.cost + algorithm.cost,
                    draft.opening,
                    (*draft.commutators, (self, algorithm)),
                    draft.later,
                )
                if len(kept) == width:
                    break
        return list(kept.values())


def solve(drafts: list[Draft], stages: Sequence[Stage], width: int) -> Draft:
    """The cheapest draft found that goes on from one of these through all the stages."""
    for at, stage in enumerate(stages):
        images = images_of(draft.stickers for draft in drafts)
        later = np.zeros(len(drafts))
        for after in stages[at + 1 :]:
            later += after.estimates(after.aspect.states(images))[1]
        drafts = [d._replace(later=cost) for d, cost in zip(drafts, later.tolist(), strict=True)]
        drafts = stage.finish(drafts, width)
    return drafts[0]
