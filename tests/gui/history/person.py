from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
)

from gui.pages.review.model import TIME
from gui.pages.review.page import TIME as TIME_VIEW
from gui.pages.review.page import HistoryPage
from gui.widgets.forms import Form
from smartcube.solves.solve import Solve

LEFT = Qt.MouseButton.LeftButton
ACCEPT = QDialogButtonBox.ButtonRole.AcceptRole
CONTROL = Qt.KeyboardModifier.ControlModifier
FIVE = [Solve(1000 * s, "R", 1_700_000_000 + at) for at, s in enumerate((12, 10, 14, 11, 13))]


class Person:
    """Works the page by mouse and keys, and waits for it to catch up."""

    def __init__(self, qtbot, library, service):
        self.qtbot, self.library, self.service = qtbot, library, service

    def opens(self, *solves):
        for solve in solves:
            self.library.add(solve)
        self.page = HistoryPage(self.service)
        self.qtbot.addWidget(self.page)
        self.page.resize(1000, 540)
        with self.qtbot.waitActive(self.page):
            self.page.show()
        self.waits()
        return self.page

    def waits(self):
        page = self.page

        def is_idle():
            return self.service.is_idle and not (page.notice.busy or page.time.is_busy)

        self.qtbot.waitUntil(is_idle, timeout=30_000)

    def clicks(self, widget, *modifiers, **where):
        assert widget.isVisible()
        self.qtbot.mouseClick(widget, LEFT, *modifiers, **where)
        self.waits()

    def picks(self, row, *modifiers):
        view = self.page.table.view
        centre = view.visualRect(view.model().index(row, TIME)).center()
        self.clicks(view.viewport(), *modifiers, pos=centre)

    def presses(self, *key):
        self.qtbot.keyClick(QApplication.focusWidget(), *key)
        self.waits()

    def names_file(self, path):
        dialog = self.page.findChild(QFileDialog)
        self.qtbot.waitUntil(dialog.isActiveWindow)
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.clear()
        self.qtbot.keyClicks(field, str(path))
        buttons = dialog.findChild(QDialogButtonBox)
        (accept,) = (b for b in buttons.buttons() if buttons.buttonRole(b) == ACCEPT)
        self.clicks(accept)

    def chooses(self, box, key):
        self.qtbot.keyClick(box, key)
        self.waits()

    def opens_form(self, text):
        (action,) = (each for each in self.page.bar.menu.actions() if each.text() == text)
        action.trigger()
        return self.page.findChild(Form)

    def reads(self, column=TIME):
        model = self.page.table.model
        return [model.index(row, column).data() for row in range(model.rowCount())]

    def reads_moves(self):
        return self.page.detail.steps.moves.toPlainText()

    def asks_where_the_time_goes(self):
        self.clicks(self.page.tabs, pos=self.page.tabs.tabRect(TIME_VIEW).center())
        return self.page.time

    def sees(self, figure):
        return self.page.figures.values[figure].text()
