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

# Only the openings that solve the most pieces have their cycles looked at, and few are kept.
_SHORTLIST, _KEPT = 700, 8

_NO_TURN = len(FACE_TURNS)
_IMAGES = images_of([*(turn.permutation for turn in FACE_TURNS), Permutation()])
_IS_QUARTER = np.array([turn.amount != 2 for turn in FACE_TURNS] + [False])
# Opposite faces commute, so they are taken in one order only.
_MAY_FOLLOW = np.array(
    [[a.axis != b.axis or a.letter < b.letter for b in FACE_TURNS] + [True] for a in FACE_TURNS]
)


class Openings:
    """Every sequence of up to `depth` face turns with this parity, shortest first."""

    def __init__(self, views: Sequence[View], depth: int, parity: int) -> None:
        # A column is an opening: its turns in `words`, and what it does to a view in `actions`.
        turn_actions = {view: view.actions(_IMAGES).T for view in views}
        words = [np.full((depth + 1, 1), _NO_TURN, np.uint8)]
        actions = {view: [turn_actions[view][_NO_TURN, :, None]] for view in views}
        for _ in range(depth):
            allowed = _MAY_FOLLOW[:, words[-1][0]]
            turns, rests = np.nonzero(allowed)
            words.append(np.vstack([turns.astype(np.uint8), words[-1][:-1].take(rests, axis=1)]))
            for view, levels in actions.items():
                blocks = zip(turn_actions[view][:_NO_TURN], allowed, strict=True)
                levels.append(np.hstack([levels[-1][turn].compress(ok, 1) for turn, ok in blocks]))
        fits = _IS_QUARTER[np.hstack(words)].sum(axis=0) % 2 == parity
        self._words = np.hstack(words).compress(fits, axis=1)
        self._lengths = (self._words != _NO_TURN).sum(axis=0)
        self._actions = {view: np.hstack(actions[view]).compress(fits, axis=1) for view in views}

    def best(self, cube: Cube) -> list[Route]:
        """The openings that leave the least to do, counting their own turns."""
        images = images_of([cube.stickers])
        after = {view: action[view.states(images)[:, 0]] for view, action in self._actions.items()}
        unsolved = np.zeros(len(self._lengths), np.uint8)
        for view, states in after.items():
            unsolved += (states != view.solved).sum(axis=0, dtype=np.uint8)
        shortlist = unsolved.argsort(kind="stable")[:_SHORTLIST]
        totals = self._lengths[shortlist].astype(float)
        for view, states in after.items():
            totals += view.distances(states.take(shortlist, axis=1))[1]
        return [self._route(cube, at) for at in shortlist[totals.argsort(kind="stable")[:_KEPT]]]

    def _route(self, cube: Cube, at: int) -> Route:
        turns = tuple(FACE_TURNS[turn] for turn in self._words[: self._lengths[at], at])
        return Route(cube.after(turns).stickers, len(turns), turns)
