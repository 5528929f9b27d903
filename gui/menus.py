"""The menu bar. Each part of the window says what its commands do."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from PySide6.QtCore import SignalInstance
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QMenuBar

from gui.commands import MENUS, Command

T = TypeVar("T")


class Menus:
    def __init__(self, bar: QMenuBar, settings_changed: SignalInstance) -> None:
        """Ticks are read again on `settings_changed`."""
        self._settings_changed = settings_changed
        self._actions: dict[Command, QAction] = {}
        self._menus = {title: bar.addMenu(title) for title in MENUS}
        for command in Command:
            if menu := self._menus.get(command.value.place):
                if command.value.starts_group:
                    menu.addSeparator()
                self._actions[command] = menu.addAction(command.value.text)
                self[command].setShortcuts(command.shortcuts)
        self[Command.QUIT].setMenuRole(QAction.MenuRole.QuitRole)
        self[Command.ABOUT].setMenuRole(QAction.MenuRole.AboutRole)

    def __getitem__(self, command: Command) -> QAction:
        return self._actions[command]

    def on(self, command: Command, do: Callable[[], object]) -> None:
        self[command].triggered.connect(lambda: do())  # Without Qt's `checked` argument.

    def switch(
        self, command: Command, is_on: Callable[[], bool], turn: Callable[[bool], object]
    ) -> None:
        self._tick(self[command], is_on)
        self.on(command, lambda: turn(self[command].isChecked()))

    def choice(
        self,
        command: Command,
        titles: Mapping[T, str],
        chosen: Callable[[], T],
        choose: Callable[[T], object],
    ) -> None:
        menu = self.submenu(command)
        group = QActionGroup(menu)
        for value, title in titles.items():
            action = group.addAction(menu.addAction(title, partial(choose, value)))
            self._tick(action, partial(lambda value: chosen() == value, value))

    def add_before(self, command: Command, text: str) -> QAction:
        menu = self._menus[command.value.place]
        action = QAction(text, menu)
        menu.insertAction(self[command], action)
        return action

    def submenu(self, command: Command) -> QMenu:
        parent = self._menus[command.value.place]
        menu = QMenu(command.value.text, parent)
        parent.insertMenu(self[command], menu)
        parent.removeAction(self[command])
        return menu

    def _tick(self, action: QAction, is_on: Callable[[], bool]) -> None:
        action.setCheckable(True)
        action.setChecked(is_on())
        self._settings_changed.connect(lambda: action.setChecked(is_on()))
