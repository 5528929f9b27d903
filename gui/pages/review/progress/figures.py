"""The headline figures of some solves, how their times change, and how they are spread."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from gui.theme import colours, faded
from gui.widgets.basics import card, label
from gui.widgets.charts import LazyCharts, plot, pyqtgraph
from gui.widgets.layouts import column, holding
from smartcube.cube.words import counted
from smartcube.solves.solve import Event
from smartcube.solves.statistics import DNF, MEAN_OF_THREE, History, Statistics, average_name
from smartcube.solves.text import format_rate, format_time, guided_summary

_MOST = 6
_POINTS = 600
"""About one a pixel. A longer history is thinned to this."""
_SAMPLE = 20_000
_BARS = 30
_BAR_WIDTHS_MS = [digit * 10**power for power in range(2, 10) for digit in (1, 2, 5)]


class _Figure(NamedTuple):
    name: str
    value: str
    meaning: str
    note: str = ""


class Figures(QWidget):
    def __init__(self) -> None:
        super().__init__()
        panel = card()
        self._grid = QGridLayout(panel)
        self._grid.setContentsMargins(16, 8, 16, 8)
        self._grid.setVerticalSpacing(0)
        self._places = [(label(role="muted"), label(role="title")) for _ in range(_MOST)]
        for across, place in enumerate(self._places):
            for down, each in enumerate(place):
                self._grid.addWidget(each, down, across)
            self._grid.setColumnStretch(across, 1)
        self.values: dict[str, QLabel] = {}
        self.practice = label(role="muted", wrap=True)
        self._grid.addWidget(self.practice, 2, 0, 1, _MOST)
        holding(column(panel), self)

    def show_history(self, history: History) -> None:
        figures = _figures(history.statistics)
        figures += [_Figure("", "", "")] * (_MOST - len(figures))
        self.values = {}
        for figure, (caption, value) in zip(figures, self._places, strict=True):
            caption.setText(f"{figure.name} · {figure.note}" if figure.note else figure.name)
            value.setText(figure.value)
            value.setAccessibleName(f"{figure.name} {figure.value}")
            for each in caption, value:
                each.setToolTip(figure.meaning)
            self.values[figure.name] = value
        self.practice.setText(_practice(history))
        self.practice.setVisible(bool(self.practice.text()))


def _figures(statistics: Statistics) -> list[_Figure]:
    count = len(statistics.singles)
    dnfs = counted(statistics.dnfs, "DNF") if statistics.dnfs else ""
    figures = [_Figure("Solves", f"{count:,}", "How many solves count", dnfs)]
    if statistics.event is Event.BLINDFOLD:
        rate = format_rate(statistics.success_rate)
        figures.append(_Figure("Success", rate, "The share of attempts that ended solved"))
    figures.append(_Figure("Best", format_time(statistics.best), "The fastest single solve"))
    figures.append(_Figure("Mean", format_time(statistics.mean), "The mean of all finished solves"))
    for size in statistics.sizes:
        best = statistics.best_average(size)
        note = f"{size - count} to go" if best is None else f"best {format_time(best)}"
        meaning = f"The mean of the latest {size}"
        if size != MEAN_OF_THREE:
            meaning += ", without the best and the worst"
        current = format_time(statistics.current_average(size))
        figures.append(_Figure(average_name(size), current, meaning, note))
    return figures


def _practice(history: History) -> str:
    sentences = []
    if left_out := len(history.ids) - len(history.statistics.singles):
        sentences.append(f"These leave out {counted(left_out, 'practice solve')}.")
    if history.guided.singles:
        sentences.append(f"{guided_summary(history.guided)}.")
    return " ".join(sentences)


class Trends(LazyCharts):
    def show_history(self, history: History) -> None:
        """A beginner, whose solves are all guided, sees the progress of those."""
        is_guided = bool(history.guided.singles) and not history.statistics.singles
        statistics = history.guided if is_guided else history.statistics
        self.draw_when_seen(lambda: self._plot(statistics, "guided" if is_guided else "single"))

    @cached_property
    def trend(self) -> Any:
        made = plot("Times, solve by solve", "solve", "seconds", legend=True)
        made.getPlotItem().legend.setColumnCount(3)
        self.rows.addWidget(made, 3)
        return made

    @cached_property
    def histogram(self) -> Any:
        made = plot("How many solves took each time", "seconds", "solves")
        self.rows.addWidget(made, 2)
        return made

    def _plot(self, statistics: Statistics, name: str) -> None:
        for chart in self.trend, self.histogram:
            chart.clear()
            chart.getAxis("left").setWidth(52)
        if statistics.finished:
            low, high = _usual_range(statistics.finished)
            self._plot_trend(statistics, name, low, high)
            self._plot_histogram(statistics.finished, low, high)

    def _plot_trend(self, statistics: Statistics, name: str, low: float, high: float) -> None:
        count = len(statistics.singles)
        dots = faded(colours().series[0], 0.9 if count < 100 else 0.4)
        singles = _thinned(statistics.singles, high)
        size = 7 if count < 100 else 4
        self.trend.addItem(
            pyqtgraph().ScatterPlotItem(*singles, pen=None, brush=dots, size=size, name=name)
        )
        sizes: Sequence[int] = (5, 12) if count < 200 else (12, 100) if count < 3000 else (100,)
        if statistics.event is Event.BLINDFOLD:
            sizes = statistics.sizes
        for size, colour in zip(sizes, colours().series[1:], strict=False):
            if count > size:
                pen = pyqtgraph().mkPen(colour, width=2)
                self.trend.plot(
                    *_thinned(statistics.averages(size)), pen=pen, name=average_name(size)
                )
        margin = max(high - low, 1000) / 1000
        self.trend.setRange(
            xRange=(0.5, max(count, 5) + 0.5),
            yRange=(low / 1000 - 0.05 * margin, high / 1000 + 0.2 * margin),  # Room for the legend
        )
        self.trend.getAxis("bottom").setTickSpacing(*((1, 1) if count <= 15 else ()))

    def _plot_histogram(self, times: Sequence[float], low: float, high: float) -> None:
        bars = min(_BARS, 4 + len(times) // 4)
        width = next(width for width in _BAR_WIDTHS_MS if width * bars > high - low)
        counts: Counter[float] = Counter()
        for time, count in Counter(times).items():
            counts[min(time, high) // width] += count  # The last bar takes in all that are slower.
        self.histogram.addItem(
            pyqtgraph().BarGraphItem(
                x=[(bar + 0.5) * width / 1000 for bar in counts],
                height=list(counts.values()),
                width=0.9 * width / 1000,
                brush=colours().series[0],
                pen=pyqtgraph().mkPen(None),
            )
        )
        self.histogram.setXRange((low - width) / 1000, (high + width) / 1000)
        self.histogram.getAxis("left").setTickSpacing(*((1, 1) if max(counts.values()) < 6 else ()))


def _usual_range(times: Sequence[float]) -> tuple[float, float]:
    """From the best time up, short of the few where a timer was left running."""
    ordered = sorted(times[:: len(times) // _SAMPLE + 1])
    return min(times), min(ordered[-1], 2 * ordered[len(ordered) * 9 // 10])


def _thinned(times: Sequence[float | None], top: float = DNF) -> tuple[list[int], list[float]]:
    """Solve numbers and seconds, always with the latest. A time above `top` is drawn at it."""
    chosen = range(len(times) - 1, -1, -(len(times) // _POINTS + 1))[::-1]
    points = {at + 1: time for at in chosen if (time := times[at]) is not None and time != DNF}
    return list(points), [min(time, top) / 1000 for time in points.values()]
