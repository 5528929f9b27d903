"""One piece of advice, and what it takes to be sure of one."""

from collections.abc import Sequence
from enum import StrEnum
from math import sqrt
from statistics import fmean, variance
from typing import NamedTuple

from smartcube.algs.case import Case
from smartcube.solves.statistics import ENOUGH_TIMES

ENOUGH_SOLVES, EXAMPLES = 20, 5
LONGEST_WAIT_MS = 10_000
"""Any more of a pause is an interruption, and no habit."""
_SURE = 3.5
"""Standard errors."""


class AdviceKind(StrEnum):
    CASE = "case"
    RECOGNITION = "recognition"
    PAUSE = "pause"
    STOP = "stop"
    LOOKS = "looks"
    WASTE = "waste"
    CROSS = "cross"
    FAILURE = "failure"


class SolveStep(NamedTuple):
    solve_id: int
    step: str


class Advice(NamedTuple):
    """It has cases to drill, or else examples to look at."""

    kind: AdviceKind
    gain_ms: float
    headline: str
    evidence: str
    cases: tuple[Case, ...] = ()
    examples: tuple[SolveStep, ...] = ()

    @property
    def text(self) -> str:
        return f"{self.headline}. {self.evidence}"


def is_surely_more(these: Sequence[float], those: Sequence[float]) -> bool:
    if min(len(these), len(those)) < ENOUGH_TIMES:
        return False
    spread = max(variance(these), variance(those))
    return fmean(these) - fmean(those) > _SURE * sqrt(spread / len(these) + spread / len(those))
