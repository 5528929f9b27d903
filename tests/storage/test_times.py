from random import Random

from smartcube.solves.solve import Event, Penalty, Reason, Solve
from smartcube.storage.analyses import Span
from smartcube.storage.library import Library
from smartcube.storage.times import read_times


def test_the_times_are_those_of_the_history():
    rng = Random(1)
    with Library.open() as library:
        for _ in range(80):
            reason = rng.choice([None, None, Reason.GUIDED, Reason.UNSURE])
            solve = Solve(
                rng.randrange(9000, 20_000),
                date=rng.choice([None, rng.randrange(10**9)]),
                penalty=rng.choice(list(Penalty)),
                event=rng.choice([Event.TWO_HANDED, Event.BLINDFOLD]),
                counts=reason is None,
                reason=reason,
                demo=rng.random() < 0.2,
            )
            library.add(solve)
        history, times = library.history(), read_times(library, Span())
    counting = [each for each, counts in zip(history.ids, history.counting, strict=True) if counts]
    assert (times.counting.ids, times.listed) == (counting, len(history.ids))
    assert times.counting.statistics.singles == history.statistics.singles
    assert times.guided.statistics.singles == history.guided.singles


def test_a_span_has_its_first_date_and_not_its_last():
    with Library.open() as library:
        ids = [library.add(Solve(9000, date=date)) for date in (None, 100, 200, 300, 400)]
        assert read_times(library, Span(since=200, until=400)).counting.ids == ids[2:4]
        assert read_times(library, Span(since=500, until=600)).counting.ids == []
