"""Fills the table of analyses and adds it up, without holding up a window or its planner."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Lock
from typing import NamedTuple, TypeVar

from smartcube.analysis.advice.ranking import Ranking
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
    ranking: Ranking
    """Empty but for the first span. The others are only compared with."""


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
        work = _Work(library, options, process)
        spans = [replace(span, with_practice=not work.analyses.count(span)) for span in spans]

        def added_up() -> list[Surveyed]:
            is_small = sum(map(work.analyses.count, spans)) <= FEW_TO_ADD_UP
            return work.call(partial(_add_up, spans), is_small)

        next_look = _FIRST_LOOK
        for progress in work.fill(spans):
            if adds_up and next_look <= progress.done < progress.wanted:
                next_look *= 8
                progress = progress._replace(so_far=added_up())
            yield progress
        return added_up() if adds_up else []


def rankings(
    library: Library, spans: Sequence[Span], options: Options
) -> Generator[SurveyProgress, None, list[Ranking]]:
    """The advice alone, which needs only the latest solves to be analysed."""
    with _one_at_a_time, Worker() as process:
        yield SurveyProgress(0, 0)
        work = _Work(library, options, process)
        yield from work.fill([span.for_advice for span in spans])
        return list(map(work.analyses.ranking, spans))


class _Work:
    def __init__(self, library: Library, options: Options, process: Worker) -> None:
        self.analyses = Analyses(library, options)
        self._path, self._options, self._process = library.path, options, process

    def call(self, job: Callable[[Analyses], T], is_small: bool) -> T:
        if is_small:
            return job(self.analyses)
        return self._process.submit(_with_analyses, self._path, self._options, job).result()

    def fill(self, spans: Sequence[Span]) -> Iterator[SurveyProgress]:
        waiting = [self.analyses.waiting(span) for span in spans]
        done, wanted = 0, sum(map(len, waiting))
        for ids in waiting:
            at = 0
            while at < len(ids):
                yield SurveyProgress(done + at, wanted)
                fill = partial(Analyses.fill, solve_ids=ids[at : at + _OFFERED])
                at += self.call(fill, wanted <= FEW_TO_ANALYSE)
            done += at
        yield SurveyProgress(wanted, wanted)


def _with_analyses(path: Path, options: Options, job: Callable[[Analyses], T]) -> T:
    with Library.open(path) as library:
        return job(Analyses(library, options))


def _add_up(spans: Sequence[Span], analyses: Analyses) -> list[Surveyed]:
    surveyed = []
    for nth, span in enumerate(spans):
        ranking = analyses.ranking(span) if nth == 0 else Ranking()
        surveyed.append(Surveyed(break_down(analyses.digests(span)), span.with_practice, ranking))
    return surveyed
