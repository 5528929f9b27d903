"""Where a step of an analysis begins, and how the cube was held there."""

from itertools import takewhile

from smartcube.analysis.result import Analysis
from smartcube.cube import Frame, Move, parse
from smartcube.cube.frame import HOME


def moves_of(analysis: Analysis, begin: int, end: int | None) -> tuple[list[Move], list[Move]]:
    """The moves before these steps, with the rotations that open them, and then their own."""
    before, own = (
        [move for step in steps for move in parse(step.moves).expand()]
        for steps in (analysis.steps[:begin], analysis.steps[begin:end])
    )
    rotations = list(takewhile(lambda move: move.letter in "xyz", own))
    return before + rotations, own[len(rotations) :]


def frame_at(analysis: Analysis, step: int) -> Frame:
    return HOME.follow(moves_of(analysis, step, step + 1)[0])[1]
