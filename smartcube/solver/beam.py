"""A beam search for the commutators that solve a stage at the least cost."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from smartcube.cube import Permutation
from smartcube.cube.alg import Move, sequence
from smartcube.solver.cycles import Aspect, Bytes, Floats, Numbers, images_of
from smartcube.solver.plan import Kind, Step

States = Mapping[Aspect, Bytes]
"""Many cubes, as each of some aspects sees them."""


class Draft(NamedTuple):
    """A solve in the making."""

    stickers: Permutation
    """The cube that it leaves."""
    cost: float
    opening: tuple[Move, ...] = ()
    commutators: tuple[tuple[Stage, int], ...] = ()
    """Each is a stage's choice."""
    later: float = 0
    """About what the stages after the present one will cost."""

    @property
    def steps(self) -> tuple[Step, ...]:
        opening = [Step(Kind.TURNS, sequence(self.opening))] if self.opening else []
        return (*opening, *(stage.step(choice) for stage, choice in self.commutators))


class Children(NamedTuple):
    """Ways to make drafts one commutator longer. Each array has an entry for each way."""

    parents: Numbers
    choices: Numbers
    costs: Floats
    to_come: Floats
    """About what the rest of the stage will then cost."""


class Stage(ABC):
    """Solves what its aspects see. A *choice* is the number of one of its commutators."""

    aspects: tuple[Aspect, ...]

    @abstractmethod
    def step(self, choice: int) -> Step: ...

    @abstractmethod
    def effect(self, choice: int) -> Permutation: ...

    @abstractmethod
    def estimates(self, states: States) -> Floats:
        """About what it will cost to solve each cube."""

    @abstractmethod
    def children(self, states: States, made: int) -> Children:
        """The commutators that bring each cube nearer, once so many have been made."""

    def states(self, drafts: Iterable[Draft]) -> States:
        images = images_of(draft.stickers for draft in drafts)
        return {aspect: aspect.states(images) for aspect in self.aspects}

    def finish(self, drafts: list[Draft], width: int) -> list[Draft]:
        """The best ways to go on from these drafts until this stage is solved, cheapest first."""
        finished: list[Draft] = []
        made = 0
        while drafts:
            states = self.states(drafts)
            at_home = np.vstack([states[aspect] == aspect.solved for aspect in states])
            is_solved = np.logical_and.reduce(at_home)
            finished += compress(drafts, is_solved)
            drafts = list(compress(drafts, ~is_solved))
            if drafts:
                unsolved = {aspect: states[aspect][:, ~is_solved] for aspect in states}
                drafts = self._extend(drafts, self.children(unsolved, made), width)
                made += 1
        cheapest: dict[Permutation, Draft] = {}
        for draft in sorted(finished, key=lambda draft: draft.cost):
            cheapest.setdefault(draft.stickers, draft)
        return list(cheapest.values())

    def _extend(self, drafts: list[Draft], children: Children, width: int) -> list[Draft]:
        """The most promising children, each with a cube of its own."""
        parents, choices, costs, to_come = children
        spent = np.array([draft.cost + draft.later for draft in drafts])
        kept: dict[Permutation, Draft] = {}
        for child in (spent[parents] + costs + to_come).argsort(kind="stable"):
            draft, choice = drafts[parents[child]], int(choices[child])
            if (stickers := draft.stickers * self.effect(choice)) not in kept:
                commutators = (*draft.commutators, (self, choice))
                cost = draft.cost + costs[child]
                kept[stickers] = Draft(stickers, cost, draft.opening, commutators, draft.later)
                if len(kept) == width:
                    break
        return list(kept.values())


def solve(drafts: list[Draft], stages: Sequence[Stage], width: int) -> Draft:
    """The cheapest draft found that goes on from one of these through all the stages."""
    for at, stage in enumerate(stages):
        later = np.zeros(len(drafts))
        for after in stages[at + 1 :]:
            later += after.estimates(after.states(drafts))
        drafts = [d._replace(later=cost) for d, cost in zip(drafts, later.tolist(), strict=True)]
        drafts = stage.finish(drafts, width)
    return drafts[0]
