"""The menu bar. Each part of the window says what its commands do."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from gui.commands import MENUS, Command

Do = Callable[[], object]


class Menus(QObject):
    """An entry is disabled until something says what it does."""

    def __init__(self, bar: QMenuBar) -> None:
        super().__init__(bar)
        self._actions: dict[Command, QAction] = {}
        self._offers: dict[Command, dict[QWidget, Do]] = defaultdict(dict)
        self._menus = {title: bar.addMenu(title) for title in MENUS}
        for command in Command:
            if menu := self._menus.get(command.value.place):
                if command.value.starts_group:
                    menu.addSeparator()
                self._actions[command] = menu.addAction(command.value.text)
                self[command].setShortcuts(command.shortcuts)
                self[command].setEnabled(False)
                self[command].triggered.connect(partial(self._do_offered, command))
        self[Command.QUIT].setMenuRole(QAction.MenuRole.QuitRole)
        self[Command.SHOW_SETTINGS].setMenuRole(QAction.MenuRole.PreferencesRole)
        self[Command.ABOUT].setMenuRole(QAction.MenuRole.AboutRole)

    def __getitem__(self, command: Command) -> QAction:
        return self._actions[command]

    def on(self, command: Command, do: Do) -> None:
        """On every page."""
        self[command].setEnabled(True)
        self[command].triggered.connect(lambda: do())  # Without Qt's `checked` argument.

    def offer(self, owner: QWidget, command: Command, do: Do) -> None:
        """While `owner` is on screen. Each page may give the command its own meaning."""
        self._offers[command][owner] = do
        owner.installEventFilter(self)
        self._enable_offered()

    def add(self, place: str, text: str) -> QAction:
        return self._menus[place].addAction(text)

    def submenu(self, command: Command) -> QMenu:
        parent = self._menus[command.value.place]
        menu = QMenu(command.value.text, parent)
        parent.insertMenu(self[command], menu)
        parent.removeAction(self[command])
        return menu

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self._enable_offered()
        return False

    def _enable_offered(self) -> None:
        for command, offers in self._offers.items():
            self[command].setEnabled(any(owner.isVisible() for owner in offers))

    def _do_offered(self, command: Command, _checked: bool = False) -> None:
        for do in [do for owner, do in self._offers.get(command, {}).items() if owner.isVisible()]:
            do()
