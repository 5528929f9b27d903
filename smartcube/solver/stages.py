"""The stages that the styles are made of, with the algorithms of one sheet."""

from collections.abc import Mapping
from functools import cache
from statistics import fmean, pstdev

import numpy as np

from smartcube.algs.cost import Hands
from smartcube.algs.pairs import Pairs, numbered_cycles
from smartcube.algs.sheet import Algorithm, Sheet
from smartcube.cube import Permutation
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind
from smartcube.solver.beam import Children, Stage, States
from smartcube.solver.cycles import Aspect, Bytes, Distances, Floats, Numbers, images_of
from smartcube.solver.plan import Kind, Step

# What a commutator does for one piece. It is worth trying if the total reaches _SOLVES: it solves
# a piece, or moves three that are twisted in their own slots, and it disturbs no solved piece.
_SOLVES, _DISLODGES, _DISTURBS = 3, 1, -9

_AIM = 4
"""The most commutators that a plan with pairs takes, if the search sees any way to."""
_BEYOND_THE_AIM = 100
"""What each further one counts for, when openings are compared."""
_WELL_CHOSEN = 0.74
"""What a pair costs when the search can choose it, as a share of the average one."""


class OneKind(Stage):
    """Solves what one aspect sees, with the commutators that it is given."""

    def __init__(
        self,
        aspect: Aspect,
        algorithms: Mapping[Permutation, Algorithm],
        pace: float,
        label: str = "",
    ) -> None:
        self.aspect, self.aspects = aspect, (aspect,)
        self._pace = pace
        """What a well chosen commutator costs, on average."""
        self._label = label
        self.effects, self._algorithms = list(algorithms), list(algorithms.values())
        self.costs = np.array([algorithm.cost for algorithm in self._algorithms])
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

    def step(self, choice: int) -> Step:
        algorithm = self._algorithms[choice]
        if algorithm.pieces == 3:
            kind = Kind.CORNERS if self.aspect.kind == CORNERS else Kind.EDGES
        else:
            kind = Kind.TWIST if self.aspect.kind == CORNERS else Kind.FLIP
        return Step(kind, algorithm.alg, self._label)

    def effect(self, choice: int) -> Permutation:
        return self.effects[choice]

    def estimates(self, states: States) -> Floats:
        return self.to_come(self.aspect.distances(states[self.aspect]))

    def children(self, states: States, made: int) -> Children:
        parents, choices, left = self.nearer(states[self.aspect])
        return Children(parents, choices, self.costs[choices], self.to_come(left))

    def nearer(self, states: Bytes, may_wait: bool = False) -> tuple[Numbers, Numbers, Distances]:
        """Each state and choice that then needs one commutator fewer, and what is left of it.

        If it `may_wait`, each state also has the choice after the last, which does nothing.
        """
        gains = self._gains[np.arange(len(states))[:, None], states].sum(axis=0, dtype=np.int8)
        parents, choices = np.divmod(np.flatnonzero(gains >= _SOLVES), len(self.effects))
        children = self._actions[states[:, parents], choices]
        left, count = self.aspect.distances(np.hstack([states, children])), states.shape[1]
        parents = np.hstack([np.arange(count), parents])
        choices = np.hstack([np.full(count, len(self.effects)), choices])
        is_nearer = left.steps < left.steps[parents]
        is_nearer[:count] = may_wait
        nearer = np.flatnonzero(is_nearer)
        return parents[nearer], choices[nearer], left.at(nearer)

    def to_come(self, distances: Distances) -> Floats:
        """A piece that is twisted in place costs about a move."""
        return self._pace * distances.steps + distances.twisted


class BothKinds(Stage):
    """Solves corners and edges together. A choice is one of each kind's, of which one may wait."""

    def __init__(self, corners: OneKind, edges: OneKind, pairs: Pairs) -> None:
        self.aspects = corners.aspect, edges.aspect
        self._corners, self._edges, self._pairs = corners, edges, pairs
        self._effects = [[*each.effects, Permutation()] for each in (corners, edges)]
        self._cycles = [
            numbered_cycles(aspect.kind).numbers(images_of(effects))
            for aspect, effects in zip(self.aspects, self._effects, strict=True)
        ]
        rows, columns = self._cycles
        self._columns = len(columns)
        self._costs = pairs.costs.take(rows, axis=0).take(columns, axis=1)
        self._costs[rows < 0] = self._costs[:, columns < 0] = np.inf  # Only 3-cycles make pairs.
        self._costs[:-1, -1], self._costs[-1, :-1] = corners.costs, edges.costs
        self._pace = _WELL_CHOSEN * float(pairs.costs.mean())

    def step(self, choice: int) -> Step:
        corner, edge = divmod(choice, self._columns)
        if edge == len(self._edges.effects):
            return self._corners.step(corner)
        if corner == len(self._corners.effects):
            return self._edges.step(edge)
        return Step(Kind.PAIRS, self._pairs[self._cycles[0][corner], self._cycles[1][edge]])

    def effect(self, choice: int) -> Permutation:
        corner, edge = divmod(choice, self._columns)
        return self._effects[0][corner] * self._effects[1][edge]

    def estimates(self, states: States) -> Floats:
        corners, edges = (aspect.distances(states[aspect]) for aspect in self.aspects)
        beyond: Floats = (_commutators(corners, edges) - _AIM).clip(0)
        return self._to_come(corners, edges) + _BEYOND_THE_AIM * beyond

    def children(self, states: States, made: int) -> Children:
        (parents, rows, corners), (edge_parents, columns, edges) = (
            each.nearer(states[each.aspect], may_wait=True) for each in (self._corners, self._edges)
        )
        of_corners, of_edges = _matches(parents, edge_parents)
        choices = rows[of_corners] * self._columns + columns[of_edges]
        costs = self._costs.take(choices).astype(float)
        corners, edges = corners.at(of_corners), edges.at(of_edges)
        in_all = made + 1 + _commutators(corners, edges)
        in_all[costs == np.inf] = np.inf
        kept = np.flatnonzero(in_all <= max(_AIM, in_all.min()))
        to_come = self._to_come(corners.at(kept), edges.at(kept))
        return Children(parents[of_corners[kept]], choices[kept], costs[kept], to_come)

    def _to_come(self, corners: Distances, edges: Distances) -> Floats:
        """As many steps as can be are shared, and the rest cost what they would alone."""
        shared = np.minimum(corners.steps, edges.steps)
        return (
            self._pace * shared
            + self._corners.to_come(corners._replace(steps=corners.steps - shared))
            + self._edges.to_come(edges._replace(steps=edges.steps - shared))
        )


def _commutators(corners: Distances, edges: Distances) -> Floats:
    """About the fewest that solve both kinds. A twist or a flip shares no step."""
    twists, flips = (np.floor(each.twisted / 2) for each in (corners, edges))
    fewest: Floats = np.maximum(corners.steps + flips, edges.steps + twists)
    return fewest


def _matches(some: Numbers, others: Numbers) -> tuple[Numbers, Numbers]:
    """Every place in the one array with every place in the other that holds the same number."""
    order = others.argsort(kind="stable")
    starts, ends = (others[order].searchsorted(some, side) for side in ("left", "right"))
    counts = ends - starts
    places = np.arange(len(some)).repeat(counts)
    return places, order[np.arange(len(places)) + (ends - counts.cumsum())[places]]


def together(sheet: Sheet) -> tuple[Stage, ...]:
    corners, edges = kind_by_kind(sheet)
    return (BothKinds(corners, edges, Pairs(sheet.hands, sheet.slices)),)


def kind_by_kind(sheet: Sheet) -> tuple[OneKind, ...]:
    return everything(sheet, CORNERS), everything(sheet, EDGES)


def subgroups(sheet: Sheet) -> tuple[Stage, ...]:
    return tuple(
        make(sheet, kind) for kind in (CORNERS, EDGES) for make in (positions, orientations)
    )


def everything(sheet: Sheet, kind: PieceKind) -> OneKind:
    """Solves these pieces, with any commutator."""
    return OneKind(_aspect(kind, kind.sides), sheet.algorithms(kind), _pace(sheet, kind))


def positions(sheet: Sheet, kind: PieceKind) -> OneKind:
    """Takes these pieces to their slots, with only the cheapest commutators for each 3-cycle."""
    aspect = _aspect(kind, 1)
    cycles = _moving(3, sheet, kind)
    slots = dict(zip(cycles, map(bytes, aspect.states(images_of(cycles)).T), strict=True))
    least: dict[bytes, float] = {}
    for effect, algorithm in cycles.items():
        least[slots[effect]] = min(algorithm.cost, least.get(slots[effect], algorithm.cost))
    chosen = {effect: each for effect, each in cycles.items() if each.cost == least[slots[effect]]}
    return OneKind(aspect, chosen, _pace(sheet, kind), f"{kind.name} positions")


def orientations(sheet: Sheet, kind: PieceKind) -> OneKind:
    """Turns pieces that are already in their slots, two at a time."""
    label = "edge flips" if kind == EDGES else "corner twists"
    return OneKind(_aspect(kind, kind.sides), _moving(2, sheet, kind), _pace(sheet, kind), label)


_aspect = cache(Aspect)


def _pace(sheet: Sheet, kind: PieceKind) -> float:
    """What a commutator costs when the search can choose it: less than the average one."""
    if sheet.hands == Hands.FEWEST:
        return 8.2 if kind == CORNERS else 6.5 if sheet.slices else 9.7
    costs = [algorithm.cost for algorithm in _moving(3, sheet, kind).values()]
    return fmean(costs) - pstdev(costs)


def _moving(pieces: int, sheet: Sheet, kind: PieceKind) -> dict[Permutation, Algorithm]:
    return {e: each for e, each in sheet.algorithms(kind).items() if each.pieces == pieces}
