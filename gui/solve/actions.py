"""Buttons, menu entries and keys for the actions that a scene lists."""

from collections.abc import Callable, Collection

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from gui.commands import Command
from gui.menus import Menus
from gui.theme import button
from smartcube.activities.base import Action, Actions

Send = Callable[[Action], object]


def action_button(
    kind: type[Action], send: Send, text: str = "", primary: bool = False
) -> QPushButton:
    made = button(text or kind.label, lambda: send(kind()), primary)
    made.setToolTip(key_name(kind))
    return made


def key_name(kind: type[Action]) -> str:
    """As this system writes it."""
    return QKeySequence(kind.key).toString(QKeySequence.SequenceFormat.NativeText)


class ActionBar(QWidget):
    """Each action gets a menu entry, and a button here unless it has a key or is in the panel."""

    def __init__(self, menus: Menus, send: Send) -> None:
        super().__init__()
        self._menus, self._send = menus, send
        self._entries: dict[type[Action], QAction] = {}
        self._buttons: dict[type[Action], QPushButton] = {}
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)

    def offer(self, actions: Actions, in_panel: Collection[type[Action]]) -> None:
        for kind in (kind for kind in actions if kind not in self._entries):
            self._add(kind)
        for kind, entry in self._entries.items():
            entry.setVisible(kind in actions)
            self._buttons[kind].setVisible(kind in actions and not (kind.key or kind in in_panel))

    def _add(self, kind: type[Action]) -> None:
        entry = self._entries[kind] = self._menus.add_before(Command.FREE_PLAY, kind.label)
        entry.setShortcut(QKeySequence(kind.key))
        entry.setAutoRepeat(False)
        entry.triggered.connect(lambda: self._send(kind()))
        self._buttons[kind] = action_button(kind, self._send)
        self._row.addWidget(self._buttons[kind])
