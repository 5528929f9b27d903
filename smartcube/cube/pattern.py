"""A pattern is a goal that names only some pieces, such as the cross."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

from smartcube.cube.frame import Frame
from smartcube.cube.geometry import SOLVED_FACELETS, sticker_named
from smartcube.cube.permutation import MAX_POINTS
from smartcube.cube.state import Cube

_FACE_AT = SOLVED_FACELETS.encode().ljust(MAX_POINTS)


def looks_of(cubes: Iterable[bytes]) -> list[int]:
    """From the places of a cube's 54 stickers to the faces that they are on, a byte for each.

    That is one number, the cube's *look*, so that a match is a single `&`.
    """
    return list(map(int.from_bytes, map(bytes.translate, cubes, repeat(_FACE_AT))))


@dataclass(frozen=True)
class Pattern:
    goals: frozenset[tuple[int, int]] = frozenset()
    """Stickers, each with a place. A sticker need only be on the same face as its place."""

    @staticmethod
    def oriented(stickers: str) -> Pattern:
        """These stickers, such as `UF UFR`, are somewhere on their own faces."""
        return Pattern(frozenset((at, at) for at in map(sticker_named, stickers.split())))

    @staticmethod
    def solved(pieces: str) -> Pattern:
        """These pieces are at home: all their stickers are on their own faces."""
        names = (name[k:] + name[:k] for name in pieces.split() for k in range(len(name)))
        return Pattern.oriented(" ".join(names))

    def __and__(self, other: Pattern) -> Pattern:
        return Pattern(self.goals | other.goals)

    def after(self, change: Cube) -> Pattern:
        """What the pattern becomes when its pieces are carried along by whole layers."""
        return Pattern(frozenset((at, change.stickers(place)) for at, place in self.goals))

    def held_in(self, frame: Frame) -> Pattern:
        """The same goal for a person who names the faces as they are in `frame`."""
        back = frame.rotation.inverse()
        return Pattern(frozenset((back(at), back(place)) for at, place in self.goals))

    def matches(self, cube: Cube) -> bool:
        (look,) = looks_of([cube.stickers.images(54)])
        return look & self.mask == self.look

    @cached_property
    def mask(self) -> int:
        """The bytes of a look that matter."""
        return sum(0xFF << 8 * (53 - at) for at, _ in self.goals)

    @cached_property
    def look(self) -> int:
        """What those bytes must be."""
        return sum(_FACE_AT[place] << 8 * (53 - at) for at, place in self.goals)
