"""What each phase looks at, and how far that is from its goal. All is derived from the moves.

Here a cube is an array that gives, for each of the 54 places, the sticker that is there.
"""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from smartcube.cube import Permutation
from smartcube.cube.alg import FACE_TURNS
from smartcube.cube.pieces import CORNERS, EDGES

Array = NDArray[np.integer]

_UNSEEN = 99


def as_array(stickers: Permutation) -> Array:
    return np.frombuffer(stickers.inverse().images(54), np.uint8)


SOURCES = np.array([as_array(turn.permutation) for turn in FACE_TURNS])
"""For each face turn and place, where the sticker that arrives there comes from."""


class Coordinate:
    """Labels some stickers, and numbers the patterns that the turns can make of those labels."""

    def __init__(self, labels: Mapping[int, int], turns: Sequence[int]) -> None:
        places = list(labels)
        self._places = places
        self._labels = np.array([labels.get(sticker, 0) for sticker in range(54)], np.uint8)
        self._weights = (max(labels.values()) + 1) ** np.arange(len(places), dtype=np.int32)
        shuffles = [[places.index(source) for source in SOURCES[turn, places]] for turn in turns]

        patterns = fresh = self._labels[None, places]
        while len(fresh):
            known = len(patterns)
            patterns = np.concatenate([patterns, *(fresh[:, shuffle] for shuffle in shuffles)])
            self._keys, first = np.unique(patterns @ self._weights, return_index=True)
            patterns, fresh = patterns[first], patterns[first[first >= known]]

        self.size = len(patterns)
        self.goal = int(self.of(as_array(Permutation())[None])[0])
        self.after = np.stack([self._number(patterns[:, shuffle]) for shuffle in shuffles], axis=1)
        """By number and turn: the number after that turn."""

    def of(self, cubes: Array) -> Array:
        return self._number(self._labels[cubes[:, self._places]])

    def _number(self, patterns: Array) -> Array:
        return np.searchsorted(self._keys, patterns @ self._weights).astype(np.int32)


class SearchPhase:
    """Brings three coordinates to their goals. The middle layer's is paired with each other one."""

    def __init__(self, turns: Sequence[int], *labellings: Mapping[int, int]) -> None:
        self.turns = np.array(turns, np.uint8)
        self.coordinates = [Coordinate(labels, turns) for labels in labellings]
        corners, edges, self._middle = self.coordinates
        self._distances = [_distances(other, self._middle) for other in (corners, edges)]

    def at_least(self, corners: Array, edges: Array, middle: Array) -> Array:
        """A lower bound on the turns still needed, which is 0 only at the goal."""
        by_corners, by_edges = self._distances
        width = self._middle.size
        bound: Array = np.maximum(
            by_corners.take(corners * width + middle), by_edges.take(edges * width + middle)
        )
        return bound


@cache
def phases() -> tuple[SearchPhase, SearchPhase]:
    """First reach the subgroup ⟨U, D, R2, L2, F2, B2⟩, then solve the cube inside it."""
    outer, middle = EDGES.stickers[:8], EDGES.stickers[8:]
    orient = SearchPhase(
        range(len(FACE_TURNS)),
        _orientations(CORNERS.stickers),
        _orientations(EDGES.stickers),
        {sticker: edge in middle for edge in EDGES.stickers for sticker in edge},
    )
    permute = SearchPhase(
        [at for at, turn in enumerate(FACE_TURNS) if turn.face in "UD" or turn.amount == 2],
        *map(_identities, (CORNERS.stickers, outer, middle)),
    )
    return orient, permute


def _orientations(pieces: Sequence[Sequence[int]]) -> dict[int, int]:
    return {sticker: sticker == piece[0] for piece in pieces for sticker in piece}


def _identities(pieces: Sequence[Sequence[int]]) -> dict[int, int]:
    return {piece[0]: number for number, piece in enumerate(pieces)}


def _distances(a: Coordinate, b: Coordinate) -> Array:
    """The fewest turns that solve each pair of values, by breadth-first search from the goal."""
    distances = np.full(a.size * b.size, _UNSEEN, np.uint8)
    distances[a.goal * b.size + b.goal] = depth = 0
    while len(frontier := np.flatnonzero(distances == depth)):
        depth += 1
        reached = np.zeros(len(distances), bool)
        rows, columns = np.divmod(frontier, b.size)
        for a_after, b_after in zip(a.after.T * b.size, b.after.T, strict=True):
            reached[a_after.take(rows) + b_after.take(columns)] = True
        distances[reached & (distances == _UNSEEN)] = depth
    return distances
