"""What every activity's panel is given, and what it gives the screen."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from gui.cube.view import CubeView
from gui.layouts import column, holding
from gui.library import LiveQuery, WindowLibrary
from gui.settings import SettingsStore
from gui.solve.actions import action_button
from gui.theme import label
from smartcube.activities.base import Action, Message
from smartcube.session.view import View
from smartcube.storage.progress import TrainingProgress, progress_in


@dataclass(frozen=True)
class Controls:
    """What a live session lets a panel do. A replay has none."""

    send: Callable[[Message], object]
    explore: Callable[[str], object]
    """Opens an algorithm in the Lab."""
    library: WindowLibrary
    open_practise: Callable[[], object]


@dataclass(frozen=True)
class PanelContext:
    cube: CubeView
    """The screen draws its turns, and the panel may point at its pieces."""
    now: Callable[[], float]
    """The session's time."""
    settings: SettingsStore
    controls: Controls | None

    @property
    def library(self) -> WindowLibrary | None:
        return self.controls.library if self.controls else None

    def send(self, message: Message) -> None:
        if self.controls:
            self.controls.send(message)

    def open_practise(self) -> None:
        if self.controls:
            self.controls.open_practise()


class Panel(QWidget):
    """A panel stands beside the cube, and its `banner` above."""

    def __init__(self, context: PanelContext) -> None:
        super().__init__()
        self.context = context
        self.banner = QWidget()
        self.buttons: dict[type[Action], QPushButton] = {}
        self.progress: TrainingProgress | None = None

    def watch_progress(self, show: Callable[[], object]) -> None:
        """Keep `progress` up to date in a live session, and call `show` when it is read."""

        def keep(progress: TrainingProgress) -> None:
            self.progress = progress
            show()

        if library := self.context.library:
            LiveQuery(self, library, lambda: partial(progress_in, demo=library.is_demo), keep)

    def button_for(self, kind: type[Action], text: str = "", primary: bool = False) -> QPushButton:
        """A button that shows while a live scene lists its action."""
        self.buttons[kind] = action_button(kind, self.context.send, text, primary)
        return self.buttons[kind]

    def show_view(self, view: View) -> None:
        """The view's scene is that of this panel's activity."""

    def leave(self) -> None:
        """Another panel takes over, so take any marks off the cube."""


class Headline(QWidget):
    """Where the person is, and a sentence on what to do."""

    def __init__(self, title: str = "", prompt: str = "") -> None:
        super().__init__()
        self.title, self.prompt = label(title, "heading"), label(prompt, "muted", wrap=True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        holding(column(self.title, self.prompt, None, spacing=1), self)

    def say(self, title: str, prompt: str) -> None:
        self.title.setText(title)
        self.prompt.setText(prompt)


class WaitingPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.banner = Headline("Waiting for the cube", "It appears once its state has been read.")
