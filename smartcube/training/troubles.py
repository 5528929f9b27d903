"""Finds the cases that were slow or failed in real solves."""

from collections.abc import Iterable
from statistics import median

from smartcube.analysis.result import Analysis
from smartcube.training.drills import case_name, family_of, is_drillable
from smartcube.training.schedule import SLOW

_ENOUGH_STEPS = 5


def troubles_in(solves: Iterable[tuple[Analysis, float]]) -> list[tuple[str, float]]:
    """Each with its solve's date. Slow is measured against the same family in these solves."""
    failed: list[tuple[str, float]] = []
    timed: dict[str, list[tuple[str, float, int]]] = {}
    for analysis, date in solves:
        if analysis.mistake and is_drillable(case := analysis.mistake.case or ""):
            failed.append((case, date))
        for step in analysis.steps:
            case = case_name(step.name, step.case or "")
            if is_drillable(case) and step.execution_ms is not None:
                ms = (step.recognition_ms or 0) + step.execution_ms
                timed.setdefault(family_of(case), []).append((case, date, ms))
    slow: list[tuple[str, float]] = []
    for steps in timed.values():
        if len(steps) >= _ENOUGH_STEPS:
            limit = SLOW * median(ms for _, _, ms in steps)
            slow += ((case, date) for case, date, ms in steps if ms > limit)
    return failed + slow
