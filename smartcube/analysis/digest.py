"""As much of an analysis as statistics need. It is stored, so a change must raise `VERSION`."""

from msgspec import Struct

from smartcube.analysis.result import Analysis
from smartcube.solves.solve import Solve

MEMO = "memo"


class Timing(Struct, array_like=True, gc=False):
    step: str
    case: str
    letters: str
    move_count: int
    recognition_ms: int
    execution_ms: int


class Digest(Struct, array_like=True, gc=False):
    ms: int
    solved: bool
    timings: list[Timing]
    """Of the steps before any mistake. A blindfold attempt's memo is the first."""
    failed_case: str = ""
    failed_letters: str = ""


def digest(solve: Solve, analysis: Analysis) -> Digest:
    mistake = analysis.mistake
    timings = [Timing(MEMO, "", "", 0, solve.memo_ms, 0)] if solve.memo_ms else []
    for step in analysis.steps[: mistake.step if mistake else None]:
        times = step.recognition_ms or 0, step.execution_ms or 0
        timings.append(Timing(step.name, step.case or "", step.letters, step.move_count, *times))
    if mistake is None:
        return Digest(solve.ms, analysis.solved, timings)
    return Digest(solve.ms, False, timings, mistake.case or "", mistake.letters)
