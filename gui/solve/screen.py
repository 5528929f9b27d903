"""Draws a session's view. The live page and the replay both show their sessions with it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QStackedWidget, QWidget

from gui.cube.net import NetView
from gui.cube.view import CubeView
from gui.layouts import Part, column, holding, row
from gui.preferences import Preferences
from gui.solve.guide_panel import GuidePanel
from gui.solve.ticker import TurnTicker
from gui.solve.timer import TimerHeader
from gui.solve.unguided import UnguidedPanel
from gui.theme import Role, label, set_role
from protocols.events import Orientation
from smartcube.session.effects import Effect
from smartcube.session.link import Phase
from smartcube.session.view import UNREADABLE, View
from smartcube.solver.explain import highlight
from smartcube.tracking.log import Logged, turns_of
from smartcube.tracking.tracker import Sync

NOTE_MS = 12_000
SIDE_WIDTH = 430


class SessionScreen(QWidget):
    def __init__(
        self, preferences: Preferences, clock: Callable[[], float], above_guide: Part = None
    ) -> None:
        super().__init__()
        self.view = View()
        self._preferences = preferences
        self.timer, self.ticker = TimerHeader(clock), TurnTicker()
        self.cube, self.net = CubeView(), NetView()
        self.guide, self.unguided = GuidePanel(), UnguidedPanel()
        self.notice = label(wrap=True)
        self.notice.setAccessibleName("Notice")
        self._side = QStackedWidget()
        self._lay_out(above_guide)
        self.guide.preview_requested.connect(self._preview)
        self.cube.finished.connect(self._end_preview)
        self.show_view([], View())

    def show_view(self, effects: Sequence[Effect], view: View) -> None:
        before, self.view = self.view, view
        logged = [entry for each in effects if isinstance(each, Logged) for entry in each.entries]
        if view.cube is None:
            self.cube.set_state(None)
        elif logged or (view.cube, view.frame) != (before.cube, before.frame):
            expected = before.guide.next_move if before.guide else None
            turns = [turn.move for turn in turns_of(logged)]
            self.cube.show_turns(turns, view.cube, view.frame, expected)
        self.show_orientation(view.orientation)
        if view.guide is not before.guide or (view.sync, view.cube) != (before.sync, before.cube):
            self._show_guide()
        self.net.set_facelets(view.cube.picture(view.frame) if view.cube else None)
        self._side.setCurrentWidget(self.guide if view.guide else self.unguided)
        self.unguided.show_view(view)
        self.timer.show_view(view)
        self.ticker.show_entries(view.recent)
        text, role = _notice(view)
        self.notice.setText(text)
        set_role(self.notice, role)

    def show_orientation(self, orientation: Orientation | None) -> None:
        # A simulated cube's gyro never leaves the identity, however the cube is held.
        has_gyro = self._preferences.choices.follows_gyro and orientation != Orientation()
        self.cube.set_orientation(orientation if has_gyro else None)

    def _show_guide(self) -> None:
        guide, letters = self.view.guide, self.view.settings.options.letters
        is_sure = self.view.sync is Sync.SYNCED
        self.guide.show_guide(guide, letters)
        self.guide.setEnabled(is_sure)
        lit, arrows = highlight(guide, letters) if guide and is_sure else (frozenset[int](), ())
        self.cube.set_highlight(lit, arrows)
        self.cube.set_arrow(guide.next_move if guide and is_sure else None)

    def _preview(self) -> None:
        if (guide := self.view.guide) and guide.step:
            self.cube.set_arrow(None)
            self.cube.set_highlight(frozenset())
            start, frame = guide.step_start
            self.cube.play(start, guide.step.moves, frame)

    def _end_preview(self) -> None:
        self.cube.set_state(self.view.cube, self.view.frame)
        self._show_guide()

    def _lay_out(self, above_guide: Part) -> None:
        self.net.setFixedSize(132, 100)
        self.net.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.notice.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        stage = QGridLayout()
        stage.addWidget(self.cube, 0, 0)
        stage.addWidget(self.net, 0, 0, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom)
        self._side.addWidget(self.guide)
        self._side.addWidget(self.unguided)
        side = holding(column(*filter(None, [above_guide]), self._side, grow=self._side))
        side.setFixedWidth(SIDE_WIDTH)
        main = column(self.timer, stage, self.ticker, self.notice, grow=stage, spacing=4)
        holding(row(main, side, grow=main, spacing=16), self)


def _notice(view: View) -> tuple[str, Role]:
    if view.is_unreadable:
        return UNREADABLE, "error"
    if view.cube and view.link.phase is not Phase.CONNECTED:
        return f"The cube is not connected, so the guide waits. {view.link.message}", "warning"
    if view.sync is Sync.UNCERTAIN:
        return "A turn may have been lost. Checking with the cube; the guide waits.", "warning"
    if view.correction_looks_stale:
        return "The cube itself says that it is solved. If it is, drop the correction.", "warning"
    if view.note and view.ms - view.note.ms < NOTE_MS:
        return view.note.text, "accent"
    return "", "muted"
