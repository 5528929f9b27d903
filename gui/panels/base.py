"""What every activity's panel is given, and what it gives the screen."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from gui.app import App
from gui.library import LiveQuery
from gui.panels.actions import key_name
from gui.settings import Settings
from gui.widgets.basics import Line, button, link
from gui.widgets.layouts import column, holding
from gui.widgets.stage import Stage
from smartcube.activities.base import Action, Message
from smartcube.session.view import View
from smartcube.storage.progress import TrainingProgress, progress_in


@dataclass(frozen=True)
class PanelContext:
    app: App
    stage: Stage
    """The screen draws its turns, and the panel may mark it."""
    now: Callable[[], float]
    """The session's time."""
    is_live: bool
    """In a replay a panel has no controls, makes no sound, and leaves the library alone."""

    @property
    def settings(self) -> Settings:
        return self.app.settings.current

    def send(self, message: Message) -> None:
        if self.is_live:
            self.app.live.send(message)


class Panel(QWidget):
    """A panel stands beside the stage, in a column of 300 to 440.

    Its `banner` is in the header, and its `footer` beneath the stage.
    """

    has_own_keys = False
    """Whether its footer turns a simulated cube, in place of the demo's bar and its keys."""
    needs_stage = True
    """While it does not, a live panel stands alone in the middle of the page."""

    def __init__(self, context: PanelContext) -> None:
        super().__init__()
        self.context = context
        self.banner, self.footer = QWidget(), QWidget()
        self.buttons: dict[type[Action], QPushButton] = {}
        self.progress: TrainingProgress | None = None

    def watch_progress(self, show: Callable[[], object]) -> None:
        """Keep `progress` up to date in a live session, and call `show` when it is read."""

        def keep(progress: TrainingProgress) -> None:
            self.progress = progress
            show()

        if self.context.is_live:
            library = self.context.app.library
            LiveQuery(self, library, lambda: partial(progress_in, demo=library.is_demo), keep)

    def button_for(self, kind: type[Action], text: str = "", primary: bool = False) -> QPushButton:
        """A button that shows while a live scene lists its action."""
        return self.place(kind, button(text or kind.label, primary=primary))

    def link_for(self, kind: type[Action], text: str = "", icon: str = "") -> QPushButton:
        return self.place(kind, link(text or kind.label, icon=icon))

    def place(self, kind: type[Action], made: QPushButton) -> QPushButton:
        made.clicked.connect(lambda: self.context.send(kind()))
        made.setToolTip(key_name(kind))
        self.buttons[kind] = made
        return made

    def show_view(self, view: View) -> None:
        """The view's scene is that of this panel's activity."""

    def stop(self) -> None:
        """The cross in the header."""
        self.context.app.live.leave()

    def undo(self) -> None:
        """Ctrl+Z."""

    def leave(self) -> None:
        """Another panel takes over, so stop whatever plays on the stage."""


class WaitingPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        holding(column(None, Line("Waiting for the cube", "title"), None), self)
