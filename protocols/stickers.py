"""The two ways that cubes write down a state: sticker by sticker, or piece by piece."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from protocols.base import SOLVED_FACELETS
from protocols.fields import Field, require

FACES = "URFDLB"
_CENTRES = range(4, 54, 9)

# The piece that each of the 54 facelets is on, leaving out the facelet's own face.
_NEIGHBOURS = """
    LB B RB  L - R  LF F RF      UF U UB  F - B  DF D DB      UL U UR  L - R  DL D DR
    LF F RF  L - R  LB B RB      UB U UF  B - F  DB D DF      UR U UL  R - L  DR D DL
"""
_FACELET = {
    (face, frozenset(face + others)): index
    for index, (face, others) in enumerate(zip(SOLVED_FACELETS, _NEIGHBOURS.split(), strict=True))
}


def around_centres(faces: str) -> list[int]:
    """The facelets of these faces in reading order, without the centres."""
    return [9 * FACES.index(face) + at for face in faces for at in range(9) if at != 4]


class _Places:
    """Letters in the order of a packet. Centres that it leaves out are implied."""

    def __init__(self, places: Sequence[int]) -> None:
        implied = [centre for centre in _CENTRES if centre not in places]
        self._implied = "".join(SOLVED_FACELETS[centre] for centre in implied)
        self._sources = bytes(map([*places, *implied].index, range(54)))
        self._places = bytes(places)

    def facelets(self, letters: str) -> str:
        return _picked(letters + self._implied, self._sources)

    def letters(self, facelets: str) -> str:
        return _picked(facelets, self._places)


def _picked(letters: str, indices: bytes) -> str:
    return indices.translate(letters.encode().ljust(256)).decode()


class Stickers(Field[str]):
    """Facelets from colour codes. `colours` names the codes, and `places` the stickers."""

    def __init__(self, codes: Field[Sequence[int]], colours: str, places: Sequence[int]) -> None:
        self._codes, self._colours, self._places = codes, colours, _Places(places)
        self._letters = colours.encode().ljust(256, b"?")
        self.end = codes.end

    def read(self, data: bytes) -> str:
        letters = bytes(self._codes.read(data)).translate(self._letters).decode()
        facelets = self._places.facelets(letters)
        sound = set(map(facelets.count, FACES)) == {9}
        require(sound, "The state does not have nine stickers of each colour.")
        return facelets

    def write(self, data: bytearray, value: str) -> None:
        self._codes.write(data, [self._colours.index(at) for at in self._places.letters(value)])


class Arrangement(NamedTuple):
    """The corners or the edges: which piece is in each slot, and how it sits there."""

    pieces: Sequence[int]
    shifts: Sequence[int]
    """Letter k of the piece's name lies on face k + shift of the slot's name."""


class _Kind:
    def __init__(self, names: str) -> None:
        self.names = names.split()
        self._sides = len(self.names[0])
        self._looks = [
            [name[-shift:] + name[:-shift] for shift in range(self._sides)] for name in self.names
        ]
        self._sitting = {
            look: (piece, shift)
            for piece, looks in enumerate(self._looks)
            for shift, look in enumerate(looks)
        }
        self._all = set(range(len(self.names)))

    def letters(self, arrangement: Arrangement) -> str:
        require(set(arrangement.pieces) == self._all, "The state does not have each piece once.")
        looks, sides = self._looks, self._sides
        return "".join([looks[at][shift % sides] for at, shift in zip(*arrangement, strict=True)])

    def arrangement(self, letters: str) -> Arrangement:
        starts = range(0, len(letters), self._sides)
        found = [self._sitting[letters[at : at + self._sides]] for at in starts]
        return Arrangement([piece for piece, _ in found], [shift for _, shift in found])


class Slots:
    """A brand's numbering of corners and edges. Piece n is the one whose home is slot n."""

    def __init__(self, corners: str, edges: str) -> None:
        self._corners, self._edges = _Kind(corners), _Kind(edges)
        self._places = _Places(_facelets_of([*self._corners.names, *self._edges.names]))

    def facelets(self, corners: Arrangement, edges: Arrangement) -> str:
        return self._places.facelets(self._corners.letters(corners) + self._edges.letters(edges))

    def arrangements(self, facelets: str) -> tuple[Arrangement, Arrangement]:
        letters = self._places.letters(facelets)
        return self._corners.arrangement(letters[:24]), self._edges.arrangement(letters[24:])


def _facelets_of(pieces: Iterable[str]) -> list[int]:
    return [_FACELET[face, frozenset(piece)] for piece in pieces for face in piece]
