"""The pages, and the errands on which one page sends the person to another."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import ClassVar

from smartcube.cube import Cube
from smartcube.cube.frame import HOME, Frame
from smartcube.solver.plan import Plan
from smartcube.solves.solve import Event


class Page(StrEnum):
    """In the order of the rail. Each is the name of a package in `gui/pages`."""

    SOLVE = "solve"
    LEARN = "learn"
    TIMER = "timer"
    TRAIN = "train"
    REVIEW = "review"
    LAB = "lab"
    SETTINGS = "settings"


class Errand:
    page: ClassVar[Page]


@dataclass
class SolveOrdinary(Errand):
    page = Page.SOLVE
    cube: Cube


@dataclass
class Retry(Errand):
    page = Page.TIMER
    scramble: str
    event: Event | None = None
    """With none, the timer keeps its own."""


@dataclass(init=False)
class Drill(Errand):
    page = Page.TRAIN
    cases: tuple[str, ...]
    """Their keys, such as `pll T`."""
    is_new: bool
    """Whether they are to be learnt first."""

    def __init__(self, *cases: str, is_new: bool = False) -> None:
        self.cases, self.is_new = cases, is_new


@dataclass
class ImportSheet(Errand):
    page = Page.TRAIN
    path: Path


@dataclass
class ShowSolve(Errand):
    page = Page.REVIEW
    solve_id: int


@dataclass
class ShowExamples(Errand):
    page = Page.REVIEW
    of: str
    examples: Sequence[tuple[int, str]]
    """Each is a solve's id, and the name of a step."""


@dataclass
class PlayRecording(Errand):
    page = Page.REVIEW
    path: Path | None = None
    """With none, the recordings are listed."""
    ms: float = 0


@dataclass
class ImportSolves(Errand):
    page = Page.REVIEW
    path: Path | None = None
    """With none, the person is asked."""


class ExportSolves(Errand):
    page = Page.REVIEW


@dataclass
class Explore(Errand):
    page = Page.LAB
    notation: str
    start: Cube | None = None
    """The cube that it is a step for, so that the pieces can be seen to go home."""
    frame: Frame = HOME

    @staticmethod
    def step(alone: Plan) -> "Explore":
        return Explore(alone.steps[0].alg.written, alone.start, alone.frame)
