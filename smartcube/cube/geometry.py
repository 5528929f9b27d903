"""Where the 54 stickers are in space. Every move and piece is derived from this.

x points through R, y through U and z through F. Stickers are numbered face by face in the order
URFDLB, each face in rows as seen from outside.
"""

from typing import NamedTuple

from smartcube.cube.permutation import Permutation

Vector = tuple[int, int, int]

FACES = "URFDLB"
OPPOSITE = dict(zip(FACES, "DLBURF", strict=True))
COLOURS = dict(zip(FACES, ("white", "red", "green", "yellow", "orange", "blue"), strict=True))
CENTRES = {face: 9 * index + 4 for index, face in enumerate(FACES)}
SOLVED_FACELETS = "".join(face * 9 for face in FACES)
NORMALS: dict[str, Vector] = {
    "U": (0, 1, 0),
    "R": (1, 0, 0),
    "F": (0, 0, 1),
    "D": (0, -1, 0),
    "L": (-1, 0, 0),
    "B": (0, 0, -1),
}
_FACE_ABOVE = dict(zip(FACES, "BUUFUU", strict=True))


class Sticker(NamedTuple):
    piece: Vector
    """The middle of its piece. Each coordinate is -1, 0 or 1."""
    normal: Vector


def dot(a: Vector, b: Vector) -> int:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _add(a: Vector, b: Vector, times: int) -> Vector:
    return a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]


def _stickers_of(face: str) -> list[Sticker]:
    normal, up = NORMALS[face], NORMALS[_FACE_ABOVE[face]]
    right = cross(up, normal)
    return [
        Sticker(_add(_add(normal, up, row), right, column), normal)
        for row in (1, 0, -1)
        for column in (-1, 0, 1)
    ]


STICKERS = tuple(sticker for face in FACES for sticker in _stickers_of(face))
_NUMBERS = {sticker: number for number, sticker in enumerate(STICKERS)}


def sticker_named(name: str) -> int:
    """The number of a sticker such as `UFR`: its own face first, then its piece's other faces."""
    piece = (0, 0, 0)
    for face in name:
        piece = _add(piece, NORMALS[face], 1)
    return _NUMBERS[Sticker(piece, NORMALS[name[0]])]


def sticker_name(number: int) -> str:
    """The name that blindfold solvers use: `UFR`, `FUR`, `RUF`."""
    piece, own = STICKERS[number].piece, SOLVED_FACELETS[number]
    return own + "".join(f for f in "UDFBRL" if f != own and dot(piece, NORMALS[f]) == 1)


MIRROR = Permutation(
    _NUMBERS[Sticker(*((-x, y, z) for x, y, z in sticker))] for sticker in STICKERS
)
"""Swaps left and right."""


def quarter_turn(face: str, depths: range) -> Permutation:
    """A clockwise turn of some layers. Depth 1 is the face itself, and 3 the opposite face."""
    axis = NORMALS[face]

    def turned(vector: Vector) -> Vector:
        return _add(cross(vector, axis), axis, dot(vector, axis))

    return Permutation(
        _NUMBERS[Sticker(turned(piece), turned(normal))] if 2 - dot(piece, axis) in depths else at
        for at, (piece, normal) in enumerate(STICKERS)
    )
