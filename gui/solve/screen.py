"""Draws a session's view. The live page and the replay both show their sessions with it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.cube.view import CubeView
from gui.layouts import column, holding, row
from gui.settings import Audience, SettingsStore
from gui.solve.panels import panel_for
from gui.solve.panels.base import Controls, Panel, PanelContext
from gui.theme import Role, button, colours, faded, label, on_theme_change, px, set_role
from protocols.events import Orientation
from smartcube.activities.base import Scene, Visibility
from smartcube.cube import Cube, Frame
from smartcube.cube.frame import HOME
from smartcube.session.link import LinkPhase
from smartcube.session.messages import Effect, UndoMatch
from smartcube.session.view import UNREADABLE, Note, View
from smartcube.tracking.log import Entry, Logged, Source, turns_of
from smartcube.tracking.tracker import Sync

_WIDTH, _HEIGHT, _GAP = 30, 24, 3
NOTE_MS = 12_000
SIDE_WIDTH = 430


class TurnTicker(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._entries: tuple[Entry, ...] = ()
        self.setAccessibleName("Recent turns")
        on_theme_change(self, self.updateGeometry)
        self.setToolTip(
            "The turns as the cube reports them, with white as U and green as F.\n"
            "Outlined ones were lost and restored. A question mark is a gap."
        )

    def show_entries(self, entries: tuple[Entry, ...]) -> None:
        # The first state of a session is no gap.
        entries = entries[1:] if entries and not entries[0].turn else entries
        if entries != self._entries:
            self._entries = entries
            self.setAccessibleDescription(" ".join(map(_text, entries)))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(_WIDTH), px(_HEIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, room = colours(), max(1, self.width() // px(_WIDTH + _GAP))
        shown = self._entries[-room:]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for at, entry in enumerate(shown):
                box = QRectF(at * px(_WIDTH + _GAP) + 1, 1, px(_WIDTH) - 2, px(_HEIGHT) - 2)
                is_plain = entry.turn is not None and entry.turn.source is Source.REPORTED
                painter.setBrush(theme.raised)
                painter.setPen(faded(theme.warning, 0 if is_plain else 1))
                painter.drawRoundedRect(box, 5, 5)
                ink = theme.text if at == len(shown) - 1 else theme.muted
                painter.setPen(ink if is_plain else theme.warning)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, _text(entry))


def _text(entry: Entry) -> str:
    return str(entry.turn.move) if entry.turn else "?"


class SessionScreen(QWidget):
    def __init__(
        self,
        settings: SettingsStore,
        clock: Callable[[], float],
        above_panel: QWidget,
        controls: Controls | None = None,
    ) -> None:
        super().__init__()
        self.view = View()
        self.cube, self.ticker = CubeView(), TurnTicker()
        self.context = PanelContext(self.cube, clock, settings, controls)
        self.question: Panel | None = None
        """While there is one, it stands in for the activity's panel."""
        self.panel: Panel | None = None
        self._panels: dict[type[Scene], Panel] = {}
        self._shown: tuple[Cube | None, Frame] = (None, HOME)
        self.notice = label(wrap=True)
        self.notice.setAccessibleName("Notice")
        self.undo = button("Undo", lambda: self.context.send(UndoMatch()))
        self._lay_out(above_panel)
        on_theme_change(self, self._resize)
        settings.changed.connect(self.redraw)
        self.show_view([], View())

    def redraw(self) -> None:
        self.show_view([], self.view)

    def show_view(self, effects: Sequence[Effect], view: View) -> None:
        before, self.view = self.view, view
        self._show_cube(effects, before)
        self.show_orientation(view.orientation)
        self._switch_to(self.question or self._panel_for(type(view.scene) if view.cube else Scene))
        if self.panel:
            for kind, each in self.panel.buttons.items():
                each.setVisible(self.context.controls is not None and kind in view.scene.actions)
            self.panel.show_view(view)
        is_open = self._visibility is Visibility.ALL
        self.ticker.show_entries(view.recent if is_open and not view.scene.position else ())
        self.ticker.setVisible(self.context.settings.current.person is not Audience.NEWCOMER)
        text, role = _notice(view, is_secret=not is_open and not view.scene.position)
        self.notice.setText(text)
        set_role(self.notice, role)
        note = _fresh_note(view) if is_open else None
        self.undo.setVisible(bool(self.context.controls and note and note.can_undo))

    def show_orientation(self, orientation: Orientation | None) -> None:
        # A simulated cube's gyro never leaves the identity, however the cube is held.
        has_gyro = self.context.settings.current.follows_gyro and orientation != Orientation()
        has_gyro = has_gyro and not self.view.scene.position
        self.cube.set_orientation(orientation if has_gyro else None)

    @property
    def _visibility(self) -> Visibility:
        """A replay has nothing to keep from anyone."""
        return self.view.scene.visibility if self.context.controls else Visibility.ALL

    def _show_cube(self, effects: Sequence[Effect], before: View) -> None:
        view, was_shown = self.view, self._shown
        cube, frame = self._shown = self._to_show(view)
        logged = [entry for each in effects if isinstance(each, Logged) for entry in each.entries]
        turns = [turn.move for turn in turns_of(logged)]
        if view.scene.position:  # Its colours need not be those of the cube in the hands.
            turns = [made for turn in turns for made in frame.sensed(view.frame.shown(turn))]
        has_left_example = (
            self.cube.is_scripted and before.scene.position and view.scene != before.scene
        )
        if cube is None:
            self.cube.set_state(None)
        elif self._shown != was_shown or has_left_example or (logged and not view.scene.position):
            expected = before.guide.next_move if before.guide else None
            self.cube.show_turns(turns, cube, frame, expected)

    def _to_show(self, view: View) -> tuple[Cube | None, Frame]:
        scene, visibility = view.scene, self._visibility
        if self.question or view.cube is None:
            return view.cube, HOME
        if visibility is Visibility.NONE or (
            visibility is Visibility.IN_HAND and not self.cube.turnable
        ):
            return None, HOME
        return scene.position or (view.cube, view.frame)

    def _panel_for(self, scene: type[Scene]) -> Panel:
        if scene not in self._panels:
            self._panels[scene] = panel_for(scene)(self.context)
        return self._panels[scene]

    def _switch_to(self, panel: Panel) -> None:
        if panel is self.panel:
            return
        if self.panel:
            self.panel.leave()
            self.panel.hide()
            self.panel.banner.hide()
        self.panel = panel
        for layout, widget in ((self._banners, panel.banner), (self._sides, panel)):
            if layout.indexOf(widget) < 0:
                layout.addWidget(widget)
            widget.show()

    def _lay_out(self, above_panel: QWidget) -> None:
        self._banners, self._sides = column(), column()
        self.notice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._side = holding(column(above_panel, self._sides, grow=self._sides))
        notice = row(self.notice, self.undo, grow=self.notice)
        main = column(self._banners, self.cube, self.ticker, notice, grow=self.cube, spacing=4)
        holding(row(main, self._side, grow=main, spacing=16), self)
        self._resize()

    def _resize(self) -> None:
        self._side.setFixedWidth(px(SIDE_WIDTH))
        self.notice.setMinimumHeight(2 * self.fontMetrics().lineSpacing())


def _fresh_note(view: View) -> Note | None:
    return view.note if view.note and view.ms - view.note.ms < NOTE_MS else None


def _notice(view: View, is_secret: bool) -> tuple[str, Role]:
    if view.is_unreadable:
        return UNREADABLE, "error"
    if view.cube and view.link.phase is not LinkPhase.CONNECTED:
        return f"The cube is not connected, so the app waits. {view.link.message}", "warning"
    if is_secret:
        return "", "muted"  # What a repair found would tell a blindfold solver about the cube.
    if view.sync is Sync.UNCERTAIN:
        return "A turn may have been lost. The app is checking with the cube.", "warning"
    if view.correction_looks_stale and not _fresh_note(view):
        return "The cube itself says that it is solved. If it is, drop the correction.", "warning"
    if note := _fresh_note(view):
        return note.text, "accent"
    return "", "muted"
