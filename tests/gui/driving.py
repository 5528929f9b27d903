"""Works the real window as a person would: by keys and clicks."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QPushButton

from gui.solve.demo_bar import KEYS
from gui.window import MainWindow
from smartcube.activities.readiness import OVERSHOOT_MS
from smartcube.cube import Cube, parse

PATIENCE_MS = 60_000


class User:
    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.window = MainWindow()
        qtbot.addWidget(self.window)
        self.window.show()
        self.activate()
        self.page = self.window.solve
        self.screen = self.page.screen_view

    @property
    def view(self):
        return self.page.view

    @property
    def phase(self):
        return type(getattr(self.view.scene, "phase", None)).__name__.lower()

    @property
    def panel(self):
        return self.screen.panel

    def cause(self, fault):
        (action,) = (a for a in self.page.demo_bar.faults.actions() if a.text() == fault)
        action.trigger()

    def activate(self):
        self.window.activateWindow()
        self.wait(self.window.isActiveWindow)

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def saving(self):
        """Waits, at the end of a `with`, for a solve to be saved."""
        changed = self.window.library.changed
        return self.qtbot.waitSignal(
            changed, timeout=PATIENCE_MS, check_params_cb=lambda it: bool(it.saved_id)
        )

    def click(self, text, within=None):
        buttons = (within or self.window).findChildren(QPushButton)
        (button,) = (each for each in buttons if each.text() == text and each.isVisible())
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)

    def press(self, keys):
        QTest.keySequence(self.window, QKeySequence(keys))

    def choose(self, text):
        """Pick an entry of the menu bar with the mouse."""
        for menu in self.window.menuBar().findChildren(QMenu):
            for action in menu.actions():
                if action.text().replace("&", "") == text:
                    menu.popup(self.window.pos())
                    at = menu.actionGeometry(action).center()
                    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=at)
                    return
        raise LookupError(text)

    def dialog(self):
        self.wait(QApplication.activeModalWidget)
        return QApplication.activeModalWidget()

    def start_paused_demo(self):
        self.click("Try the demo")
        self.click("Pause")
        self.wait(lambda: self.view.guide)

    def paste(self, scramble):
        QApplication.clipboard().setText(scramble)
        self.press("Ctrl+V")
        self.click("OK", self.dialog())
        self.activate()
        self.wait(lambda: self.view.guide and self.view.guide.plan.goal == Cube.of(scramble))

    def look(self):
        """For long enough that the next turn is not taken for the scramble's overshoot."""
        self.qtbot.wait(OVERSHOOT_MS + 50)

    def sees(self, text):
        labels = self.window.findChildren(QLabel)
        return any(text in each.text() and each.isVisible() for each in labels)

    def type_moves(self, moves):
        """Type each move, and wait for the screen to show it."""
        for move in parse(moves).expand():
            for quarter in move.quarters():
                expected = self.view.cube.after([quarter], self.view.frame)
                self.press(KEYS[quarter.letter][quarter.amount == 3])
                self.wait(lambda expected=expected: self.view.cube == expected)

    def follow_guide(self):
        plan = self.view.guide.plan
        while (guide := self.view.guide) and guide.plan == plan:
            self.type_moves(str(guide.next_move))
