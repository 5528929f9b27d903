"""Tells a trainer's case from a whole solve, by what its scramble leaves solved."""

from enum import Enum
from functools import reduce
from operator import getitem

from smartcube.cube import SOLVED
from smartcube.cube.alg import FACE_TURNS
from smartcube.cube.frame import FRAMES
from smartcube.cube.geometry import CENTRES, sticker_named
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.storage.library.imported import scramble_moves


class Solved(Enum):
    NOTHING = 0
    A_START = 1
    """A cross, a Roux block or oriented edges, which a fair scramble leaves now and then."""
    MUCH = 2
    """Two layers but for a pair, both Roux blocks, or all the pieces of a kind."""


# Stickers are kept as bytes, since one `translate` moves them all and every solve is looked at.
_UNMOVED = SOLVED.stickers.images(256)
_TURNS = {str(turn): turn.permutation.images(256) for turn in FACE_TURNS}
_SLOTS = {slot: sticker_named(slot) for slot in (*CORNERS.slots, *EDGES.slots)}
_PIECES = bytes(_SLOTS.values())
_EDGES = _PIECES[len(CORNERS.slots) :]
# One turn of the whole cube carries a piece to where it is. Pieces that share it form a block.
_CARRIERS = [{frame.rotation(at): n for n, frame in enumerate(FRAMES)} for at in _PIECES]
_CROSSES = [bytes(_SLOTS[slot] for slot in EDGES.slots if face in slot) for face in CENTRES]
# Edges are oriented on an axis if these stickers stay among themselves. An axis has two such sets.
_AXES = {bytes(sorted(map(frame.rotation, _EDGES))) for frame in FRAMES}


def _in_any_grip(slots: str) -> set[frozenset[str]]:
    names = {frozenset(slot): slot for slot in _SLOTS}
    return {
        frozenset(names[frozenset(map(frame.centre_at, slot))] for slot in slots.split())
        for frame in FRAMES
    }


_ROUX_BLOCKS = _in_any_grip("DL FL BL DFL DBL")
_SMALLEST_BLOCK = min(map(len, _ROUX_BLOCKS))
_LARGE_BLOCKS = {
    *_in_any_grip("DL FL BL DFL DBL DR BR DBR DF DB"),
    *_in_any_grip("DL FL BL DFL DBL DR BR DBR FR DFR"),
    frozenset(CORNERS.slots),
    frozenset(EDGES.slots),
}


def left_solved(scramble: str) -> Solved:
    """On any colour, and whether or not a block lines up with the centres."""
    try:
        images = reduce(bytes.translate, [_TURNS[word] for word in scramble.split()], _UNMOVED)
    except KeyError:
        images = SOLVED.after(scramble_moves(scramble)).stickers.images(256)
    blocks = _blocks(images)
    if any(large <= block for block in blocks for large in _LARGE_BLOCKS):
        return Solved.MUCH
    has_block = any(roux <= block for block in blocks for roux in _ROUX_BLOCKS)
    has_cross = any(cross.translate(images) == cross for cross in _CROSSES)
    return Solved.A_START if has_block or has_cross or _is_oriented(images) else Solved.NOTHING


def _blocks(images: bytes) -> list[set[str]]:
    carriers = bytes(map(getitem, _CARRIERS, _PIECES.translate(images)))
    return [
        {slot for slot, each in zip(_SLOTS, carriers, strict=True) if each == carrier}
        for carrier in set(carriers)
        if carriers.count(carrier) >= _SMALLEST_BLOCK
    ]


def _is_oriented(images: bytes) -> bool:
    """On two axes, as in a domino; or on one with two edges solved, as in an EOLine."""
    axes = sum(not axis.translate(images).translate(None, delete=axis) for axis in _AXES) // 2
    return axes > 1 or (axes == 1 and sum(images[edge] == edge for edge in _EDGES) >= 2)
