"""The cube as a group, and algorithms as values. Products read left to right."""

from smartcube.cube.alg import Alg, Commutator, Conjugate, Move
from smartcube.cube.facelets import ImpossibleCubeError
from smartcube.cube.frame import Frame
from smartcube.cube.group import commutator, conjugate
from smartcube.cube.notation import NotationError, parse
from smartcube.cube.permutation import Permutation
from smartcube.cube.state import SOLVED, Cube

__all__ = [
    "SOLVED",
    "Alg",
    "Commutator",
    "Conjugate",
    "Cube",
    "Frame",
    "ImpossibleCubeError",
    "Move",
    "NotationError",
    "Permutation",
    "commutator",
    "conjugate",
    "parse",
]
