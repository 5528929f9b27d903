"""Corners and edges, each as a permutation that acts on orientations."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from smartcube.cube.geometry import sticker_named
from smartcube.cube.group import GroupElement
from smartcube.cube.permutation import Permutation


@dataclass(frozen=True)
class PieceKind:
    name: str
    slots: tuple[str, ...]
    """The slots' names. A piece has the number of its home slot."""

    @cached_property
    def stickers(self) -> tuple[tuple[int, ...], ...]:
        """The stickers of each slot, clockwise from the one that orientation is measured by."""
        return tuple(
            tuple(sticker_named(slot[k:] + slot[:k]) for k in range(self.sides))
            for slot in self.slots
        )

    @cached_property
    def places(self) -> dict[int, tuple[int, int]]:
        """For each sticker of this kind, its slot and which of the slot's stickers it is."""
        return {
            sticker: (slot, side)
            for slot, stickers in enumerate(self.stickers)
            for side, sticker in enumerate(stickers)
        }

    @property
    def sides(self) -> int:
        return len(self.slots[0])

    def moved_by(self, effect: Permutation) -> list[int]:
        """The first sticker of each piece of this kind that an effect moves or turns."""
        images = effect.images(54)
        return [piece[0] for piece in self.stickers if images[piece[0]] != piece[0]]


CORNERS = PieceKind("corner", ("URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DBL", "DRB"))
EDGES = PieceKind("edge", ("UR", "UF", "UL", "UB", "DR", "DF", "DL", "DB", "FR", "FL", "BL", "BR"))


def pieces_moved(effect: Permutation) -> int:
    return len(CORNERS.moved_by(effect) + EDGES.moved_by(effect))


def kind_of(sticker: int) -> PieceKind:
    return CORNERS if sticker in CORNERS.places else EDGES


def piece_of(sticker: int) -> tuple[int, ...]:
    """All the stickers of its slot, in the order of `PieceKind.stickers`. A centre has none."""
    return _PIECES.get(sticker, ())


def round_its_piece(sticker: int) -> tuple[int, ...]:
    """The stickers of its slot, clockwise from this one."""
    piece = piece_of(sticker)
    at = piece.index(sticker)
    return piece[at:] + piece[:at]


_PIECES = {at: piece for kind in (CORNERS, EDGES) for piece in kind.stickers for at in piece}


@dataclass(frozen=True, slots=True)
class Pieces(GroupElement):
    """All the pieces of one kind: an element of a semidirect product."""

    kind: PieceKind
    permutation: Permutation
    """Sends each piece to the slot that it sits in."""
    orientations: tuple[int, ...]
    """By slot: how far clockwise the piece there is turned."""

    @staticmethod
    def read(kind: PieceKind, stickers: Permutation) -> Pieces:
        """What a permutation of stickers does to the pieces of this kind."""
        slots, sides = zip(*(kind.places[stickers(own[0])] for own in kind.stickers), strict=True)
        permutation = Permutation(slots)
        return Pieces(kind, permutation, permutation.apply(sides))

    @property
    def stickers(self) -> Permutation:
        images = list(range(54))
        for sticker, (piece, side) in self.kind.places.items():
            slot = self.permutation(piece)
            turned = (side + self.orientations[slot]) % self.kind.sides
            images[sticker] = self.kind.stickers[slot][turned]
        return Permutation(images)

    @property
    def occupants(self) -> tuple[int, ...]:
        """By slot: the piece that sits there."""
        return self.permutation.apply(range(len(self.orientations)))

    @property
    def twist(self) -> int:
        """The total of the orientations, which no turn can change."""
        return sum(self.orientations) % self.kind.sides

    def __mul__(self, other: Pieces) -> Pieces:
        carried = other.permutation.apply(self.orientations)
        sums = ((a + b) % self.kind.sides for a, b in zip(carried, other.orientations, strict=True))
        return Pieces(self.kind, self.permutation * other.permutation, tuple(sums))

    def inverse(self) -> Pieces:
        back = self.permutation.inverse()
        return Pieces(
            self.kind, back, back.apply([-o % self.kind.sides for o in self.orientations])
        )
