"""The timer's results: the session in use, its latest times and averages, and the last solve."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QSizePolicy

from gui.forms import SessionDialog
from gui.layouts import column, holding, row
from gui.solve.last_solve import LastSolve
from gui.solve.times import TimesTable
from gui.theme import button, label, set_role
from smartcube.cube.words import counted
from smartcube.runtime.keeper import Keeper, Standing
from smartcube.solves.solve import Event, Solve
from smartcube.solves.statistics import Statistics, average_name
from smartcube.solves.text import format_time

RETRY_MS = 30_000
_FIGURES = 3


class Results(QFrame):
    changed = Signal()
    """The library has, or may have."""
    saved = Signal(int)
    failed = Signal(object)
    _reported = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName("Results")
        self.standing = Standing()
        self._reported.connect(self._show, Qt.ConnectionType.QueuedConnection)
        self.keeper = Keeper(self._reported.emit, self.failed.emit)
        self._retry = QTimer(self, interval=RETRY_MS, singleShot=True)
        self._retry.timeout.connect(self.keeper.refresh)

        self.sessions = QComboBox()
        self.sessions.setAccessibleName("Session")
        self.sessions.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.sessions.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.sessions.activated.connect(self._switch)
        self.figures = [(label(role="muted"), label(role="title")) for _ in range(_FIGURES)]
        self.notice = label(wrap=True)
        self.notice.setAccessibleName("About the last solve")
        self.last, self.times = LastSolve(self.keeper), TimesTable()
        self._lay_out()
        self._show(self.standing)

    def open(self, is_demo: bool) -> None:
        self.keeper.is_demo = is_demo
        self.last.forget_deleted()
        self.keeper.refresh()

    def _show(self, standing: Standing) -> None:
        self.standing, glance = standing, standing.glance
        self.sessions.clear()
        for session in standing.sessions:
            self.sessions.addItem(f"{session.name}  ·  {session.event}", session.id)
        if glance:
            self.sessions.setCurrentIndex(self.sessions.findData(glance.session.id))
        self._show_figures(glance.statistics if glance else Statistics([]))
        self.times.show_solves([s for _, s in glance.latest] if glance else [], standing.unsaved)
        self.last.show_standing(standing, glance)
        self._show_notice(self.last.solve)
        if standing.unsaved:
            self._retry.start()
        self.changed.emit()
        if standing.saved_id is not None:
            self.saved.emit(standing.saved_id)

    def _show_figures(self, statistics: Statistics) -> None:
        figures = {average_name(n): statistics.current_average(n) for n in statistics.sizes[:2]}
        figures |= {"best": statistics.best, "mean": statistics.mean}
        for (name, value), (text, ms) in zip(self.figures, figures.items(), strict=False):
            name.setText(text)
            value.setText(format_time(ms))

    def _show_notice(self, solve: Solve | None) -> None:
        glance, unsaved = self.standing.glance, self.standing.unsaved
        if unsaved:
            waiting = counted(len(unsaved), "solve")
            self.notice.setText(f"{waiting} not saved yet. Nothing is lost: the app keeps trying.")
            set_role(self.notice, "error")
        elif solve and not solve.counts and solve.reason:
            self.notice.setText(f"The last solve is practice: {solve.reason.explanation}.")
            set_role(self.notice, "warning")
        else:
            bests = glance.new_bests.items() if glance else ()
            beaten = ", ".join(f"{name} {format_time(ms)}" for name, ms in bests)
            self.notice.setText(f"★ New best of this session: {beaten}" if beaten else "")
            set_role(self.notice, "good")

    def _switch(self, at: int) -> None:
        session_id = self.sessions.itemData(at)
        self.keeper.edit(lambda library: library.use_session(session_id))

    def _make_session(self) -> None:
        def make(name: str, event: Event) -> None:
            demo = self.keeper.is_demo
            self.keeper.edit(lambda it: it.use_session(it.make_session(name, event, demo=demo).id))

        SessionDialog(make, "", self).open()

    def _rename_session(self) -> None:
        if not (glance := self.standing.glance):
            return

        def rename(name: str, _: Event) -> None:
            self.keeper.edit(lambda library: library.rename_session(glance.session.id, name))

        SessionDialog(rename, glance.session.name, self).open()

    def _lay_out(self) -> None:
        figures = QGridLayout()
        figures.setVerticalSpacing(0)
        for at, (name, value) in enumerate(self.figures):
            figures.addWidget(name, 0, at)
            figures.addWidget(value, 1, at)
        new, rename = button("New…", self._make_session), button("Rename…", self._rename_session)
        chooser = row(self.sessions, new, rename, grow=self.sessions, spacing=6)
        parts = chooser, figures, self.last, self.notice, self.times
        holding(column(*parts, grow=self.times), self, 12)
