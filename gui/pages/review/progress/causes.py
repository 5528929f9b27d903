"""The blindfold DNFs, added up by the cause that the person gave each."""

from collections import Counter

from PySide6.QtCore import Qt

from gui.pages.review.progress.bar_table import Bar, Cell, FigureTable, Line
from gui.widgets.layouts import sized
from smartcube.solves.solve import Cause

_CAUSE, _BARS, _COUNT = "Cause", "", "DNFs"
_HEADINGS = {
    _CAUSE: "What you said after each DNF, on Timer or under Solves",
    _BARS: "The longest bar is the commonest",
    _COUNT: "How many of the DNFs that count had it",
}
_WIDTH = 270


class CauseTotals(FigureTable):
    def __init__(self) -> None:
        super().__init__("Causes of DNFs", _HEADINGS, wide=_BARS)
        self.setSelectionMode(FigureTable.SelectionMode.NoSelection)
        self.horizontalHeader().setSectionsClickable(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        sized(self, width=_WIDTH)

    def show_causes(self, counts: Counter[Cause | None]) -> None:
        """It has no lines until a cause is given."""
        if not any(counts[cause] for cause in Cause):
            self.show_lines([])
            return
        most = max(counts.values())
        causes = [*Cause, None] if counts[None] else [*Cause]
        self.show_lines([_line(cause, counts[cause], most) for cause in causes])


def _line(cause: Cause | None, count: int, most: int) -> Line:
    name = Cell(cause.value) if cause else Cell("not said", colour="muted")
    bar = Bar("", count / most, 0, "accent") if cause else Bar("", count / most, 1, "muted")
    cells = {_CAUSE: name, _BARS: Cell(bars=(bar,)), _COUNT: Cell(f"{count:,}", count, name.colour)}
    return Line(name.text, cells)
