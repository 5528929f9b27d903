"""Fills the table of analyses and adds it up, without holding up a window or its planner."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Lock
from typing import NamedTuple, TypeVar

from smartcube.analysis.breakdown import Breakdowns, break_down
from smartcube.runtime.background import Worker
from smartcube.solver.plan import Options
from smartcube.storage.analyses import Analyses, Span
from smartcube.storage.library import Library

T = TypeVar("T")

# More than these would hold the GIL against painting, and so go to a process of their own.
FEW_TO_ANALYSE, FEW_TO_ADD_UP = 12, 1000
_OFFERED = 500
_FIRST_LOOK = 1000
_one_at_a_time = Lock()


class Surveyed(NamedTuple):
    breakdowns: Breakdowns
    is_practice: bool
    """None of the span's solves counts, so these are of its practice."""


class SurveyProgress(NamedTuple):
    done: int
    wanted: int
    so_far: list[Surveyed] | None = None
    """Now and then in a long fill, which takes the newest solves first."""


def survey(
    library: Library, spans: Sequence[Span], options: Options, *, adds_up: bool = True
) -> Generator[SurveyProgress, None, list[Surveyed]]:
    """Closing it early keeps what has been analysed."""
    with _one_at_a_time, Worker() as process:
        yield SurveyProgress(0, 0)  # It may have been cancelled while it waited for its turn.
        analyses = Analyses(library, options)
        spans = [replace(span, with_practice=not analyses.count(span)) for span in spans]

        def call(job: Callable[[Analyses], T], is_small: bool) -> T:
            if is_small:
                return job(analyses)
            return process.submit(_with_analyses, library.path, options, job).result()

        def added_up() -> list[Surveyed]:
            is_small = sum(map(analyses.count, spans)) <= FEW_TO_ADD_UP
            return call(partial(_add_up, spans), is_small)

        waiting = [analyses.waiting(span) for span in spans]
        done, wanted, next_look = 0, sum(map(len, waiting)), _FIRST_LOOK
        for ids in waiting:
            at = 0
            while at < len(ids):
                yield SurveyProgress(done + at, wanted)
                fill = partial(Analyses.fill, solve_ids=ids[at : at + _OFFERED])
                at += call(fill, wanted <= FEW_TO_ANALYSE)
                if adds_up and next_look <= done + at < wanted:
                    next_look *= 8
                    yield SurveyProgress(done + at, wanted, added_up())
            done += at
        yield SurveyProgress(wanted, wanted)
        return added_up() if adds_up else []


def _with_analyses(path: Path, options: Options, job: Callable[[Analyses], T]) -> T:
    with Library.open(path) as library:
        return job(Analyses(library, options))


def _add_up(spans: Sequence[Span], analyses: Analyses) -> list[Surveyed]:
    return [Surveyed(break_down(analyses.digests(span)), span.with_practice) for span in spans]
