"""Buttons, menu entries and keys for the actions that a scene lists."""

from collections.abc import Collection
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QPushButton, QWidget

from gui.app import App
from gui.commands import SOLVE
from gui.widgets.basics import button
from gui.widgets.layouts import holding, row
from smartcube.activities.base import Action, Actions, Leave


def key_name(kind: type[Action]) -> str:
    """As this system writes it."""
    return QKeySequence(kind.key).toString(QKeySequence.SequenceFormat.NativeText)


class ActionBar(QWidget):
    """Each action gets a menu entry, and a button here unless it has a key or is in the panel."""

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app = app
        self._entries: dict[type[Action], QAction] = {}
        self._buttons: dict[type[Action], QPushButton] = {}
        self._row = row(None)
        holding(self._row, self)

    def offer(self, actions: Actions, in_panel: Collection[type[Action]] = ()) -> None:
        """`Leave` is left to the cross in the header, and one with no label to the panel."""
        for kind in actions:
            if kind.label and kind is not Leave and kind not in self._entries:
                self._add(kind)
        for kind, entry in self._entries.items():
            entry.setVisible(kind in actions)
            self._buttons[kind].setVisible(kind in actions and not (kind.key or kind in in_panel))

    def _add(self, kind: type[Action]) -> None:
        send = partial(self._app.live.send, kind())
        entry = self._entries[kind] = self._app.menus.add(SOLVE, kind.label)
        entry.setShortcut(QKeySequence(kind.key))
        entry.setAutoRepeat(False)
        entry.triggered.connect(lambda: send())
        self._buttons[kind] = button(kind.label, send)
        self._row.insertWidget(self._row.count() - 1, self._buttons[kind])
