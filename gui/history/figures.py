"""The row of headline figures."""

from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from gui.layouts import column, holding
from gui.theme import card, label
from smartcube.cube.words import counted
from smartcube.solves.solve import Event
from smartcube.solves.statistics import MEAN_OF_THREE, average_name
from smartcube.solves.text import format_rate, guided_summary
from smartcube.storage.library import History, Statistics, format_time

_MOST = 6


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
