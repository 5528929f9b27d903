"""What statistics and advice need of one solve.

Digests are stored, so a change to one must raise `result.VERSION`.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from operator import sub
from statistics import median_low

from msgspec import Struct

from smartcube.algs.last_layer import without_top_turns
from smartcube.analysis.result import Analysis, Split
from smartcube.cube.alg import cancel
from smartcube.cube.notation import move_named
from smartcube.solves.solve import Solve, TimedTurn

MEMO = "memo"
STOP_MS = 700
"""Hands that rest this long in the middle of a step have stopped. A regrip is quicker."""
_STOP_GAPS = 3
"""For slow hands it takes this many of their usual gaps between turns."""
_TWICE_IN_A_ROW = re.compile(r"([^xyz\s'2])['2]* \1")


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
    """Only if that is sure, and the case was tried and not just left out."""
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
    stops, usual_gap = _stops(solve.turns, made)
    for step, gaps in zip(made, stops, strict=True):
        timings.append(_timing(step, sum(gaps.values()) - usual_gap * len(gaps)))
    failed = "", ""
    if mistake and not mistake.unsure and analysis.wrong_step is not None:
        failed = mistake.case or "", mistake.letters
    return Digest(solve.ms, is_whole, timings, *failed, solve.date or 0, solve_id)


def stops_in(turns: Sequence[TimedTurn], steps: Sequence[Split]) -> list[dict[int, int]]:
    """For each step, how long the hands stopped before which turns, once it was recognised."""
    return _stops(turns, steps)[0]


def _stops(turns: Sequence[TimedTurn], steps: Sequence[Split]) -> tuple[list[dict[int, int]], int]:
    """With the usual gap between two turns."""
    times = [turn.ms for turn in turns]
    gaps = list(map(sub, times[1:], times))
    usual = median_low(gaps or [0])
    least, ends = max(STOP_MS, _STOP_GAPS * usual), [step.end for step in steps]
    found: list[dict[int, int]] = [{} for _ in steps]
    for at in [at for at, gap in enumerate(gaps) if gap >= least]:
        nth = bisect_right(ends, at + 1)
        if nth == len(steps) or ends[nth] > len(times):  # Stored steps may outrun the turns.
            break
        if times[at] >= times[ends[nth] - 1] - (steps[nth].execution_ms or 0):
            found[nth][at + 1] = gaps[at]
    return found, usual


def beyond_shortest(step: Split) -> int | None:
    """A cross that comes with a pair is meant to be longer."""
    if step.shortest is None or step.note:
        return None
    return max(0, step.move_count - len(step.shortest.split()))


def _timing(step: Split, stopped_ms: int) -> StepTiming:
    case, algorithm = step.practised_case, ""
    if case:
        algorithm = step.notation or step.moves if step.letters else without_top_turns(step.moves)
    return StepTiming(
        step.name,
        case,
        step.letters,
        step.move_count,
        step.recognition_ms or 0,
        step.execution_ms or 0,
        stopped_ms,
        _wasted(step.moves),
        beyond_shortest(step),
        step.looks or 1,
        algorithm,
    )


def _wasted(moves: str) -> int:
    """Most steps never turn one layer twice in a row, and are spared the cancelling."""
    if not _TWICE_IN_A_ROW.search(moves):
        return 0
    made = [move_named(word) for word in moves.split()]
    return len(made) - len(cancel(made))
