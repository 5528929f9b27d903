"""The shortest cross, from a table of the best first turn for each of the 190,080."""

from functools import cache

from smartcube.cube import Frame
from smartcube.cube.alg import FACE_TURNS
from smartcube.cube.geometry import sticker_named
from smartcube.cube.pieces import EDGES

CROSS = [sticker_named(name) for name in ("DF", "DR", "DB", "DL")]
_NUMBERS = {place: number for number, place in enumerate(EDGES.places)}
_TURNS = [
    (turn, bytes(_NUMBERS[turn.permutation(place)] for place in _NUMBERS))
    for turn in sorted(FACE_TURNS, key=lambda turn: "RLFDUB".index(turn.letter))
]
"""Where each takes an edge sticker. Of equally short crosses, the handier turns come first."""
_SOLVED, _UNSEEN = 254, 255


def shortest_cross(places: bytes, frame: Frame) -> str:
    """Face turns, named by centre, that make the cross on the bottom of `frame`.

    `places` says where each of the 54 stickers is.
    """
    stickers, numbers, turns = _held_in(frame)
    a, b, c, d = [numbers[places[sticker]] for sticker in stickers]
    first_turns, made = _first_turns(), []
    while (nth := first_turns[a][b][c][d]) != _SOLVED:
        name, to = turns[nth]
        a, b, c, d = to[a], to[b], to[c], to[d]
        made.append(name)
    return " ".join(made)


@cache
def _held_in(frame: Frame) -> tuple[list[int], dict[int, int], list[tuple[str, bytes]]]:
    """`CROSS`, `_NUMBERS` and `_TURNS`, with everything named by centre."""
    back = frame.rotation.inverse()
    numbers = {back(place): number for place, number in _NUMBERS.items()}
    turns = [(str(frame.sensed(turn)[0]), to) for turn, to in _TURNS]
    return list(map(back, CROSS)), numbers, turns


@cache
def _first_turns() -> list[list[list[bytes]]]:
    """Which of `_TURNS`, by the numbers of the four stickers' places. A breadth-first search."""
    import numpy as np  # It is slow to import, and only a cross needs it.

    table = np.full((len(_NUMBERS),) * 4, _UNSEEN, np.uint8)
    frontier = np.array([[_NUMBERS[sticker]] for sticker in CROSS])
    table[tuple(frontier)] = _SOLVED
    while frontier.size:
        further = []
        for nth, (_, to) in enumerate(_TURNS):
            before = np.argsort(list(to))[frontier]
            further.append(before[:, table[tuple(before)] == _UNSEEN])
            table[tuple(further[-1])] = nth
        frontier = np.concatenate(further, axis=1)
    return [[list(map(bytes, rows)) for rows in block] for block in table]
