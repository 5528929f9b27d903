"""The row of headline figures."""

from PySide6.QtWidgets import QGridLayout, QWidget

from gui.layouts import column, holding
from gui.theme import card, label
from smartcube.solves.statistics import AVERAGE_SIZES
from smartcube.solves.text import counted
from smartcube.storage.library import Statistics, format_time


class Figures(QWidget):
    def __init__(self) -> None:
        super().__init__()
        panel = card()
        grid = QGridLayout(panel)
        grid.setContentsMargins(16, 8, 16, 8)
        grid.setVerticalSpacing(0)
        meanings = {
            "Solves": "How many solves are listed",
            "Best": "The fastest single solve",
            "Mean": "The mean of all finished solves",
            **{
                f"ao{size}": f"The average of the latest {size}, without the best and the worst"
                for size in AVERAGE_SIZES
            },
        }
        self.values = {name: label(role="title") for name in meanings}
        self.captions = {name: label(role="muted") for name in meanings}
        for across, (name, meaning) in enumerate(meanings.items()):
            for down, each in enumerate((self.captions[name], self.values[name])):
                each.setToolTip(meaning)
                grid.addWidget(each, down, across)
            grid.setColumnStretch(across, 1)
        holding(column(panel), self)

    def show_statistics(self, statistics: Statistics) -> None:
        count = len(statistics.singles)
        self._set("Solves", f"{count:,}", counted(statistics.dnfs, "DNF") * bool(statistics.dnfs))
        self._set("Best", format_time(statistics.best))
        self._set("Mean", format_time(statistics.mean))
        for size in AVERAGE_SIZES:
            best = statistics.best_average(size)
            note = f"{size - count} to go" if best is None else f"best {format_time(best)}"
            self._set(f"ao{size}", format_time(statistics.current_average(size)), note)

    def _set(self, name: str, value: str, note: str = "") -> None:
        self.captions[name].setText(f"{name} · {note}" if note else name)
        self.values[name].setText(value)
        self.values[name].setAccessibleName(f"{name} {value}")
