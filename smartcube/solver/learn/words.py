"""Pieces, places and moves as a learner would say them."""

from collections.abc import Iterable
from dataclasses import dataclass

from smartcube.cube.alg import Move
from smartcube.cube.frame import HOME, Frame
from smartcube.cube.geometry import COLOURS, SOLVED_FACELETS, sticker_name
from smartcube.cube.state import Cube

_SIDES = {"U": "top", "D": "bottom", "F": "front", "B": "back", "R": "right", "L": "left"}
_SLICES = {"M": "left and right", "E": "top and bottom", "S": "front and back"}
_WAYS = {1: "clockwise", 2: "half way round", 3: "anticlockwise"}
_SLICE_WAYS = {
    "M": ("downwards in front", "upwards in front"),
    "E": ("to the right in front", "to the left in front"),
    "S": ("to the right on top", "to the left on top"),
}


@dataclass(frozen=True, slots=True)
class Naming:
    """Names what is at each place of a cube, which is given as seen from the frame."""

    cube: Cube
    frame: Frame = HOME

    def sticker(self, place: int) -> str:
        """Such as `white`."""
        return self._colour(SOLVED_FACELETS[self.cube.stickers.inverse()(place)])

    def piece(self, place: int) -> str:
        """Such as `the white-green-red corner`, whichever of its stickers is asked about."""
        faces = sticker_name(self.cube.stickers.inverse()(place))
        # Its colours are in one order however the cube is held, so a piece has one name.
        colours = [COLOURS[each] for each in _in_order("".join(map(self.frame.centre_at, faces)))]
        return f"the {'-'.join(colours)} {'corner' if faces[2:] else 'edge'}"

    def _colour(self, face: str) -> str:
        return COLOURS[self.frame.centre_at(face)]


def where(place: int) -> str:
    """Such as `the top front right`."""
    return "the " + " ".join(_SIDES[face] for face in _in_order(sticker_name(place)))


def side(place: int) -> str:
    """The side that a sticker is on, such as `the top`."""
    return f"the {_SIDES[SOLVED_FACELETS[place]]}"


def layer(move: Move) -> str:
    if move.letter in _SLICES:
        return f"the slice between {_SLICES[move.letter]}"
    return f"the {_SIDES[move.face]} layer"


def turning(move: Move) -> str:
    """Such as `the top layer clockwise`."""
    if move.letter in _SLICES and move.amount != 2:
        return f"{layer(move)} {_SLICE_WAYS[move.letter][move.amount // 2]}"
    return f"{layer(move)} {_WAYS[move.amount]}"


def listed(things: Iterable[str]) -> str:
    *others, last = things
    return f"{', '.join(others)} and {last}" if others else last


def _in_order(faces: str) -> list[str]:
    return [face for face in _SIDES if face in faces]
