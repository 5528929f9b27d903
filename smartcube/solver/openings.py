"""The few plain turns that best prepare a cube for commutators.

Commutators are even permutations, so an opening must leave the parity even. Beyond that, a good
one solves some pieces by luck and leaves the others in cycles that are cheap to solve.
"""

from collections.abc import Sequence

import numpy as np

from smartcube.cube.alg import FACE_TURNS
from smartcube.cube.permutation import Permutation
from smartcube.cube.state import Cube
from smartcube.solver.beam import Route
from smartcube.solver.cycles import View, images_of

# Only so many openings, those that solve the most pieces, have their cycles looked at.
SHORTLIST = 1500

_NO_TURN = len(FACE_TURNS)
_IMAGES = images_of([*(turn.permutation for turn in FACE_TURNS), Permutation()])
_IS_QUARTER = np.array([turn.amount != 2 for turn in FACE_TURNS] + [False])
# Opposite faces commute, so they are taken in one order only.
_MAY_FOLLOW = np.array(
    [[a.axis != b.axis or a.letter < b.letter for b in FACE_TURNS] for a in FACE_TURNS]
    + [[True] * len(FACE_TURNS)]
)


class Openings:
    """Every sequence of up to `depth` face turns with this parity, shortest first."""

    def __init__(self, views: Sequence[View], depth: int, parity: int) -> None:
        levels = [np.full((1, depth), _NO_TURN)]
        for _ in range(depth):
            shorter, turns = np.nonzero(_MAY_FOLLOW[levels[-1][:, -1]])
            levels.append(np.column_stack([levels[-1][shorter, 1:], turns]))
        words = np.vstack(levels)
        self._words = words[_IS_QUARTER[words].sum(axis=1) % 2 == parity]
        self._lengths = (self._words != _NO_TURN).sum(axis=1)
        self._actions = {}
        for view in views:
            turn_actions = view.actions(_IMAGES).T.copy()
            places = np.arange(len(view.stickers), dtype=np.uint8)[:, None]
            for column in self._words.T:
                places = turn_actions.take(column * len(view.stickers) + places)
            self._actions[view] = np.ascontiguousarray(places)

    def best(self, cube: Cube, count: int) -> list[Route]:
        """The openings that leave the least to do, counting their own turns."""
        images = images_of([cube.stickers])
        after = {view: action[view.states(images)[:, 0]] for view, action in self._actions.items()}
        unsolved = np.zeros(len(self._words), np.uint8)
        for view, states in after.items():
            unsolved += (states != view.solved).sum(axis=0, dtype=np.uint8)
        shortlist = unsolved.argsort(kind="stable")[:SHORTLIST]
        totals = self._lengths[shortlist].astype(float)
        for view, states in after.items():
            totals += view.distances(states.take(shortlist, axis=1))[1]
        return [self._route(cube, at) for at in shortlist[totals.argsort(kind="stable")[:count]]]

    def _route(self, cube: Cube, at: int) -> Route:
        turns = tuple(FACE_TURNS[turn] for turn in self._words[at].tolist() if turn != _NO_TURN)
        return Route(cube.after(turns).stickers, len(turns), turns)
