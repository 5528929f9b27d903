from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialogButtonBox, QLineEdit

from gui.navigation import Page
from smartcube.solves.solve import Solve
from smartcube.storage.library.edits import Change

LEFT = Qt.MouseButton.LeftButton
ACCEPT = QDialogButtonBox.ButtonRole.AcceptRole
CONTROL = Qt.KeyboardModifier.ControlModifier
FIVE = [Solve(1000 * s, "R", 1_700_000_000 + at) for at, s in enumerate((12, 10, 14, 11, 13))]


class Person:
    """Works Review by mouse and keys, and waits for it to catch up."""

    def __init__(self, user, library):
        self.user, self.library = user, library

    @property
    def page(self):
        return self.user.window.page(Page.REVIEW)

    def opens(self, *solves):
        self.ids = [self.library.add(solve) for solve in solves]
        self.user.go("Review")
        self.waits()
        return self.page.solves

    def finishes(self, solve):
        self.user.app.library.edit(lambda library: Change(saved_id=library.add(solve)))
        self.waits()

    def waits(self):
        for _ in range(2):  # Painting a row asks for its solve.
            self.user.wait(lambda: self.user.app.library.is_idle and not self.page.notice.busy)
            self.page.repaint()

    def clicks(self, text):
        self.user.click(text)
        self.waits()

    def picks(self, row, modifier=Qt.KeyboardModifier.NoModifier):
        view = self.page.solves.list.view
        centre = view.visualRect(view.model().index(row)).center()
        QTest.mouseClick(view.viewport(), LEFT, modifier, centre)
        self.waits()

    def presses(self, keys):
        self.user.press(keys)
        self.waits()

    def chooses(self, text, menu=None):
        self.user.choose(text, menu)
        self.waits()

    def names_file(self, path):
        dialog = self.user.dialog()
        self.user.wait(dialog.isActiveWindow)
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.clear()
        QTest.keyClicks(field, str(path))
        buttons = dialog.findChild(QDialogButtonBox)
        (accept,) = (b for b in buttons.buttons() if buttons.buttonRole(b) == ACCEPT)
        QTest.mouseClick(accept, LEFT)
        self.waits()

    def reads(self, part="title"):
        model = self.page.solves.list.model
        return [getattr(model.row_at(row), part) for row in range(model.rowCount())]

    def reads_moves(self):
        return self.page.solves.detail.steps.toPlainText()

    def errands(self):
        """Where the person is sent from now on, though no other page is opened."""
        went = []
        self.user.app.went.disconnect()
        self.user.app.went.connect(lambda page, errand: went.append(errand))
        return went
