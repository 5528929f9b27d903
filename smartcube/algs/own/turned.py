"""Finds an algorithm in the turns that a person makes to show it."""

from collections.abc import Sequence

from smartcube.algs.cases import Case, effect_of
from smartcube.cube import SOLVED, Frame, Move
from smartcube.cube.alg import cancel


def turns_doing(case: Case, turns: Sequence[Move], frame: Frame) -> tuple[Move, ...]:
    """The latest quarter turns that do this case, if any do, for someone holding it in `frame`.

    Fiddling beforehand is left out, and so is a slip that was taken back.
    """
    wanted, cube = effect_of(case), SOLVED
    for start in reversed(range(len(turns))):
        cube = SOLVED.after([turns[start]]) * cube
        if cube.seen_from(frame).stickers == wanted:
            return tuple(quarter for move in cancel(turns[start:]) for quarter in move.quarters())
    return ()
