"""The stages that the styles are made of, with the algorithms of one sheet."""

from functools import cache
from statistics import fmean, pstdev

from smartcube.algs.cost import Hands
from smartcube.algs.sheet import Algorithm, Sheet
from smartcube.cube import Permutation
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind
from smartcube.solver.beam import Stage
from smartcube.solver.cycles import Aspect, images_of


def everything(sheet: Sheet, kind: PieceKind) -> Stage:
    """Solves these pieces, with any commutator."""
    return Stage(_aspect(kind, kind.sides), sheet.algorithms(kind), _pace(sheet, kind))


def positions(sheet: Sheet, kind: PieceKind) -> Stage:
    """Takes these pieces to their slots, with only the cheapest commutators for each 3-cycle."""
    aspect = _aspect(kind, 1)
    cycles = _moving(3, sheet, kind)
    slots = dict(zip(cycles, map(bytes, aspect.states(images_of(cycles)).T), strict=True))
    least: dict[bytes, float] = {}
    for effect, algorithm in cycles.items():
        least[slots[effect]] = min(algorithm.cost, least.get(slots[effect], algorithm.cost))
    chosen = {effect: each for effect, each in cycles.items() if each.cost == least[slots[effect]]}
    return Stage(aspect, chosen, _pace(sheet, kind), f"{kind.name} positions")


def orientations(sheet: Sheet, kind: PieceKind) -> Stage:
    """Turns pieces that are already in their slots, two at a time."""
    label = "edge flips" if kind == EDGES else "corner twists"
    return Stage(_aspect(kind, kind.sides), _moving(2, sheet, kind), _pace(sheet, kind), label)


_aspect = cache(Aspect)


def _pace(sheet: Sheet, kind: PieceKind) -> float:
    """What a commutator costs when the search can choose it: less than the average one."""
    if sheet.hands == Hands.FEWEST:
        return 8.2 if kind == CORNERS else 6.5 if sheet.slices else 9.7
    costs = [algorithm.cost for algorithm in _moving(3, sheet, kind).values()]
    return fmean(costs) - pstdev(costs)


def _moving(pieces: int, sheet: Sheet, kind: PieceKind) -> dict[Permutation, Algorithm]:
    return {e: each for e, each in sheet.algorithms(kind).items() if each.pieces == pieces}
