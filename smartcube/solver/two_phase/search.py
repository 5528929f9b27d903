"""Depth-first search that takes thousands of positions a step, so that numpy does the work."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from smartcube.cube import Cube, Frame, Move
from smartcube.cube.alg import FACE_TURNS, undo
from smartcube.solver.two_phase.tables import SOURCES, Array, SearchPhase, as_array, phases

_BATCH = 4096
_LONGEST_SECOND_PHASE = 11
_FRAMES = (Frame("U", "F"), Frame("R", "U"), Frame("F", "R"))
# Turns on one axis commute, so they are tried in one order only.
_MAY_FOLLOW = np.array(
    [[a.axis != b.axis or a.face < b.face for b in FACE_TURNS] for a in FACE_TURNS]
)


class _Paths(NamedTuple):
    """Many sequences of turns of one length, each with the view that it starts from."""

    views: Array
    turns: Array

    def pick(self, which: Array | slice) -> _Paths:
        return _Paths(self.views[which], self.turns[which])


def short_solution(cube: Cube) -> tuple[Move, ...]:
    """Face turns that solve the cube, which must be solvable: about 20 of them."""
    # The search is much quicker for some cubes than others, so equivalent ones are tried at once:
    # the cube and its inverse, each with three axes upright. A symmetric cube has fewer than six.
    views = {
        either.seen_from(frame): (frame, inverted)
        for frame in _FRAMES
        for either, inverted in ((cube, False), (cube.inverse(), True))
    }
    found = next(_solutions(np.array([as_array(view.stickers) for view in views])))
    frame, inverted = list(views.values())[found.views[0]]
    turns, _ = frame.follow(FACE_TURNS[turn] for turn in found.turns[0])
    return undo(turns) if inverted else turns


def _solutions(cubes: Array) -> Iterator[_Paths]:
    """Ever longer first phases, until one of them leaves a short second phase."""
    orient, permute = phases()
    start = _Paths(np.arange(len(cubes)), np.empty((len(cubes), 0), np.uint8))
    for length in count():
        for oriented in _extend(orient, start, _coordinates(orient, cubes, start), length):
            if length:  # One that ends inside the subgroup has been tried as a shorter one.
                ends_outside = ~np.isin(oriented.turns[:, -1], permute.turns)
                oriented = oriented.pick(np.flatnonzero(ends_outside))
            coordinates = _coordinates(permute, cubes, oriented)
            for rest in range(_LONGEST_SECOND_PHASE + 1):
                yield from _extend(permute, oriented, coordinates, rest)


def _coordinates(phase: SearchPhase, cubes: Array, paths: _Paths) -> list[Array]:
    reached = cubes[paths.views]
    for turns in paths.turns.T:
        reached = np.take_along_axis(reached, SOURCES[turns], axis=1)
    return [coordinate.of(reached) for coordinate in phase.coordinates]


def _extend(phase: SearchPhase, paths: _Paths, values: list[Array], left: int) -> Iterator[_Paths]:
    """Every way to reach the phase's goal from these paths in exactly `left` more turns."""
    hopeful = np.flatnonzero(phase.at_least(*values) <= left)
    for first in range(0, len(hopeful), _BATCH):
        batch = hopeful[first : first + _BATCH]
        parents = paths.pick(batch)
        if not left:
            yield parents
            continue
        children = [
            coordinate.after.take(value[batch], axis=0)
            for coordinate, value in zip(phase.coordinates, values, strict=True)
        ]
        worthwhile = phase.at_least(*children) < left
        if parents.turns.size:
            worthwhile &= _MAY_FOLLOW[:, phase.turns].take(parents.turns[:, -1], axis=0)
        kept = np.flatnonzero(worthwhile)
        parent, turn = np.divmod(kept, len(phase.turns))
        turns = np.column_stack([parents.turns.take(parent, axis=0), phase.turns[turn]])
        longer = _Paths(parents.views[parent], turns)
        yield from _extend(phase, longer, [child.take(kept) for child in children], left - 1)
