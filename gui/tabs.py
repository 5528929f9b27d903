"""The window's pages. A person sees the tabs that they need, and any other once they ask for it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from gui.commands import Command
from gui.layouts import column, holding
from gui.menus import Menus
from gui.settings import Audience

W = TypeVar("W", bound=QWidget)

_UNASKED: dict[Audience | None, tuple[Command, ...]] = {
    None: (Command.SHOW_REPLAY,),
    Audience.NEWCOMER: (Command.SHOW_REPLAY, Command.SHOW_ALGORITHMS),
    Audience.SPEEDSOLVER: (Command.SHOW_REPLAY, Command.SHOW_ALGORITHMS, Command.SHOW_LAB),
    Audience.BLINDFOLD: (Command.SHOW_REPLAY, Command.SHOW_LAB),
}


class Lazy(QWidget, Generic[W]):
    """A page that is built, and its libraries imported, when it is first needed."""

    def __init__(self, build: Callable[[], W]) -> None:
        super().__init__()
        self._build = build
        self._layout = column()
        self.built: W | None = None
        holding(self._layout, self)

    @property
    def page(self) -> W:
        if self.built is None:
            self.built = self._build()
            self._layout.addWidget(self.built)
        return self.built

    def showEvent(self, event: QShowEvent) -> None:
        self.page.show()


class Tabs(QTabWidget):
    def __init__(self, menus: Menus, pages: Mapping[Command, QWidget]) -> None:
        super().__init__()
        self.setAccessibleName("Pages")
        self._pages = pages
        self._visited: set[QWidget] = set()
        for command, page in pages.items():
            self.addTab(page, command.value.text)
            menus.on(command, partial(self.go_to, page))

    def go_to(self, page: QWidget) -> None:
        self._visited.add(page)
        self.setTabVisible(self.indexOf(page), True)
        self.setCurrentWidget(page)

    def suit(self, person: Audience | None) -> None:
        self._visited.add(self.currentWidget())
        for at, (command, page) in enumerate(self._pages.items()):
            is_needed = command not in _UNASKED[person] or page in self._visited
            if is_needed != self.isTabVisible(at):
                self.setTabVisible(at, is_needed)
