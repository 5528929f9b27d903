"""Between moves as other timers write them and turns as a smart cube reports them.

A written move names a layer by where it is after the scramble, and may be a half turn, a slice, a
wide turn or a rotation. A reported turn is a quarter turn of a face that is named by its centre.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from msgspec.structs import replace

from smartcube.cube import Cube, Frame, parse
from smartcube.cube.alg import QUARTER_TURNS
from smartcube.cube.frame import HOME
from smartcube.cube.notation import move_named
from smartcube.errors import SmartcubeError
from smartcube.solves.solve import Solve, StepTime, TimedTurn

_MAY_MOVE_CENTRES = re.compile("[a-zMES]")


def as_reported(solve: Solve) -> Solve:
    """A solve from outside, with its turns as a cube reports them and its steps placed in them."""
    if not solve.turns:
        return solve
    frame = HOME if solve.state else held_after(solve.scramble)
    are_plain = QUARTER_TURNS.keys() >= {turn.move for turn in solve.turns}
    # A smart cube's turns may have been written down by centre, whatever the scramble did.
    if not (are_plain and (frame == HOME or _solves_by_centre(solve))):
        solve = replace(solve, turns=_sensed(solve.turns, frame), written_turns=solve.turns)
    if not solve.steps:
        return solve
    return replace(solve, steps=placed(solve.steps, [turn.ms for turn in solve.turns]))


def as_written(solve: Solve) -> Sequence[TimedTurn]:
    """The moves that solve the cube when they are made straight after the scramble."""
    if solve.written_turns:
        return solve.written_turns
    if (frame := held_after(solve.scramble)) == HOME:
        return solve.turns
    return [replace(turn, move=str(frame.shown(move_named(turn.move)))) for turn in solve.turns]


def may_move_centres(scramble: str) -> bool:
    return bool(_MAY_MOVE_CENTRES.search(scramble))


def held_after(scramble: str) -> Frame:
    """How a scramble leaves the cube held. One for blindfold ends in wide turns."""
    if not may_move_centres(scramble) or Cube.is_state(scramble):
        return HOME
    try:
        return HOME.follow(parse(scramble).expand())[1]
    except SmartcubeError:
        return HOME


def _solves_by_centre(solve: Solve) -> bool:
    return Cube.of(solve.scramble).after([move_named(turn.move) for turn in solve.turns]).is_solved


def _sensed(written: Sequence[TimedTurn], frame: Frame) -> tuple[TimedTurn, ...]:
    turns = []
    for turn in written:
        quarters, frame = _felt(turn.move, frame)
        turns += [TimedTurn(quarter, turn.ms, turn.source) for quarter in quarters]
    return tuple(turns)


@lru_cache(maxsize=4096)
def _felt(name: str, frame: Frame) -> tuple[list[str], Frame]:
    turns, after = frame.follow(move_named(name).quarters())
    return [str(turn) for turn in turns], after


def placed(steps: Sequence[StepTime], turn_times: Sequence[int]) -> tuple[StepTime, ...]:
    """Steps that have only their times end with the last turn made in that time."""
    if 0 < steps[-1].end <= len(turn_times):
        return tuple(steps)
    made = sorted(turn_times)
    times = accumulate([step.thinking_ms + step.turning_ms for step in steps[:-1]])
    ends = [bisect_right(made, ms) for ms in times] + [len(made)]
    pairs = zip(steps, ends, strict=True)
    return tuple(
        [StepTime(s.label, s.thinking_ms, s.turning_ms, end, s.letters) for s, end in pairs]
    )
