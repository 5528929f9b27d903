"""What every page is given: the live cube, the library, the settings, and going to a page."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from gui.library import WindowLibrary
from gui.live import Live
from gui.menus import Menus
from gui.navigation import Errand, Page
from gui.settings import SettingsStore
from smartcube.activities.base import Action, Guidance
from smartcube.cube import SOLVED, Cube

if TYPE_CHECKING:
    from smartcube.simulation.demo import Demo
    from smartcube.storage.recording import Recorder


class App(QObject):
    went = Signal(object, object)
    """To a page, with an errand or None."""
    covered = Signal(object)
    told = Signal(str)
    """Emit it with a sentence for the person, such as `Copied.`"""
    told_with_undo = Signal(str, object)

    def __init__(self, settings: SettingsStore, menus: Menus, parent: QObject) -> None:
        super().__init__(parent)
        self.settings, self.menus = settings, menus
        self.library = WindowLibrary(self)
        self.live = Live(settings, self.library)

    @property
    def page(self) -> Page:
        return self.settings.current.page

    @property
    def page_for_new_cube(self) -> Page:
        return Page.TIMER if self.page is Page.TIMER else Page.SOLVE

    def go(self, where: Page | Errand) -> None:
        """Looking at a page ends nothing."""
        page, errand = (where, None) if isinstance(where, Page) else (where.page, where)
        self.went.emit(page, errand)

    def begin(self, page: Page, action: Action | None = None, start: Cube = SOLVED) -> None:
        """As `Live.begin`, and go there."""
        self.live.begin(page, action, start)
        self.go(page)

    def start_demo(self, demo: "Demo | None" = None, recorder: "Recorder | None" = None) -> None:
        from smartcube.simulation.demo import Demo

        demo = demo or Demo()
        page = Page.TIMER if demo.guidance is Guidance.OFF else self.page_for_new_cube
        self.live.start_demo(page, demo, recorder)
        self.go(page)

    def put_ordinary_away(self) -> None:
        undo = partial(self.settings.choose, ordinary=self.settings.current.ordinary)
        self.settings.choose(ordinary=None)
        self.told_with_undo.emit("Put the ordinary cube away.", undo)

    def cover(self, screen: "Screen") -> None:
        """Show this in place of the page, until the person goes to a page. It is then deleted."""
        self.covered.emit(screen)

    def uncover(self) -> None:
        self.go(self.page)

    def enter_cube(self, cube: Cube | None, then: Callable[[Cube], object]) -> None:
        """Ask for a cube's colours: from blank, or as changes to `cube`."""
        from gui.entering import Entering

        self.cover(Entering(self, cube, then))


class Screen(QWidget):
    """A page, or what covers one. The window puts its `header` beside the cube's pill."""

    def __init__(self, app: App) -> None:
        super().__init__()
        self.app = app
        self.header = QWidget()

    def take(self, errand: Errand) -> None:
        """Called once the page is on screen."""

    def undo(self) -> None:
        """Ctrl+Z."""

    def shut_down(self) -> None:
        """The window is closing."""
