"""Blindfold solvers' letters for stickers."""

from smartcube.cube.geometry import FACES
from smartcube.errors import SmartcubeError

SPEFFZ = "ABCDEFGHIJKLMNOPQRSTUVWX"

# Speffz goes round each face clockwise from its top left, and takes the faces in this order.
_CORNER_STICKERS, _EDGE_STICKERS = (
    [9 * FACES.index(face) + at for face in "ULFRBD" for at in clockwise]
    for clockwise in ((0, 2, 8, 6), (1, 5, 7, 3))
)
_POSITIONS = {s: at for order in (_CORNER_STICKERS, _EDGE_STICKERS) for at, s in enumerate(order)}


def letter_of(sticker: int, scheme: str = SPEFFZ) -> str:
    """The letter of a corner or edge sticker."""
    return scheme[_POSITIONS[sticker]]


def check_scheme(scheme: str) -> None:
    """Refuses a scheme that does not give each of the 24 stickers a letter of its own."""
    if len(scheme) != len(SPEFFZ):
        raise SmartcubeError(f"A letter scheme has 24 letters, but this one has {len(scheme)}.")
    for letter in scheme:
        if letter.isspace() or not letter.isprintable():
            raise SmartcubeError(f"The letter scheme has {letter!r}, which is not a letter.")
        if scheme.count(letter) > 1:
            raise SmartcubeError(f"The letter scheme has {letter!r} more than once.")
