"""What the user can do when the screen and the plastic disagree."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QMessageBox, QWidget

from gui.cube.editor import StickerEditor
from gui.layouts import holding, row
from gui.theme import button
from smartcube.cube import SOLVED
from smartcube.session.inputs import DropCorrection, Match, ResetFirmware
from smartcube.session.link import Input, Phase
from smartcube.session.view import View


class Repairs(QWidget):
    def __init__(self, send: Callable[[Input], None]) -> None:
        super().__init__()
        self._send, self._view = send, View()
        self.menu = QMenu(self)
        self.solved = self.menu.addAction(
            "My cube is &solved", lambda: send(Match(SOLVED.facelets))
        )
        self.match = self.menu.addAction("&Match my cube…", self._edit)
        self.drop = self.menu.addAction("Drop the c&orrection", lambda: send(DropCorrection()))
        self.reset = self.menu.addAction("&Reset the cube's own state…", self._confirm_reset)
        self.offer = button("Drop the correction", self.drop.trigger, primary=True)
        opener = button("Cube looks different?")
        opener.setMenu(self.menu)
        holding(row(self.offer, opener), self)
        self.show_view(View())

    def show_view(self, view: View) -> None:
        self._view = view
        is_connected = view.link.phase is Phase.CONNECTED
        for action in (self.solved, self.match, self.reset):
            action.setEnabled(is_connected)
        self.drop.setEnabled(view.is_corrected)
        self.offer.setVisible(view.correction_looks_stale)

    def _edit(self) -> None:
        editor = StickerEditor(self._view.cube or SOLVED, self)
        editor.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        editor.accepted.connect(lambda: self._send(Match(editor.cube.facelets)))
        editor.open()

    def _confirm_reset(self) -> None:
        question = (
            "This overwrites what the cube remembers, for every app, with the solved state. "
            "Go on only if the cube in your hands is solved."
        )
        box = QMessageBox(QMessageBox.Icon.NoIcon, "Reset the cube", question, parent=self)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.addButton(QMessageBox.StandardButton.Cancel)
        confirm = box.addButton("Reset the cube", QMessageBox.ButtonRole.DestructiveRole)
        confirm.clicked.connect(lambda: self._send(ResetFirmware()))
        box.open()
