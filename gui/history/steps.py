"""The thinking and turning time of each step of one solve."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from gui.charts import plot, pyqtgraph
from gui.history.chart import LazyCharts
from gui.theme import colours
from smartcube.solves.solve import StepTime

_NUMBERED = 12


class StepChart(LazyCharts):
    def show_steps(self, steps: Sequence[StepTime]) -> None:
        self.setVisible(bool(steps))
        self.draw_when_seen(lambda: self._plot(steps))

    @cached_property
    def chart(self) -> Any:
        made = plot("Thinking and turning time of each step", "step", "seconds", legend=True)
        made.getPlotItem().legend.setColumnCount(2)
        self.rows.addWidget(made)
        return made

    def _plot(self, steps: Sequence[StepTime]) -> None:
        self.chart.clear()
        if not steps:
            return
        numbers = range(1, len(steps) + 1)
        thinking = [step.thinking_ms / 1000 for step in steps]
        turning = [step.turning_ms / 1000 for step in steps]
        blue, orange, *_ = colours().series
        for name, bottoms, heights, colour in (
            ("thinking", [0.0] * len(steps), thinking, orange),
            ("turning", thinking, turning, blue),
        ):
            self.chart.addItem(
                pyqtgraph().BarGraphItem(
                    x=list(numbers),
                    y0=bottoms,
                    height=heights,
                    width=0.7,
                    brush=colour,
                    pen=pyqtgraph().mkPen(None),
                    name=name,
                )
            )
        ticks = [(n, str(n)) for n in numbers[:: (len(steps) - 1) // _NUMBERED + 1]]
        self.chart.getAxis("bottom").setTicks([ticks])
        tallest = max(step.thinking_ms + step.turning_ms for step in steps) / 1000
        self.chart.setYRange(0, 1.3 * tallest or 1, padding=0)  # Room for the legend
