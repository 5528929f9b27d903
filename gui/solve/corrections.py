"""What the user can do when the screen and the plastic disagree."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QMessageBox, QWidget

from gui.commands import Command
from gui.cube.editor import StickerEditor
from gui.layouts import holding, row
from gui.menus import Menus
from gui.theme import button
from smartcube.activities.base import Message
from smartcube.cube import SOLVED, Cube
from smartcube.session.link import LinkPhase
from smartcube.session.messages import DropCorrection, Match, ResetFirmware
from smartcube.session.view import View


class Corrections(QWidget):
    entered = Signal(Cube)
    """The person has entered these colours."""

    def __init__(self, menus: Menus, send: Callable[[Message], object]) -> None:
        super().__init__()
        self._send, self._view = send, View()
        menus.on(Command.SAY_SOLVED, lambda: send(Match(SOLVED.facelets)))
        menus.on(Command.MATCH, self._edit)
        menus.on(Command.DROP_CORRECTION, lambda: send(DropCorrection()))
        menus.on(Command.RESET_FIRMWARE, self._confirm_reset)
        self.solved, self.match = menus[Command.SAY_SOLVED], menus[Command.MATCH]
        self.drop, self.reset = menus[Command.DROP_CORRECTION], menus[Command.RESET_FIRMWARE]
        self.menu = QMenu(self)
        self.menu.addActions([self.solved, self.match, self.drop, self.reset])
        self.entered.connect(lambda cube: send(Match(cube.facelets)))
        self.offer = button("Drop the correction", self.drop.trigger, primary=True)
        opener = button("Cube looks different?")
        opener.setMenu(self.menu)
        holding(row(self.offer, opener), self)
        self.show_view(View())

    def show_view(self, view: View) -> None:
        self._view = view
        is_connected = view.link.phase is LinkPhase.CONNECTED
        for action in (self.solved, self.match, self.reset):
            action.setEnabled(is_connected)
        self.drop.setEnabled(view.is_corrected)
        self.offer.setVisible(view.correction_looks_stale)

    def _edit(self) -> None:
        editor = StickerEditor(self._view.cube or SOLVED, self)
        editor.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        editor.accepted.connect(lambda: self.entered.emit(editor.cube))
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
