"""The time of each step, stacked, from the first solve to the latest."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any

from gui.widgets.charts import LazyCharts, plot, pyqtgraph
from gui.widgets.naming import step_colour, step_title
from smartcube.analysis.breakdown import TrendPoint

_FEWEST_PLACES = 5


class StepTrend(LazyCharts):
    def show_steps(self, trend: Sequence[TrendPoint], steps: Sequence[str]) -> None:
        self.draw_when_seen(lambda: self._plot(trend, steps))

    @cached_property
    def chart(self) -> Any:
        made = plot("The time of each step, solve by solve", "solve", "seconds")
        self.rows.addWidget(made)
        return made

    def _plot(self, trend: Sequence[TrendPoint], steps: Sequence[str]) -> None:
        self.chart.clear()
        if not trend:
            return
        ends = list(accumulate(point.solves for point in trend))
        middles = [end + (1 - point.solves) / 2 for end, point in zip(ends, trend, strict=True)]
        tops = [0.0] * len(trend)
        for step in steps:
            heights = [point.ms[step] / point.solves / 1000 for point in trend]
            bars = pyqtgraph().BarGraphItem(
                x=middles,
                y0=tops,
                height=heights,
                width=[0.85 * point.solves for point in trend],
                brush=step_colour(step),
                pen=pyqtgraph().mkPen(None),
            )
            self.chart.addItem(bars)
            tops = [top + height for top, height in zip(tops, heights, strict=True)]
        each = trend[0].solves
        self.chart.setLabel("bottom", f"solve, in means of {each:,}" if each > 1 else "solve")
        self.chart.setLabel("left", "seconds" if steps[1:] else f"{step_title(steps[0])}, seconds")
        highest = min(max(tops), 3 * sorted(tops)[len(tops) * 9 // 10]) or max(tops)
        self.chart.setRange(
            xRange=(0.5, max(ends[-1], _FEWEST_PLACES) + 0.5), yRange=(0, highest or 1)
        )
        self.chart.getAxis("bottom").setTickSpacing(*((1, 1) if ends[-1] <= 15 else ()))
