"""The sheet of keys. The menus' shortcuts are read from the menus themselves."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QGridLayout, QLayout, QMainWindow, QMenu

from gui.layouts import column, holding, row
from gui.solve.keys import KEYS
from gui.theme import button, label

_PLAYING = {
    "Space": "Play or pause",
    "→  ←": "Next or previous turn",
    "Shift+→  ←": "Next or previous step",
    "Drag": "Look round the cube",
    "Drag a sticker": "Turn the simulated cube",
}
_HISTORY = {
    "2": "Add or remove +2",
    "D": "Mark or unmark DNF",
    "Delete": "Delete",
    "Ctrl+Z": "Undo",
}


class KeySheet(QDialog):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.setWindowTitle("Keys")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        turns = {"  ".join(keys): f"{move}  {move}'" for move, keys in KEYS.items()}
        menus = {
            action.shortcut().toString(QKeySequence.SequenceFormat.NativeText): action.iconText()
            for menu in window.menuBar().findChildren(QMenu)
            for action in menu.actions()
            if not action.shortcut().isEmpty()
        }
        tables = row(
            _table("Turn the demo cube", turns),
            column(_table("Demo and replay", _PLAYING), _table("History", _HISTORY)),
            _table("Anywhere", menus),
            spacing=36,
        )
        note = label("The turning keys are csTimer's.", "muted")
        holding(column(tables, row(note, None, button("Close", self.close, True))), self, 20)


def _table(title: str, meanings: dict[str, str]) -> QLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(16)
    grid.setVerticalSpacing(4)
    for line, (keys, meaning) in enumerate(meanings.items()):
        grid.addWidget(label(keys, "accent"), line, 0)
        grid.addWidget(label(meaning), line, 1)
    return column(label(title, "heading"), grid, None)
