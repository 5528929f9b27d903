"""The choice of which solves Progress adds up, which stands in the header."""

from collections.abc import Callable, Mapping
from datetime import date, timedelta
from typing import TypeVar

from PySide6.QtCore import QDate, Signal
from PySide6.QtWidgets import QDateEdit, QMenu, QWidget

from gui.app import App
from gui.pages.review.progress.report import Days, Filter, Report
from gui.panels.sessions import SessionPill
from gui.widgets.basics import Button, add_choices, pill
from gui.widgets.forms import Form
from gui.widgets.layouts import holding, row
from smartcube.solves.solve import Event

T = TypeVar("T")

_ALL, _BETWEEN = 0, -1
_DAYS = {_ALL: "All dates", 1: "Today", 7: "Last 7 days", 30: "Last 30 days", _BETWEEN: "Between…"}
_SCOPES = {False: "This session", True: "All sessions"}
_FIRST_DAY, _LAST_DAY = QDate(1971, 1, 1), QDate(2999, 1, 1)
"""Every system can give the days between these in Unix seconds."""


def choice_pill(name: str) -> Button:
    """`offer` fills it."""
    made = pill("", menu := QMenu())
    menu.setParent(made, menu.windowFlags())
    made.setAccessibleName(name)
    made.setToolTip(name)
    made.hide()
    return made


def offer(owner: Button, titles: Mapping[T, str], value: T, choose: Callable[[T], object]) -> None:
    """The pill is hidden where there is nothing to choose."""
    owner.menu().clear()
    add_choices(owner.menu(), titles, value, choose)
    owner.setText(titles.get(value, "").replace("&", "&&"))
    owner.setVisible(len(titles) > 1)


class Filters(QWidget):
    changed = Signal()

    def __init__(self, app: App) -> None:
        super().__init__()
        self._all_sessions, self._day_count = False, _ALL
        self._between = date.today() - timedelta(days=29), date.today()
        self._event: Event | None = None
        self.solves, self.events = choice_pill("Which solves"), choice_pill("Event")
        self.session = SessionPill(app)
        holding(row(self.session, self.solves, self.events, None), self)

    def wanted(self, demo: bool) -> Filter:
        days: Days | None = self._between if self._day_count == _BETWEEN else None
        if self._day_count > 0:
            days = date.today() - timedelta(days=self._day_count - 1), date.today()
        return Filter(self._all_sessions, self._event, days, demo)

    def show_report(self, report: Report) -> None:
        offer(self.solves, _DAYS, self._day_count, self._choose_days)
        words = [self.solves.text()]
        if self._day_count == _BETWEEN:
            words = [" to ".join(f"{day.day} {day:%b}" for day in self._between)]
        if len(report.sessions) > 1 or self._all_sessions:
            is_all = report.span.session_id is None
            self.solves.menu().addSeparator()
            add_choices(self.solves.menu(), _SCOPES, is_all, self._choose_sessions)
            if is_all:
                words = [_SCOPES[True], *words[: self._day_count != _ALL]]
        self.session.setVisible(not self._all_sessions)
        self.solves.setText(" · ".join(words))
        self.solves.setVisible(any(report.sessions.values()))
        events = {event: event.capitalize() for event in report.events}
        offer(self.events, events, report.span.event, self._choose_event)

    def widen(self) -> None:
        """To all dates, or else to all sessions."""
        if self._day_count == _ALL:
            self._choose_sessions(True)
        else:
            self._choose_days(_ALL)

    def _choose_sessions(self, is_all: bool) -> None:
        self._all_sessions = is_all
        self.changed.emit()

    def _choose_event(self, event: Event) -> None:
        self._event = event
        self.changed.emit()

    def _choose_days(self, count: int) -> None:
        if count == _BETWEEN:
            self._ask_for_days()
        else:
            self._day_count = count
        self.changed.emit()

    def _ask_for_days(self) -> None:
        fields = [QDateEdit(QDate(day.year, day.month, day.day)) for day in self._between]
        for field in fields:
            field.setDisplayFormat("yyyy-MM-dd")
            field.setDateRange(_FIRST_DAY, _LAST_DAY)

        def use() -> None:
            chosen = [field.date() for field in fields]
            first, last = sorted(date(it.year(), it.month(), it.day()) for it in chosen)
            self._between, self._day_count = (first, last), _BETWEEN
            self.changed.emit()

        named = {"First day": fields[0], "Last day": fields[1]}
        form = Form("Between two dates", "Both days are included.", named, self)
        form.accepted.connect(use)
        form.open()
