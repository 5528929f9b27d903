"""M2 and Old Pochmann, which solve one target at a time: a setup, one swap, and the setup undone.

Each swap also exchanges two other pieces, always the same two, so every second one puts them back.
"""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from smartcube.algs.parity import T_PERMUTATION
from smartcube.cube import Alg, Move, parse
from smartcube.cube.alg import Conjugate, motion
from smartcube.cube.geometry import sticker_name
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind


class BlindMethod(StrEnum):
    THREE_STYLE = "3style"
    M2 = "m2"
    OLD_POCHMANN = "old-pochmann"


class OneTarget(NamedTuple):
    buffer: str
    swap: Alg
    setups: str
    """Those that are commonly taught, in Speffz order. One target needs none."""
    specials: tuple[str, ...] = ()
    """Whole algorithms, for the targets that the swap itself moves."""


ONE_TARGET: dict[tuple[BlindMethod, PieceKind], OneTarget] = {
    (BlindMethod.M2, EDGES): OneTarget(
        "DF",
        parse("M2"),
        "R U R' U', L' U' L U, B L' B', B L2 B', B L B', L B L' B', U R U', U' L' U, B' R B,"
        "R' B' R B, B' R' B, B' R2 B, U B' R U' B, U' L U, U R' U', U R2 U', U' L2 U",
        (
            "U2 M' U2 M'",
            "D M' U R2 U' M U R2 U' D' M2",
            "M2 D U R2 U' M' U R2 U' M D'",
            "M U2 M U2",
        ),
    ),
    (BlindMethod.OLD_POCHMANN, EDGES): OneTarget(
        "UR",
        T_PERMUTATION,
        "l2 D' L2, l2 D L2, L' d L', d' L, L d L', d L', l D' L2, d2 L, l D L2, L', d L,"
        "D' l D L2, d' L', l' D L2, L, l' D' L2, d2 L', D' L2, D2 L2, D L2, L2",
    ),
    (BlindMethod.OLD_POCHMANN, CORNERS): OneTarget(
        "UBL",
        parse("R U' R' U' R U R' F' R U R' U' R' F R"),
        "R D', F, F R', F2, D2 R, D2, F' D, R2 D', R F, D, R', R2, R, R' F, D' R, D', F', D' F',"
        "D2 F', D F'",
    ),
}
M2_PARITY = parse("D' L2 D M2 D' L2 D")
"""Brings the slice back after an odd number of targets, and swaps UB with UL."""
_SLICE = Move("M", 2).permutation


@cache
def algorithms(method: OneTarget, buffer: int) -> dict[int, Alg]:
    """By the place to which each sends the buffer's sticker."""
    set_up = (Conjugate(parse(setup), method.swap) for setup in method.setups.split(","))
    every = (method.swap, *set_up, *map(parse, method.specials))
    return {motion(alg.moves)(buffer): alg for alg in every}


def place_of(target: int, method: OneTarget, made: int) -> int:
    """Where a target is after so many swaps. An odd number of M2 leaves UF and DB exchanged."""
    is_moved = method.specials and made % 2 and set(sticker_name(target)) in map(set, ("UF", "DB"))
    return _SLICE(target) if is_moved else target
