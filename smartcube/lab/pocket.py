"""The pocket cube: a cube's corners, taken up to rotation of the whole.

U, R and F never move the corner at DBL. Let it say which way round the cube is, and the other seven
give 7! × 3^6 states: few enough to search them all.
"""

from collections.abc import Iterator
from functools import cache
from itertools import permutations, product

import numpy as np
from numpy.typing import NDArray

from smartcube.cube import Alg, Cube, Move, Permutation
from smartcube.cube.alg import FACE_TURNS, sequence
from smartcube.cube.frame import FRAMES
from smartcube.cube.pieces import CORNERS, Pieces

TURNS = tuple(turn for turn in FACE_TURNS if turn.letter in "URF")
_ANCHOR = CORNERS.slots.index("DBL")
_UNSEEN = -1


def anchored(cube: Cube) -> Permutation:
    """The corners' stickers, recoloured so that the corner now at DBL is at home there."""
    anchor, stickers = CORNERS.stickers[_ANCHOR][0], cube.corners.stickers
    recoloured = (frame.rotation * stickers for frame in FRAMES)
    return Pieces.read(CORNERS, next(p for p in recoloured if p(anchor) == anchor)).stickers


def corners_solved(cube: Cube) -> bool:
    """Whether the corners are right among themselves. They need not match the centres."""
    return anchored(cube) == Permutation()


def optimum(cube: Cube) -> Alg:
    """A shortest solution of the corners, a half turn counting as one move."""
    depths, state = _depths(TURNS), anchored(cube)
    moves = []
    while depth := depths[_number(state)]:
        moves.append(next(t for t in TURNS if depths[_number(state * t.permutation)] < depth))
        state *= moves[-1].permutation
    return sequence(moves)


def describe_optimum(cube: Cube) -> str:
    best = optimum(cube)
    return f"{len(best.moves)} moves, from all {_depths(TURNS).size:,} states: {best}".strip(": ")


def depth_counts(half_turns: bool = True) -> list[int]:
    """How many states lie at each distance from solved."""
    turns = tuple(turn for turn in TURNS if half_turns or turn.amount != 2)
    return [int(count) for count in np.bincount(_depths(turns))]


@cache
def _numbers() -> tuple[dict[tuple[int, ...], int], dict[tuple[int, ...], int]]:
    """Numbers for the orders of the corners, and for their twists. Solved is 0 in both."""
    count = len(CORNERS.slots)
    orders = (order for order in permutations(range(count)) if order[_ANCHOR] == _ANCHOR)
    twists = (t for t in product(range(3), repeat=count) if not t[_ANCHOR] and not sum(t) % 3)
    return {o: n for n, o in enumerate(orders)}, {t: n for n, t in enumerate(twists)}


def _number(stickers: Permutation) -> int:
    orders, twists = _numbers()
    corners = Pieces.read(CORNERS, stickers)
    return orders[corners.occupants] * len(twists) + twists[corners.orientations]


def _tables(turn: Move) -> Iterator[NDArray[np.int32]]:
    """What the turn makes of each order, and then of each twist."""
    orders, twists = _numbers()
    corners = Pieces.read(CORNERS, turn.permutation)
    turned_orders = np.array(list(orders))[:, corners.occupants]
    turned_twists = (np.array(list(twists))[:, corners.occupants] + corners.orientations) % 3
    for numbers, turned in ((orders, turned_orders), (twists, turned_twists)):
        yield np.array([numbers[tuple(row)] for row in turned.tolist()], np.int32)


@cache
def _depths(turns: tuple[Move, ...]) -> NDArray[np.int8]:
    """Every state's distance from solved, by breadth-first search."""
    orders, twists = map(len, _numbers())
    tables = [tuple(_tables(turn)) for turn in turns]
    depths = np.full(orders * twists, _UNSEEN, np.int8)
    depths[0] = depth = 0
    while (frontier := np.flatnonzero(depths == depth).astype(np.int32)).size:
        depth += 1
        order, twist = np.divmod(frontier, twists)
        reached = np.zeros(depths.size, bool)
        for next_order, next_twist in tables:
            reached[next_order.take(order) * twists + next_twist.take(twist)] = True
        depths[reached & (depths == _UNSEEN)] = depth
    return depths
