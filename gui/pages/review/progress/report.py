"""What Progress shows of the times, read from the library in one go and off the Qt thread."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from gui.pages.review.progress.plots import sample_of, spread_plot, times_plot
from gui.widgets.charts import Plot
from smartcube.solves.solve import Cause, Event, Solve
from smartcube.solves.statistics import DNF, Statistics
from smartcube.storage.analyses import Span, count_causes
from smartcube.storage.library import Library, SolveSession
from smartcube.storage.library.sessions import UNNAMED
from smartcube.storage.times import SpanTimes, read_times

WEEK = timedelta(days=7)
Days = tuple[date, date]
"""The first and the last."""


@dataclass(frozen=True)
class Filter:
    all_sessions: bool = False
    event: Event | None = None
    """With none, or where it has no solves, that of the latest solve is shown."""
    days: Days | None = None
    demo: bool = False


class Report(NamedTuple):
    span: Span
    events: list[Event]
    sessions: dict[SolveSession, int]
    solves: SpanTimes
    charted: Statistics
    """Of the solves that count. A beginner, whose solves are all guided, sees those."""
    best: tuple[int, Solve] | None
    weeks: tuple[Statistics, Statistics]
    """The seven days up to today, and the seven before."""
    times: Plot
    dot_ids: list[int]
    spread: Plot
    causes: Counter[Cause | None]
    """Of the blindfold DNFs that count."""

    @property
    def is_guided(self) -> bool:
        return self.charted is self.solves.guided.statistics


def read_report(library: Library, wanted: Filter, today: date) -> Report:
    demo = wanted.demo
    sessions = library.sessions(demo=demo)
    in_use = next((each for each in sessions if each.in_use), None)
    # Imported solves must not seem to be missing because the first session was never used.
    is_bare = in_use is None or (in_use.name == UNNAMED and not sessions[in_use])
    session_id = in_use.id if in_use and not (wanted.all_sessions or is_bare) else None
    events = library.events(session_id, demo=demo)
    event = wanted.event if wanted.event and wanted.event in events else None
    if event is None and len(events) > 1:
        event = library.get(library.ids(session_id, demo=demo)[-1]).event
    span = Span(session_id, event or next(iter(events), Event.TWO_HANDED), demo)
    span = _on_days(span, wanted.days) if wanted.days else span
    found = read_times(library, span)
    is_guided = bool(found.guided.ids) and not found.counting.ids
    ids, charted = found.guided if is_guided else found.counting

    def week_up_to(last: date) -> Statistics:
        week = read_times(library, _on_days(span, (last - WEEK + timedelta(days=1), last)))
        return (week.guided if is_guided else week.counting).statistics

    sample = sample_of(charted)
    solves = dict(library.solves(ids[at] for at in sample))
    shown = {at: solves[ids[at]] for at in sample if ids[at] in solves}
    best = charted.singles.index(charted.best) if charted.best not in (None, DNF) else None
    return Report(
        span,
        events,
        sessions,
        found,
        charted,
        (ids[best], shown[best]) if best is not None and best in shown else None,
        (week_up_to(today), week_up_to(today - WEEK)),
        times_plot(charted, shown),
        [ids[at] for at in shown],
        spread_plot(charted),
        count_causes(library, span) if span.event is Event.BLINDFOLD else Counter(),
    )


def _on_days(span: Span, days: Days) -> Span:
    """From one local midnight up to another."""
    first, last = days
    since, until = (datetime.combine(day, time()) for day in (first, last + timedelta(days=1)))
    return replace(span, since=since.timestamp(), until=until.timestamp())
