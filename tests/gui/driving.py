"""Works the real window as a person would: by keys and clicks. The tests and the tour share it."""

import gc
import time
from contextlib import contextmanager

from PySide6.QtCore import QEventLoop, QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QMenu

from gui.cube.hints import sticker_spots
from gui.panels.demo_bar import KEYS
from gui.panels.screen import LiveScreen
from gui.panels.turn_pad import TurnPad
from gui.window import MainWindow
from smartcube.activities.readiness import OVERSHOOT_MS
from smartcube.cube import Cube, parse
from smartcube.cube.geometry import sticker_named
from smartcube.simulation.demo import Demo

PATIENCE_SECONDS = 60


def pause(ms):
    """Unlike `QTest.qWait`, this lets Python's other threads run."""
    loop = QEventLoop()
    QTimer.singleShot(ms, loop.quit)
    loop.exec()


class User:
    def __init__(self, size=(1024, 640), **settings):
        self.window = None
        self._size = size
        self.restart(**settings)

    def restart(self, **settings):
        self.close()
        self.window = MainWindow()
        self.app, self.live = self.window.app, self.window.app.live
        self.app.settings.choose(**settings)
        self.window.resize(*self._size)
        self.window.show()
        self.activate()

    def close(self):
        if self.window:
            self.window.close()
            self.window = None
            for widget in QApplication.topLevelWidgets():  # With those that were never shown
                widget.deleteLater()
            pause(1)
            gc.enable()

    @property
    def view(self):
        return self.live.view

    @property
    def phase(self):
        return type(getattr(self.view.scene, "phase", None)).__name__.lower()

    @property
    def page(self):
        """The one on screen, or what covers it."""
        return self.window.cover or self.window.page(self.app.page)

    @property
    def screen(self):
        return self.find(LiveScreen)

    @property
    def panel(self):
        return self.screen.display.panel

    @property
    def stage(self):
        return self.screen.display.stage

    def find(self, kind, within=None):
        """The one widget of this class that is on screen."""
        (found,) = (it for it in (within or self.window).findChildren(kind) if it.isVisible())
        return found

    def activate(self):
        self.window.activateWindow()
        self.wait(lambda: QApplication.focusWindow() is self.window.windowHandle())

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, f"It never happened. On screen: {self.words()}"
            pause(10)

    @contextmanager
    def saving(self):
        """Waits, at the end of a `with`, for a solve to be saved."""
        changes = []
        self.app.library.changed.connect(changes.append)
        yield
        self.wait(lambda: any(change.saved_id for change in changes))

    def buttons(self, text, within=None):
        """Those on screen with this text, or this accessible name."""
        every = (within or self.window).findChildren(QAbstractButton)
        return [it for it in every if text in (it.text(), it.accessibleName()) and it.isVisible()]

    def click(self, text, within=None):
        self.wait(lambda: any(each.isEnabled() for each in self.buttons(text, within)))
        (button,) = self.buttons(text, within or self.page) or self.buttons(text, within)
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)

    def go(self, page):
        """By the rail."""
        self.click(page, self.window.rail)

    def press(self, keys):
        focus = QApplication.focusWindow()
        if not (focus and focus.isVisible()):  # With no window manager, a menu leaves it so.
            self.activate()
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))

    def choose(self, text, menu=None):
        """Pick an entry of this menu, or of any in the window, with the mouse."""
        for each in [menu] if menu else self.window.findChildren(QMenu):
            for action in each.actions():
                if action.text().replace("&", "") == text and action.isVisible():
                    each.popup(self.window.pos())
                    at = each.actionGeometry(action).center()
                    QTest.mouseClick(each, Qt.MouseButton.LeftButton, pos=at)
                    each.close()
                    return
        raise LookupError(text)

    def drop(self, path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path)])
        buttons, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        self.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, buttons, keys))

    def dialog(self):
        self.wait(QApplication.activeModalWidget)
        return QApplication.activeModalWidget()

    def start_paused_demo(self):
        """With a solved cube and a scramble on offer: on Timer if that is open, or on Solve."""
        demo = Demo(seed=1)
        demo.pause()
        demo.mix = lambda: None
        self.app.start_demo(demo)
        self.wait(lambda: self.view.guide)

    def cause(self, fault):
        self.choose(fault, self.screen.demo_bar.faults)

    def paste(self, scramble):
        QApplication.clipboard().setText(scramble)
        self.press("Ctrl+V")
        self.click("OK", self.dialog())
        self.activate()
        self.wait(lambda: self.view.guide and self.view.guide.plan.goal == Cube.of(scramble))

    def look(self):
        """For long enough that the next turn is not taken for the scramble's overshoot."""
        pause(OVERSHOOT_MS + 50)

    def words(self):
        return [
            it.text() for it in self.window.findChildren(QLabel) if it.isVisible() and it.text()
        ]

    def sees(self, text):
        return any(text in each for each in self.words())

    def read(self, text):
        """Wait until this is on screen."""
        self.wait(lambda: self.sees(text))

    def type_moves(self, moves):
        """Type each move, and wait for the screen to show it."""
        for move in parse(moves).expand():
            for quarter in move.quarters():
                expected = self.view.cube.after([quarter], self.view.frame)
                self.press(self._key_for(quarter))
                self.wait(lambda expected=expected: self.view.cube == expected)

    def _key_for(self, move):
        if any(pad.isVisible() for pad in self.window.findChildren(TurnPad)):
            return "Shift+" * (move.amount == 3) + move.letter
        return KEYS[move.letter][move.amount == 3]

    def click_sticker(self, name):
        """On the cube, or in its mirror."""
        x, y = sticker_spots(self.stage.camera)[sticker_named(name)]
        QTest.mouseClick(self.stage, Qt.MouseButton.LeftButton, pos=QPointF(x, y).toPoint())

    def follow_guide(self, until=lambda guide: False):
        plan = self.view.guide.plan
        while (guide := self.view.guide) and guide.plan == plan and not until(guide):
            self.type_moves(str(guide.next_move))
