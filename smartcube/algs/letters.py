"""Blindfold solvers' letters for stickers, in any script.

A *scheme* is text with 24 letters, for the stickers that Speffz calls A to X. Letters of several
characters, such as `Sz`, need spaces between them all. A scheme of 48 has the corners' letters and
then the edges'.
"""

import unicodedata
from functools import lru_cache

from smartcube.cube.geometry import FACES
from smartcube.errors import SmartcubeError

SPEFFZ = "ABCDEFGHIJKLMNOPQRSTUVWX"

SCHEMES = {
    "Speffz": (SPEFFZ, SPEFFZ),
    "Chichu": ("DGJAECMQBLYNKISZHFPTWXRO", "EGACDTLXBQJSHZPRFWNYIOMK"),
}
"""The well-known schemes by name: the corners' letters, and the edges'."""

MAX_LETTER_CHARACTERS = 8

# Speffz goes round each face clockwise from its top left, and takes the faces in this order.
CORNER_STICKERS, EDGE_STICKERS = (
    tuple(9 * FACES.index(face) + at for face in "ULFRBD" for at in clockwise)
    for clockwise in ((0, 2, 8, 6), (1, 5, 7, 3))
)
_POSITIONS = {sticker: at for at, sticker in enumerate(CORNER_STICKERS + EDGE_STICKERS)}


def letter_of(sticker: int, scheme: str = SPEFFZ) -> str:
    """The letter of a corner or edge sticker."""
    letters = letters_in(scheme)
    return letters[_POSITIONS[sticker] % len(letters)]


def joined(corners: str, edges: str) -> str:
    """One scheme of 48 letters."""
    return " ".join(letters_in(corners) + letters_in(edges))


@lru_cache(maxsize=16)
def letters_in(scheme: str) -> tuple[str, ...]:
    if len(scheme) == len(SPEFFZ):
        return tuple(scheme)
    words = scheme.replace(",", " ").split()
    if len(words) == len(SPEFFZ):
        return tuple(words)
    if len(scheme.split()) == 2 * len(SPEFFZ):
        return tuple(scheme.split())
    letters: list[str] = []
    for character in "".join(words):
        # An accent or a vowel sign belongs to the letter before it.
        if letters and unicodedata.category(character).startswith("M"):
            letters[-1] += character
        else:
            letters.append(character)
    return tuple(letters)


def check_scheme(scheme: str, name: str = "letter scheme") -> None:
    """Refuses a scheme that does not give each of the 24 stickers a letter of its own."""
    letters = letters_in(scheme)
    if len(letters) != len(SPEFFZ):
        raise SmartcubeError(f"The {name} needs 24 letters, but this one has {len(letters)}.")
    for letter in letters:
        if letter.isspace() or not letter.isprintable() or len(letter) > MAX_LETTER_CHARACTERS:
            raise SmartcubeError(f"The {name} has {letter[:20]!r}, which is not a letter.")
        if letters.count(letter) > 1:
            raise SmartcubeError(f"The {name} has {letter!r} more than once.")
