"""What statistics and advice need of one solve.

Digests are stored, so a change to one must raise `result.VERSION`.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from statistics import median_low

from msgspec import Struct

from smartcube.algs.last_layer import without_top_turns
from smartcube.analysis.result import Analysis, Split
from smartcube.cube.alg import cancel, stm
from smartcube.cube.notation import move_named
from smartcube.solves.solve import Solve, TimedTurn

MEMO = "memo"
STOP_MS = 700
"""Hands that rest this long in the middle of a step have stopped. A regrip is quicker."""
_STOP_GAPS = 3
"""For slow hands it takes this many of their usual gaps between turns."""


class StepTiming(Struct, array_like=True, gc=False):
    step: str
    case: str
    letters: str
    move_count: int
    recognition_ms: int
    execution_ms: int
    stopped_ms: int = 0
    """What stops added to the execution."""
    wasted: int = 0
    """Moves that cancel with their neighbours."""
    beyond_shortest: int | None = None
    """Moves, of a plain cross."""
    looks: int = 1
    algorithm: str = ""
    """For its case, as the person turned it."""

    @property
    def ms(self) -> int:
        return self.recognition_ms + self.execution_ms

    @property
    def turning_ms(self) -> int:
        return self.execution_ms - self.stopped_ms


class Digest(Struct, array_like=True, gc=False):
    ms: int
    solved: bool
    """Or one turn of the top short, with every step made."""
    timings: list[StepTiming]
    """Of the steps before any mistake. A blindfold attempt's memo is the first."""
    failed_case: str = ""
    """Only if that is sure."""
    failed_letters: str = ""
    date: float = 0
    solve_id: int = 0


def digest(solve_id: int, solve: Solve, analysis: Analysis) -> Digest:
    mistake, steps = analysis.mistake, analysis.steps
    is_whole = analysis.solved or any(
        it.name == "pll" and it.note != "unfinished" for it in steps[-1:]
    )
    timings = [StepTiming(MEMO, "", "", 0, solve.memo_ms, 0)] if solve.memo_ms else []
    made = steps[: mistake.step if mistake and not is_whole else None]
    usual_gap = _usual_gap_ms(solve.turns)
    for step, stops in zip(made, stops_in(solve.turns, made), strict=True):
        timings.append(_timing(step, sum(ms - usual_gap for ms in stops.values())))
    failed = (mistake.case or "", mistake.letters) if mistake and not mistake.unsure else ("", "")
    return Digest(solve.ms, is_whole, timings, *failed, solve.date or 0, solve_id)


def stops_in(turns: Sequence[TimedTurn], steps: Sequence[Split]) -> list[dict[int, int]]:
    """For each step, how long the hands stopped before which turns, once it was recognised."""
    found, begin, least = [], 0, max(STOP_MS, _STOP_GAPS * _usual_gap_ms(turns))
    for step in steps:
        end = min(step.end, len(turns))
        began_ms = turns[end - 1].ms - (step.execution_ms or 0) if end else 0
        inside = (at for at in range(begin + 1, end) if turns[at - 1].ms >= began_ms)
        gaps = {at: turns[at].ms - turns[at - 1].ms for at in inside}
        found.append({at: ms for at, ms in gaps.items() if ms >= least})
        begin = end
    return found


def beyond_shortest(step: Split) -> int | None:
    """A cross that comes with a pair is meant to be longer."""
    if step.shortest is None or step.note:
        return None
    return max(0, step.move_count - len(step.shortest.split()))


def _usual_gap_ms(turns: Sequence[TimedTurn]) -> int:
    return median_low([after.ms - before.ms for before, after in pairwise(turns)] or [0])


def _timing(step: Split, stopped_ms: int) -> StepTiming:
    algorithm = step.notation or step.moves if step.letters else without_top_turns(step.moves)
    return StepTiming(
        step.name,
        step.case or "",
        step.letters,
        step.move_count,
        step.recognition_ms or 0,
        step.execution_ms or 0,
        stopped_ms,
        _wasted(step.moves),
        beyond_shortest(step),
        step.looks or 1,
        algorithm if step.case else "",
    )


@lru_cache(maxsize=1024)
def _wasted(moves: str) -> int:
    made = [move_named(word) for word in moves.split()]
    return stm(made) - stm(cancel(made))
