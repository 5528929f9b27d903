"""The Rubik's Square: four squares round a point, with three edges of each colour."""

from smartcube.lab.shapes.shape import Shape, Word

SQUARE = Shape(
    polygons=((1, 4, 6, 3), (2, 5, 7, 4), (6, 9, 11, 8), (7, 10, 12, 9)),
    colours=((1, 2, 4), (3, 6, 8), (5, 7, 10), (9, 11, 12)),
)

_TL, _TR, _LB = "13122233312", "21242424211124442444222", "34313131331311333444"
_WORDS = {
    "Top ↔ left": _TL,
    "Top ↔ right": _TR,
    "Left ↔ bottom": _LB,
    "Right ↔ bottom": "4243332422444243",
    "Top ↔ bottom": _TL + _LB + _TL,
    "Left ↔ right": _TL + _TR + _TL,
    "Line move 1 ↔ 3": "1211222121222",
}


def named_moves(shape: Shape) -> dict[str, Word]:
    """The paper's moves that exchange two colour groups, and its line move, corrected."""
    return {name: tuple(map(int, word)) for name, word in _WORDS.items() if shape == SQUARE}
