"""The controls that choose which solves are listed, and make, rename and switch sessions."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QMenu, QWidget

from gui.library import WindowLibrary
from gui.pages.review.overview import Overview, Selection
from gui.widgets.basics import button
from gui.widgets.forms import EventBox, ask_for_session, ask_to_rename, session_text
from gui.widgets.layouts import holding, row
from smartcube.storage.library import SolveSession, edits


class SessionBar(QWidget):
    """Looking at a session does not switch to it, so browsing never misplaces a solve."""

    chosen = Signal()

    def __init__(self, library: WindowLibrary) -> None:
        super().__init__()
        self._library = library
        self._session: SolveSession | None = None
        self.sessions = QComboBox()
        self.sessions.setAccessibleName("Session")
        self.sessions.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.sessions.setMaximumWidth(300)
        self.events = EventBox()
        self.use = button("Use this session", self._use)
        self.use.setToolTip("Put new solves into it")
        self.menu = QMenu(self)
        self.make = self.menu.addAction("New session…", self._make)
        self.rename = self.menu.addAction("Rename this session…", self._rename)
        more = button("Sessions  ")
        more.setMenu(self.menu)
        self.demo = QCheckBox("Show demo solves")
        self.demo.setToolTip("They are listed on their own, and never count towards your figures")
        holding(row(self.sessions, self.events, self.use, more, self.demo), self)
        for each in self.sessions, self.events, self.use:
            each.hide()

        self.sessions.activated.connect(self._choose_session)
        self.events.activated.connect(self.chosen)
        self.demo.toggled.connect(self._choose_session)

    @property
    def selection(self) -> Selection:
        return Selection(self.sessions.currentData(), self.events.chosen, self.demo.isChecked())

    def show_overview(self, overview: Overview) -> None:
        self._session = overview.session
        self.sessions.clear()
        self.sessions.addItem("All sessions")
        for session, count in overview.sessions.items():
            text = session_text(session.name, session.event, count)
            self.sessions.addItem(f"{text} · in use" if session.in_use else text, session.id)
            if session == overview.session:
                self.sessions.setCurrentIndex(self.sessions.count() - 1)
        self.sessions.setVisible(bool(overview.sessions))
        self.events.offer(overview.events, overview.history.event)
        self.events.setVisible(len(overview.events) > 1)
        self.use.setVisible(overview.session is not None and not overview.session.in_use)
        self.rename.setEnabled(overview.session is not None)

    def choose_all(self) -> None:
        self.demo.setChecked(False)
        self.sessions.setCurrentIndex(0)

    def _choose_session(self) -> None:
        self.events.clear()
        self.chosen.emit()

    def _use(self) -> None:
        if self._session:
            self._library.edit(edits.use_session, self._session.id)

    def _make(self) -> None:
        ask_for_session(self, self._library, self.demo.isChecked())

    def _rename(self) -> None:
        if self._session:
            ask_to_rename(self, self._library, self._session)
