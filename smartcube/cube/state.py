"""The cube group: corners × edges."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from smartcube.cube.alg import Alg, Move, motion
from smartcube.cube.facelets import ImpossibleCubeError, bare, looks_like_state, read_pieces
from smartcube.cube.frame import HOME, Frame
from smartcube.cube.geometry import SOLVED_FACELETS
from smartcube.cube.group import GroupElement, conjugate
from smartcube.cube.notation import parse
from smartcube.cube.permutation import Permutation
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind, Pieces

_LETTERS = SOLVED_FACELETS.encode()


class Orbit(NamedTuple):
    """Which of the 12 classes of assembled cubes one is in. No turn leaves its class."""

    twist: int = 0
    flip: int = 0
    swap: int = 0

    @property
    def faults(self) -> list[tuple[str, str]]:
        """What is wrong, each with what to do about it by hand."""
        way_back = "anticlockwise" if self.twist == 1 else "clockwise"
        known = (
            ("a corner is twisted", f"twist any one corner {way_back}"),
            ("an edge is flipped", "flip any one edge"),
            ("two pieces are swapped", "swap any two edges, keeping their flip"),
        )
        return [fault for fault, present in zip(known, self, strict=True) if present]


@dataclass(frozen=True, slots=True, repr=False)
class Cube(GroupElement):
    """A state, relative to the centres. It is also the element that takes a solved cube there.

    `corners` and `edges` are its two factors. They are stored together, as what they do to the
    stickers, which makes a product one table look-up.
    """

    stickers: Permutation
    """Sends each sticker from its home to where it is."""

    @staticmethod
    def of(alg: Alg | str) -> Cube:
        """A solved cube after this algorithm."""
        moves = (parse(alg) if isinstance(alg, str) else alg).expand()
        return SOLVED.after(moves)

    @staticmethod
    def from_pieces(corners: Pieces, edges: Pieces) -> Cube:
        return Cube(corners.stickers * edges.stickers)

    @staticmethod
    def assembled(facelets: str) -> Cube:
        """The cube with these stickers, in any of the 12 orbits."""
        return Cube.from_pieces(*read_pieces(facelets))

    @staticmethod
    def from_facelets(facelets: str) -> Cube:
        """The solvable cube with these stickers, or ImpossibleCubeError with the reason."""
        cube = Cube.assembled(facelets)
        if faults := cube.orbit.faults:
            wrong, remedy = (" and ".join(parts) for parts in zip(*faults, strict=True))
            raise ImpossibleCubeError(f"This cube cannot be solved because {wrong}: {remedy}.")
        return cube

    @staticmethod
    def read(text: str) -> Cube:
        """A state or a scramble."""
        return Cube.from_facelets(bare(text)) if Cube.is_state(text) else Cube.of(text)

    @staticmethod
    def is_state(text: str) -> bool:
        """Whether this text is a state, and so never a scramble."""
        return looks_like_state(text)

    @staticmethod
    def random(rng: Random) -> Cube:
        """A solvable cube, each one as likely as any other."""
        corners, edges = _random_pieces(CORNERS, rng), _random_pieces(EDGES, rng)
        while edges.permutation.parity != corners.permutation.parity:
            edges = _random_pieces(EDGES, rng)
        return Cube.from_pieces(corners, edges)

    @property
    def corners(self) -> Pieces:
        return Pieces.read(CORNERS, self.stickers)

    @property
    def edges(self) -> Pieces:
        return Pieces.read(EDGES, self.stickers)

    @property
    def facelets(self) -> str:
        return _colours(self.stickers)

    @property
    def is_solved(self) -> bool:
        return self.stickers == SOLVED.stickers

    @property
    def order(self) -> int:
        return self.stickers.order

    @property
    def orbit(self) -> Orbit:
        corners, edges = self.corners, self.edges
        swap = corners.permutation.parity ^ edges.permutation.parity
        return Orbit(corners.twist, edges.twist, swap)

    def __mul__(self, other: Cube) -> Cube:
        return Cube(self.stickers * other.stickers)

    def inverse(self) -> Cube:
        return Cube(self.stickers.inverse())

    def after(self, moves: Iterable[Move], frame: Frame = HOME) -> Cube:
        """This cube after a person who holds it in `frame` has made these moves."""
        return Cube(self.stickers * motion(frame.follow(moves)[0]))

    def places(self, frame: Frame) -> Permutation:
        """Sends each sticker to its place in space, when the cube is held in `frame`."""
        return self.stickers * frame.rotation

    def picture(self, frame: Frame) -> str:
        """The colours at the 54 places in space, when the cube is held in `frame`."""
        return _colours(self.places(frame))

    def seen_from(self, frame: Frame) -> Cube:
        """The same position, with the faces renamed as a person in `frame` names them."""
        return Cube(conjugate(frame.rotation.inverse(), self.stickers))

    def __repr__(self) -> str:
        return f"Cube.assembled({self.facelets!r})"


def _colours(stickers: Permutation) -> str:
    """Each sticker's letter, written at the place where that sticker is."""
    return bytes.maketrans(stickers.images(54), _LETTERS)[:54].decode()


def _random_pieces(kind: PieceKind, rng: Random) -> Pieces:
    count = len(kind.slots)
    free = [rng.randrange(kind.sides) for _ in range(count - 1)]
    permutation = Permutation(rng.sample(range(count), count))
    return Pieces(kind, permutation, (*free, -sum(free) % kind.sides))


SOLVED = Cube(Permutation())
