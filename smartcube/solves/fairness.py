"""Whether a scramble is a full one, or only a case."""

from smartcube.cube import Cube, parse
from smartcube.cube.alg import stm

FULL_MOVES = 15
MOST_IN_ORDER = 22
"""Of 48. No state among 30,000 random ones has more, by either measure; a last layer has 24."""

# On each face, the four corner stickers, each with the edge sticker on either side of it.
_NEIGHBOURS = [
    (face + corner, face + edge)
    for face in range(0, 54, 9)
    for corner, edges in {0: (1, 3), 2: (1, 5), 6: (3, 7), 8: (5, 7)}.items()
    for edge in edges
]


def is_mixed(cube: Cube) -> bool:
    """Whether it looks random: few stickers are at home, and few are beside their own colour."""
    colours = cube.facelets
    at_home = 48 - len(cube.stickers.support)
    matched = sum(colours[corner] == colours[edge] for corner, edge in _NEIGHBOURS)
    return max(at_home, matched) <= MOST_IN_ORDER


def is_full_scramble(cube: Cube, scramble: str = "") -> bool:
    """`scramble` is what led to the cube, if that is known."""
    return is_mixed(cube) and (not scramble or stm(parse(scramble).moves) >= FULL_MOVES)
