"""The few plain turns that best prepare a cube for commutators.

Commutators are even permutations, so an opening must leave the parity even. Beyond that, a good
one solves some pieces by luck and leaves the others in cycles that are cheap to solve.
"""

from collections.abc import Sequence

import numpy as np

from smartcube.algs.cost import Hands, cost
from smartcube.cube import Cube, Permutation
from smartcube.cube.alg import FACE_TURNS
from smartcube.solver.beam import Draft, Stage
from smartcube.solver.cycles import images_of

_NO_TURN = len(FACE_TURNS)
_IMAGES = images_of([*(turn.permutation for turn in FACE_TURNS), Permutation()])
_IS_QUARTER = np.array([turn.amount != 2 for turn in FACE_TURNS] + [False])
# Opposite faces commute, so they are taken in one order only.
_MAY_FOLLOW = np.array(
    [[a.axis != b.axis or a.letter < b.letter for b in FACE_TURNS] + [True] for a in FACE_TURNS]
)


class Openings:
    """Every sequence of up to `depth` face turns with this parity, shortest first."""

    def __init__(self, stages: Sequence[Stage], depth: int, parity: int, hands: Hands) -> None:
        self._stages = stages
        aspects = [aspect for stage in stages for aspect in stage.aspects]
        # A column is an opening: its turns in `words`, and what it does to an aspect in `actions`.
        turn_actions = {aspect: aspect.actions(_IMAGES).T for aspect in aspects}
        words = [np.full((depth + 1, 1), _NO_TURN, np.uint8)]
        actions = {aspect: [turn_actions[aspect][_NO_TURN, :, None]] for aspect in aspects}
        for _ in range(depth):
            allowed = _MAY_FOLLOW[:, words[-1][0]]
            turns, rests = np.nonzero(allowed)
            words.append(np.vstack([turns.astype(np.uint8), words[-1][:-1].take(rests, axis=1)]))
            for aspect, levels in actions.items():
                blocks = zip(turn_actions[aspect][:_NO_TURN], allowed, strict=True)
                levels.append(np.hstack([levels[-1][turn].compress(ok, 1) for turn, ok in blocks]))
        fits = _IS_QUARTER[np.hstack(words)].sum(axis=0) % 2 == parity
        self._words = np.hstack(words).compress(fits, axis=1)
        turn_costs = np.array([*(cost([turn], hands) for turn in FACE_TURNS), 0], float)
        self._costs = turn_costs[self._words].sum(axis=0)
        self._actions = {
            aspect: np.hstack(actions[aspect]).compress(fits, axis=1) for aspect in aspects
        }

    def best(self, cube: Cube, judged: int, count: int) -> list[Draft]:
        """The openings that leave the least to do, counting their own turns. Or one that solves.

        Only so many are `judged` by their cycles: those that solve the most pieces.
        """
        images = images_of([cube.stickers])
        after = {
            aspect: action[aspect.states(images)[:, 0]] for aspect, action in self._actions.items()
        }
        unsolved = np.zeros(len(self._costs), np.uint8)
        for aspect, states in after.items():
            unsolved += (states != aspect.solved).sum(axis=0, dtype=np.uint8)
        shortlist = unsolved.argsort(kind="stable")[:judged]
        if not unsolved[shortlist[0]]:
            return [self._draft(cube, shortlist[0])]
        totals = self._costs[shortlist]
        listed = {aspect: states.take(shortlist, axis=1) for aspect, states in after.items()}
        for stage in self._stages:
            totals += stage.estimates(listed)
        return [self._draft(cube, at) for at in shortlist[totals.argsort(kind="stable")[:count]]]

    def _draft(self, cube: Cube, at: int) -> Draft:
        turns = tuple(FACE_TURNS[turn] for turn in self._words[:, at] if turn != _NO_TURN)
        return Draft(cube.after(turns).stickers, self._costs[at], turns)
