"""The controls that choose a range of dates."""

from PySide6.QtCore import QDate, Signal
from PySide6.QtWidgets import QDateEdit, QWidget

from gui.layouts import holding, row
from gui.solve.choices import Chooser

_ALL, _BETWEEN = 0, -1
_DAYS = {_ALL: "All dates", 1: "Today", 7: "Last 7 days", 30: "Last 30 days", _BETWEEN: "Between"}


class DateRange(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._days = _ALL
        self.choice = Chooser("Dates", _DAYS, self._choose)
        self.first = self._field("First day", QDate.currentDate().addDays(-29))
        self.last = self._field("Last day", QDate.currentDate())
        holding(row(self.choice, self.first, self.last, spacing=6), self)

    @property
    def bounds(self) -> tuple[float | None, float | None]:
        """In Unix seconds, from a local midnight up to another."""
        if self._days == _ALL:
            return None, None
        last = QDate.currentDate()
        first = last.addDays(1 - self._days)
        if self._days == _BETWEEN:
            first, last = sorted([self.first.date(), self.last.date()], key=QDate.toJulianDay)
        return _midnight(first), _midnight(last.addDays(1))

    def _field(self, name: str, date: QDate) -> QDateEdit:
        field = QDateEdit(date)
        field.setDisplayFormat("yyyy-MM-dd")
        field.setAccessibleName(name)
        field.setKeyboardTracking(False)
        field.dateChanged.connect(self.changed)
        field.hide()
        return field

    def _choose(self, days: int) -> None:
        self._days = days
        for field in self.first, self.last:
            field.setVisible(days == _BETWEEN)
        self.changed.emit()


def _midnight(day: QDate) -> float:
    return day.startOfDay().toSecsSinceEpoch()
