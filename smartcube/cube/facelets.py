"""Reads 54 letters into pieces, and says what is wrong when they show no real cube."""

from collections import Counter
from collections.abc import Iterable

from smartcube.cube.geometry import CENTRES, COLOURS, FACES, SOLVED_FACELETS
from smartcube.cube.permutation import Permutation
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind, Pieces
from smartcube.errors import SmartcubeError

# Every way that a real piece can look in a slot, with that piece and its orientation.
_LOOKS = {
    name[-turn:] + name[:-turn]: (piece, turn)
    for kind in (CORNERS, EDGES)
    for piece, name in enumerate(kind.slots)
    for turn in range(kind.sides)
}


class ImpossibleCubeError(SmartcubeError):
    def __init__(self, message: str, stickers: Iterable[int] = ()) -> None:
        super().__init__(message)
        self.stickers = frozenset(stickers)
        """The stickers to look at, where some can be singled out."""


def bare(text: str) -> str:
    """A state as it was typed, without its spacing and in capitals."""
    return "".join(text.split()).upper()


def has_six_faces(text: str) -> bool:
    """Whether this is 54 face letters with every centre in its place, however they are spaced."""
    letters = bare(text)
    return len(letters) == 54 and letters[4::9] == FACES and set(letters) == set(FACES)


def looks_like_state(text: str) -> bool:
    """Whether a state was meant, even a mistyped one, which must not pass for a scramble.

    Moves are typed apart. A state is one word, or about 54 letters in faces or in rows.
    """
    letters, words = bare(text), text.split()
    if not letters.isalpha() or sum(letter in FACES for letter in letters) <= 40:
        return False
    [(usual_length, _)] = Counter(map(len, words)).most_common(1)
    in_faces_or_rows = len(words) <= 6 or usual_length in (3, 9)
    return len(words) == 1 or has_six_faces(text) or (in_faces_or_rows and len(letters) <= 63)


def join_states(lines: Iterable[str]) -> list[str]:
    """The lines, with each state that spans several moved to the first. The others become blank."""
    joined = list(lines)
    for at, line in enumerate(joined):
        if len(letters := bare(line)) > 27 or not letters.isalpha():
            continue
        span = joined[at : at + (6 if 8 <= len(letters) <= 10 else 54 // len(letters))]
        whole = " ".join(span)
        is_six_words = len(span) == len(whole.split()) == 6
        if has_six_faces(whole) or (is_six_words and looks_like_state(whole)):
            joined[at : at + len(span)] = [whole] + [""] * (len(span) - 1)
    return joined


def read_pieces(facelets: str) -> tuple[Pieces, Pieces]:
    """The corners and the edges. They may still be put together in a way that cannot be solved."""
    facelets = "".join(facelets.split())
    if len(facelets) != 54:
        raise ImpossibleCubeError(f"A state has 54 letters, but this one has {len(facelets)}.")
    for at, letter in enumerate(facelets):
        if letter not in FACES:
            raise ImpossibleCubeError(
                f"Letter {at + 1} of the state is {letter!r}, which is not one of {FACES}.", [at]
            )
    if miscounted := [face for face in FACES if facelets.count(face) != 9]:
        counts = " and ".join(f"{facelets.count(f)} {f} ({COLOURS[f]})" for f in miscounted)
        raise ImpossibleCubeError(
            f"Each colour has 9 stickers, but this cube has {counts}.", _suspects(facelets)
        )
    if moved := [at for face, at in CENTRES.items() if facelets[at] != face]:
        raise ImpossibleCubeError(
            f"The centres must read {FACES}, but they read {facelets[4::9]}.", moved
        )
    return _read(CORNERS, facelets), _read(EDGES, facelets)


def colour_name(letters: str) -> str:
    """A piece by its colours, such as `white-green`."""
    return "-".join(COLOURS[letter] for letter in letters)


def _looks(kind: PieceKind, facelets: str) -> list[str]:
    return ["".join([facelets[at] for at in stickers]) for stickers in kind.stickers]


def _read(kind: PieceKind, facelets: str) -> Pieces:
    pieces, orientations = [], []
    for slot, look in zip(kind.slots, _looks(kind, facelets), strict=True):
        if look not in _LOOKS:
            problem = f"The {kind.name} at {slot} is {colour_name(look)}, which no cube has."
            raise ImpossibleCubeError(problem, _suspects(facelets))
        piece, orientation = _LOOKS[look]
        if piece in pieces:
            problem = f"The {colour_name(kind.slots[piece])} {kind.name} appears twice."
            raise ImpossibleCubeError(problem, _suspects(facelets))
        pieces.append(piece)
        orientations.append(orientation)
    return Pieces(kind, Permutation(pieces).inverse(), tuple(orientations))


def _suspects(facelets: str) -> list[int]:
    """The stickers of every piece that does not exist or appears twice, and of wrong centres."""
    suspects = [at for at in CENTRES.values() if facelets[at] != SOLVED_FACELETS[at]]
    for kind in (CORNERS, EDGES):
        pieces = [_LOOKS[look][0] if look in _LOOKS else None for look in _looks(kind, facelets)]
        for piece, stickers in zip(pieces, kind.stickers, strict=True):
            if piece is None or pieces.count(piece) > 1:
                suspects += stickers
    return suspects
