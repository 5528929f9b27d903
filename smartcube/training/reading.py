"""Reads a learner's turns as moves, by state and with no regard to timing.

A cube reports a slice as two opposite faces, so `U D'` may be E. As far as the turns fit the moves
that are expected, those are what was made. After that, two faces that make a slice are one.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from smartcube.cube.alg import Move, Moves, cancel
from smartcube.cube.frame import Frame


class Reading(NamedTuple):
    """Moves as the person names them, with whatever they took back left out."""

    expected: Moves
    """The first of them, which are what was expected."""
    others: Moves
    frame: Frame
    """How the cube is held after them all."""
    on_course: bool
    """Whether the others are at most a part of what is expected next."""

    @property
    def moves(self) -> Moves:
        return self.expected + self.others


def read(turns: Moves, frame: Frame, expected: Moves = (), slices: bool = True) -> Reading:
    """`turns` are named by centre, and began with the cube held in `frame`."""
    runs = runs_of(cancel(turns))
    matched: Moves = ()
    on_course = not runs
    for due in runs_of(cancel(expected)):
        felt, after = frame.follow(due)
        if not runs or set(runs[0]) != set(cancel(felt)):
            on_course = not runs or (len(runs) == 1 and _is_part(runs[0], cancel(felt)))
            break
        matched, frame, runs = matched + due, after, runs[1:]
        on_course = not runs
    others: Moves = ()
    for run in runs:
        moves = _named(run, frame, slices)
        others, frame = others + moves, frame.follow(moves)[1]
    return Reading(matched, others, frame, on_course)


def runs_of(moves: Iterable[Move]) -> list[Moves]:
    """Neighbours on one axis belong together, since their order makes no difference."""
    return [tuple(run) for _, run in groupby(moves, key=lambda move: move.axis)]


def _is_part(made: Moves, due: Moves) -> bool:
    return all(turn in due or Move(turn.letter, 2) in due for turn in made)


def _named(run: Moves, frame: Frame, slices: bool) -> Moves:
    if slices and len(run) == 2 and run[0].amount + run[1].amount == 4:
        return (Move.of_layers(frame.face_of(run[0].face), range(2, 3), run[1].amount),)
    return tuple(map(frame.shown, run))
