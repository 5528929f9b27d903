"""The penalties of competitions."""

from smartcube.cube import Cube
from smartcube.cube.alg import FACE_TURNS
from smartcube.solves.solve import Penalty

INSPECTION_MS = 15_000
INSPECTION_DNF_MS = 17_000
INSPECTION_WARNINGS_MS = (8000, 12_000)

_ONE_SHORT = frozenset(Cube(turn.permutation) for turn in FACE_TURNS)


def inspection_penalty(inspected_ms: float) -> Penalty:
    if inspected_ms >= INSPECTION_DNF_MS:
        return Penalty.DNF
    return Penalty.PLUS_TWO if inspected_ms >= INSPECTION_MS else Penalty.NONE


def is_one_short(cube: Cube) -> bool:
    """A cube left like this is solved, with two seconds added."""
    return cube in _ONE_SHORT
