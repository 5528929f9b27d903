"""The 24 ways to hold a cube.

A person names moves by where the layers are. A smart cube names them by their centres' colours.
A frame translates between the two, and changes with every slice, wide turn and rotation.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, reduce
from itertools import product

from smartcube.cube.alg import Move
from smartcube.cube.geometry import CENTRES, COLOURS, FACES, MIRROR, OPPOSITE, SOLVED_FACELETS
from smartcube.cube.permutation import Permutation


@dataclass(frozen=True, slots=True)
class Frame:
    """Which centres are on top and in front. The default is white up, green front."""

    up: str = "U"
    front: str = "F"

    def __post_init__(self) -> None:
        if {self.up, self.front} - set(FACES) or self.front in (self.up, OPPOSITE[self.up]):
            raise ValueError(f"A cube cannot be held with {self.up} up and {self.front} in front")

    @property
    def rotation(self) -> Permutation:
        """The turn of the whole cube that takes the default frame to this one."""
        return _ROTATIONS[self]

    def centre_at(self, face: str) -> str:
        """The centre that a person sees on this side."""
        return SOLVED_FACELETS[self.rotation.inverse()(CENTRES[face])]

    def face_of(self, centre: str) -> str:
        """The side on which a person sees this centre."""
        return SOLVED_FACELETS[self.rotation(CENTRES[centre])]

    @cache  # noqa: B019 (there are only 24 frames to keep alive)
    def after(self, move: Move) -> Frame:
        return _frame_of(self.rotation * move.permutation)

    def sensed(self, move: Move) -> tuple[Move, ...]:
        """The face turns, named by centre, that the cube feels when a person makes this move."""
        return self._sensed(move.letter, move.turns)

    @cache  # noqa: B019
    def _sensed(self, letter: str, turns: int) -> tuple[Move, ...]:
        move = Move(letter)
        near = self.centre_at(move.face)
        outer, core, far = (turns if depth in move.depths else 0 for depth in (1, 2, 3))
        felt = {near: outer - core, OPPOSITE[near]: core - far}
        return tuple(Move.by(centre, amount) for centre, amount in felt.items() if amount)

    def shown(self, move: Move) -> Move:
        """What a person in this frame calls a move that is named by centre."""
        return Move.of_layers(self.face_of(move.face), move.depths, move.turns)

    def follow(self, moves: Iterable[Move]) -> tuple[tuple[Move, ...], Frame]:
        """The face turns that the cube feels through all these moves, and the frame they end in."""
        turns: list[Move] = []
        frame = self
        for move in moves:
            turns += frame.sensed(move)
            frame = frame.after(move)
        return tuple(turns), frame

    @cache  # noqa: B019
    def rotations_to(self, other: Frame) -> tuple[Move, ...]:
        """The fewest and easiest turns of the whole cube that lead to the other frame."""
        return next(way for way in _REGRIPS if reduce(Frame.after, way, self) == other)

    def __str__(self) -> str:
        return f"{COLOURS[self.up]} up, {COLOURS[self.front]} front"


def _frame_of(rotation: Permutation) -> Frame:
    source = rotation.inverse()
    return Frame(*(SOLVED_FACELETS[source(CENTRES[face])] for face in "UF"))


_X, _Y, _Z = (Move(letter).permutation for letter in "xyz")
_ROTATIONS = {
    _frame_of(tilt * _Y**spin): tilt * _Y**spin
    for tilt in (_X**0, _X, _X**2, _X**3, _Z, _Z**3)
    for spin in range(4)
}
_WHOLE_TURNS = [Move(letter, amount) for letter in "xyz" for amount in (1, 3, 2)]
_REGRIPS = sorted(
    (way for length in range(3) for way in product(_WHOLE_TURNS, repeat=length)),
    key=lambda way: (len(way), sum("yxz".index(move.letter) for move in way)),
)
FRAMES = tuple(_ROTATIONS)
HOME = Frame()
SYMMETRIES = tuple(each for turn in _ROTATIONS.values() for each in (turn, turn * MIRROR))
"""The 48 rotations and reflections, as what they do to the stickers."""
