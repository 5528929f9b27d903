"""The headline figures of some solves, and this week against last."""

from collections.abc import Callable, Mapping
from datetime import datetime

from PySide6.QtWidgets import QWidget

from gui.pages.review.progress.lines import difference
from gui.pages.review.progress.plots import day_name
from gui.pages.review.progress.report import Report
from gui.theme import TIGHT
from gui.widgets.basics import Line, label, link, set_tone
from gui.widgets.layouts import holding, row, shared
from smartcube.cube.words import counted
from smartcube.solves.solve import Event
from smartcube.solves.statistics import AVERAGE_SIZES, MEAN_OF_THREE, Statistics, average_name
from smartcube.solves.text import format_rate, format_time, guided_summary

_MEANINGS = {
    "Best": "The fastest single solve. Click to review it.",
    "Mean": "The mean of all finished solves",
    "Success": "The share of attempts that ended solved",
    average_name(MEAN_OF_THREE): "The mean of the latest three",
    **{
        average_name(size): f"The mean of the latest {size}, without the best and the worst"
        for size in AVERAGE_SIZES
    },
}


class _Tile:
    def __init__(self, name: str, on_click: Callable[[], object] | None) -> None:
        self.value, self.note = label(role="strong"), Line(size="small", smallest=0.75)
        self.name = link(name, on_click) if on_click else label(name, "muted")
        inside = row(self.name, self.value, self.note, grow=self.note, spacing=TIGHT + 2)
        self.box = holding(inside)
        self.box.setToolTip(_MEANINGS[name])


class Figures(QWidget):
    def __init__(self, show_best: Callable[[], object]) -> None:
        super().__init__()
        self.tiles = {
            name: _Tile(name, show_best if name == "Best" else None) for name in _MEANINGS
        }
        boxes = [tile.box for tile in self.tiles.values()]
        holding(shared(row(*boxes), 4, 5, *[4] * (len(boxes) - 2)), self)

    def show_report(self, report: Report) -> None:
        """The best averages are slow to find, and are left to `show_bests`."""
        statistics, count = report.charted, len(report.charted.singles)
        date = report.best[1].date if report.best else None
        solves = counted(count, "guided solve" if report.is_guided else "solve")
        dnfs = counted(statistics.dnfs, "DNF")
        figures: dict[str, tuple[str, str | None]] = {
            "Best": (
                format_time(statistics.best),
                "" if date is None else day_name(datetime.fromtimestamp(date)),
            ),
            "Mean": (format_time(statistics.mean), solves),
        }
        if statistics.event is Event.BLINDFOLD:
            figures["Success"] = format_rate(statistics.success_rate), dnfs
        elif statistics.dnfs:
            figures["Mean"] = figures["Mean"][0], f"{solves}, {dnfs}"
        for size in statistics.sizes:
            note = f"{size - count} to go" if count < size else None
            figures[average_name(size)] = format_time(statistics.current_average(size)), note
        for name, tile in self.tiles.items():
            value, note = figures.get(name, ("", ""))
            tile.box.setVisible(name in figures)
            tile.value.setText(value)
            tile.value.setAccessibleName(f"{name} {value}")
            if note is not None:
                tile.note.setText(note)
        self.tiles["Best"].name.setEnabled(report.best is not None)

    def show_bests(self, bests: Mapping[int, float | None]) -> None:
        for size, best in bests.items():
            if best is not None:
                self.tiles[average_name(size)].note.setText(f"best {format_time(best)}")


class Weeks(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.mean, self.change = label(role="heading"), label(role="heading")
        self.against = label(role="muted")
        self.setToolTip("The mean of the last seven days, against that of the seven before")
        holding(row(self.mean, self.change, self.against), self)

    def show_weeks(self, this: Statistics, last: Statistics) -> None:
        now, before = (week.mean if week.finished else None for week in (this, last))
        change = difference(None if now is None or before is None else now - before)
        if now is not None:
            self.mean.setText(f"This week {format_time(now)}")
        elif this.dnfs:
            self.mean.setText(f"{counted(this.dnfs, 'DNF')} this week")
        else:
            self.mean.setText("No solves this week")
        self.change.setText(change.text)
        self.change.setVisible(change.number is not None)
        set_tone(self.change, change.colour)
        self.against.setText("" if before is None else f"Last week {format_time(before)}")


def footnote(report: Report) -> str:
    solves, sentences = report.solves, []
    if left_out := solves.listed - len(report.charted.singles):
        sentences.append(f"These leave out {counted(left_out, 'practice solve')}.")
    if solves.guided.ids and not report.is_guided:
        sentences.append(f"{guided_summary(solves.guided.statistics)}.")
    if list(report.causes) == [None]:
        sentences.append("Mark each DNF as memo, tracing or hands, and the totals show here.")
    return " ".join(sentences)
