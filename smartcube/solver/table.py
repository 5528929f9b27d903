"""The shortest commutator for every 3-cycle."""

from collections.abc import Sequence
from functools import cache

from smartcube.algs.case import Case
from smartcube.algs.cost import Hands
from smartcube.algs.sheet import built_in
from smartcube.cube import Alg
from smartcube.cube.pieces import PieceKind


def three_cycle(a: int, b: int, c: int, slices: bool = True) -> Alg:
    """The shortest commutator that sends sticker a to b, b to c and c to a."""
    return built_in(Hands.FEWEST, slices)[Case.of(a, b, c)].alg


@cache
def three_cycles(kind: PieceKind, slices: bool = True) -> Sequence[Alg]:
    """The shortest commutator for every 3-cycle of this kind of piece."""
    algorithms = built_in(Hands.FEWEST, slices).algorithms(kind).values()
    return tuple(algorithm.alg for algorithm in algorithms if algorithm.pieces == 3)
