"""A beam search for the commutators that solve one kind of piece in the fewest moves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from smartcube.cube.alg import Move, sequence
from smartcube.cube.permutation import Permutation
from smartcube.cube.pieces import CORNERS
from smartcube.solver.cycles import Bytes, View, images_of
from smartcube.solver.plan import Kind, Step
from smartcube.solver.table import Entry

# What a commutator does for one piece. It is worth trying if the total reaches _SOLVES: it solves
# a piece, or moves three that are twisted in their own slots, and it disturbs no solved piece.
_SOLVES, _DISLODGES, _DISTURBS = 3, 1, -9


class Route(NamedTuple):
    """A solve in the making."""

    stickers: Permutation
    """The cube that it leaves."""
    length: int
    opening: tuple[Move, ...] = ()
    commutators: tuple[tuple[Phase, Entry], ...] = ()
    later: float = 0
    """About how many moves the phases after the present one will take."""

    @property
    def steps(self) -> tuple[Step, ...]:
        opening = [Step(Kind.TURNS, sequence(self.opening))] if self.opening else []
        return (*opening, *(phase.step(entry) for phase, entry in self.commutators))


class Phase:
    """Solves what one view sees, with the commutators that it is given."""

    def __init__(self, view: View, entries: Mapping[Permutation, Entry], label: str = "") -> None:
        self.view = view
        self.label = label
        self._entries = list(entries.items())
        self._lengths = np.array([entry.length for entry in entries.values()])
        self._actions = view.actions(images_of(entries))
        # By piece, by the place that it is in, and by commutator.
        place = np.arange(len(view.stickers))[:, None]
        home = view.solved[:, :, None]
        moved = self._actions != place
        self._gains = np.select(
            [moved & (self._actions == home), moved & (place == home)],
            [np.int8(_SOLVES), np.int8(_DISTURBS)],
            (moved & (place // view.sides == home // view.sides)) * np.int8(_DISLODGES),
        )

    def step(self, entry: Entry) -> Step:
        kinds = (Kind.TWIST, Kind.CORNERS) if self.view.kind == CORNERS else (Kind.FLIP, Kind.EDGES)
        return Step(kinds[entry.pieces == 3], entry.alg, self.label)

    def finish(self, routes: list[Route], width: int) -> list[Route]:
        """The best ways to go on from these routes until this phase is solved, shortest first."""
        finished: list[Route] = []
        while routes:
            states = self.view.states(images_of(route.stickers for route in routes))
            is_solved = (states == self.view.solved).all(axis=0)
            finished += compress(routes, is_solved)
            routes = list(compress(routes, ~is_solved))
            if routes:
                routes = self._extend(routes, states[:, ~is_solved], width)
        shortest: dict[Permutation, Route] = {}
        for route in sorted(finished, key=lambda route: route.length):
            shortest.setdefault(route.stickers, route)
        return list(shortest.values())

    def _extend(self, routes: list[Route], states: Bytes, width: int) -> list[Route]:
        """The most promising routes that are one commutator longer, and need one fewer."""
        gains = self._gains[np.arange(len(states))[:, None], states].sum(axis=0, dtype=np.int8)
        parents, choices = np.divmod(np.flatnonzero(gains >= _SOLVES), len(self._entries))
        children = self._actions[states[:, parents], choices]
        steps, moves = self.view.distances(np.hstack([states, children]))
        nearer = np.flatnonzero(steps[len(routes) :] < steps[parents])
        spent = np.array([route.length + route.later for route in routes])
        totals = spent[parents] + self._lengths[choices] + moves[len(routes) :]
        kept: dict[Permutation, Route] = {}
        for child in nearer[totals[nearer].argsort(kind="stable")]:
            route, (effect, entry) = routes[parents[child]], self._entries[choices[child]]
            if (stickers := route.stickers * effect) not in kept:
                kept[stickers] = Route(
                    stickers,
                    route.length + entry.length,
                    route.opening,
                    (*route.commutators, (self, entry)),
                    route.later,
                )
                if len(kept) == width:
                    break
        return list(kept.values())


def solve(routes: list[Route], phases: Sequence[Phase], width: int) -> Route:
    """The shortest route found that goes on from one of these through all the phases."""
    for at, phase in enumerate(phases):
        images = images_of(route.stickers for route in routes)
        later = np.zeros(len(routes))
        for view in (after.view for after in phases[at + 1 :]):
            later += view.distances(view.states(images))[1]
        routes = [r._replace(later=moves) for r, moves in zip(routes, later.tolist(), strict=True)]
        routes = phase.finish(routes, width)
    return routes[0]
