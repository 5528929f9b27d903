"""Blindfold solvers' letters for stickers."""

from smartcube.cube.geometry import FACES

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
