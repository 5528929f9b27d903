"""What the charts of Progress draw: the times by date, their spread, and the steps stacked."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import groupby

from gui.pages.review.wording import long_date
from gui.theme import colours
from gui.widgets.charts import Block, Curve, Dot, Plot, Tick, round_numbers
from gui.widgets.naming import step_colour, step_title
from smartcube.analysis.breakdown import TrendPoint
from smartcube.solves.solve import Event, Solve
from smartcube.solves.statistics import DNF, Statistics, average_name, rolling_averages
from smartcube.solves.text import format_result, joined

MOST_DOTS = 600
"""About one a pixel. A longer history is thinned to this."""
_SAMPLE = 20_000
_FEWEST_PLACES, _BARS = 5, 30
_BAR_WIDTHS_MS = [digit * 10**power for power in range(2, 10) for digit in (1, 2, 5)]


def sample_of(statistics: Statistics) -> list[int]:
    """The places of evenly spaced solves that finished, always with the best and the latest."""
    singles = statistics.singles
    spaced = set(range(len(singles) - 1, -1, -(len(singles) // MOST_DOTS + 1)))
    best = {singles.index(statistics.best)} if statistics.finished else set()
    return sorted(at for at in spaced | best if singles[at] != DNF)


def times_plot(statistics: Statistics, solves: Mapping[int, Solve]) -> Plot:
    """Of `solves`, by their places. They are spaced evenly, so that a holiday leaves no hole."""
    if not solves:
        return Plot()
    singles, count = statistics.singles, len(statistics.singles)
    sizes: Sequence[int] = (100, 12) if count < 3000 else (100,)
    if count < 200:
        sizes = (5, 12) if count < 30 else (12, 5)
    if statistics.event is Event.BLINDFOLD:
        sizes = statistics.sizes[::-1]  # The steadier ao5 leads.

    def curve(size: int) -> Curve:
        windows = {at: singles[at + 1 - size : at + 1] for at in solves if at + 1 >= size}
        averages = {at: rolling_averages(window, size)[-1] for at, window in windows.items()}
        points = [(at + 1, ms / 1000) for at, ms in averages.items() if ms and ms != DNF]
        return Curve(average_name(size), points)

    low, high = _usual_range(statistics.finished)
    margin = max(high - low, 1000) / 20
    return Plot(
        "Seconds",
        (0.5, max(count, _FEWEST_PLACES) + 0.5),
        (max(0, low - margin) / 1000, (high + margin) / 1000),
        [Dot(at + 1, singles[at] / 1000, _note(solve)) for at, solve in solves.items()],
        [curve(size) for size in sizes if count > size],
        ticks=date_ticks({at + 1: it.date for at, it in solves.items() if it.date is not None}),
    )


def date_ticks(dates: Mapping[int, float]) -> list[Tick]:
    """At the first solve of each year, month, day or hour, whichever suits the stretch of time."""
    moments = {place: datetime.fromtimestamp(date) for place, date in dates.items()}
    if not moments:
        return []
    first, last = min(moments.values()), max(moments.values())
    days = (last.date() - first.date()).days

    def name(place: int) -> str:
        moment = moments[place]
        if days > 3 * 365:
            return f"{moment:%Y}"
        if days > 75:
            return f"{moment:%B}" if first.year == last.year else f"{moment:%b %Y}"
        return day_name(moment) if days else f"{day_name(moment)}, {moment:%H:%M}"

    return [(next(places), text) for text, places in groupby(moments, name)]


def day_name(moment: datetime) -> str:
    year = "" if moment.year == datetime.now().year else f" {moment.year}"
    return f"{moment.day} {moment:%b}{year}"


def spread_plot(statistics: Statistics) -> Plot:
    if not (times := statistics.finished):
        return Plot()
    low, high = _usual_range(times)
    bars = min(_BARS, 4 + len(times) // 4)
    width = next(width for width in _BAR_WIDTHS_MS if width * bars > high - low)
    counts: Counter[float] = Counter()
    for time, count in Counter(times).items():
        counts[min(time, high) // width] += count  # The last bar takes in all that are slower.
    seconds, fill = width / 1000, colours().series[0]
    across = max(0, min(counts) - 1) * seconds, (max(counts) + 2) * seconds
    return Plot(
        "Solves",
        across,
        (0, max(2, 1.05 * max(counts.values()))),
        blocks=[
            Block((bar + 0.05) * seconds, (bar + 0.95) * seconds, 0, count, fill)
            for bar, count in counts.items()
        ],
        ticks=[(at, f"{text} s") for at, text in round_numbers(*across, 14, seconds)],
    )


def steps_plot(trend: Sequence[TrendPoint], steps: Sequence[str]) -> Plot:
    """A bar for each solve, or for each run of solves."""
    if not (trend and steps):
        return Plot()
    blocks, tops, end = [], [], 0.5
    for point in trend:
        gap, top = 0.08 * point.solves, 0.0
        start, end = end, end + point.solves
        for step in steps:
            bottom, top = top, top + point.ms[step] / point.solves / 1000
            blocks.append(Block(start + gap, end - gap, bottom, top, step_colour(step)))
        tops.append(top)
    what = "Seconds" if steps[1:] else step_title(steps[0])
    each = f"in means of {trend[0].solves:,} solves" if trend[0].solves > 1 else "solve by solve"
    highest = min(max(tops), 3 * sorted(tops)[len(tops) * 9 // 10]) or max(tops) or 1
    return Plot(f"{what}, {each}", (0.5, max(end, _FEWEST_PLACES)), (0, highest), blocks=blocks)


def _note(solve: Solve) -> str:
    return joined(format_result(solve), long_date(solve.date))


def _usual_range(times: Sequence[float]) -> tuple[float, float]:
    """From the best time up, short of the few where a timer was left running."""
    ordered = sorted(times[:: len(times) // _SAMPLE + 1])
    return min(times), min(ordered[-1], 2 * ordered[len(ordered) * 9 // 10])
