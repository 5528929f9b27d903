"""The Replay page."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from gui.pages.review.timeline import Transport
from gui.panels.screen import SessionScreen
from gui.settings import SettingsStore
from gui.widgets.basics import Role, button, label, set_role
from gui.widgets.layouts import column, holding, row
from gui.work import Latest
from smartcube.runtime.reenact import reenact
from smartcube.session.timeline import Stamped, Timeline
from smartcube.session.view import View
from smartcube.solves.solve import Solve
from smartcube.solves.text import format_result
from smartcube.storage.recording import read_inputs
from smartcube.storage.recording.reader import Warn

_ADVICE = "Every session is recorded. Open one, drop it on this window, or pick a solve in History."


class ReplayPage(QStackedWidget):
    view_changed = Signal()
    open_requested = Signal()

    def __init__(self, settings: SettingsStore) -> None:
        super().__init__()
        self._settings = settings
        self._timeline: Timeline | None = None
        self._work = Latest(self)
        self.transport, self.name = Transport(), label(role="muted")
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        header = row(self.name, button("Open another…", self.open_requested.emit), grow=self.name)
        self.screen_view = SessionScreen(settings, lambda: self.transport.ms, holding(header))
        self.transport.moved.connect(self._seek)
        self.heading, self.message = (
            label("Replay a session", "title"),
            label(_ADVICE, "muted", wrap=True),
        )
        for words in (self.heading, self.message):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        opener = row(None, button("Open a recording…", self.open_requested.emit, True), None)
        self._empty = holding(
            column(None, self.heading, self.message, opener, None, spacing=14), margin=60
        )
        self.warning = label(role="warning", wrap=True)
        playing = column(
            self.screen_view, self.warning, self.transport, grow=self.screen_view, spacing=6
        )
        self._playing = holding(playing, margin=10)
        self.addWidget(self._empty)
        self.addWidget(self._playing)

    @property
    def is_open(self) -> bool:
        return self._timeline is not None

    def open(self, path: Path, ms: float = 0) -> None:
        def remember() -> None:
            self._settings.add_recent(path)

        self._load(path.name, lambda warn: read_inputs(path, warn), ms, remember)

    def play_solve(self, solve: Solve) -> None:
        """One that has timed turns, but no recording."""
        self._load(
            f"From History: {format_result(solve)}", lambda _: reenact(solve), 0, lambda: None
        )

    def _load(
        self, name: str, read: Callable[[Warn], list[Stamped]], ms: float, then: Callable[[], None]
    ) -> None:
        warnings: list[str] = []

        def opened(timeline: Timeline) -> None:
            self._timeline = timeline
            self.name.setText(name)
            self.warning.setText(" ".join(warnings))
            self.warning.setVisible(bool(warnings))
            self.screen_view.show_view([], View())
            self.setCurrentWidget(self._playing)
            self.transport.load(timeline, ms)
            then()

        self._timeline = None
        self._say("Opening…", name, "muted")
        self._work.run(lambda: Timeline(read(warnings.append)), opened, self._failed)

    def _failed(self, reason: str) -> None:
        self._say("That file cannot be played", reason, "error")

    def _say(self, heading: str, message: str, role: Role) -> None:
        self.heading.setText(heading)
        self.message.setText(message)
        set_role(self.message, role)
        self.setCurrentWidget(self._empty)
        self.view_changed.emit()

    def _seek(self, ms: float) -> None:
        if self._timeline:
            self.screen_view.show_view(*self._timeline.seek(ms))
            if self.screen_view.cube.needs_centring:  # A replay asks nobody to hold anything.
                self.screen_view.cube.recentre()
            self.view_changed.emit()
