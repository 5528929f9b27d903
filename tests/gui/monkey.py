"""A seeded monkey at the real window. It does what a person could, in an order that none would."""

import logging
import shutil
import sys
import threading
import traceback
from collections import Counter
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from random import Random
from unittest.mock import Mock, patch

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QDesktopServices, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QMainWindow,
    QMenu,
    QPlainTextEdit,
    QWidget,
)

from gui.commands import MENUS, Command
from gui.panels.demo_bar import KEYS
from gui.settings import shown_settings
from smartcube.activities.drills import DrillScene
from smartcube.cube import parse
from smartcube.runtime.background import event_loop, planner
from smartcube.storage.files import data_folder
from tests.gui.driving import PATIENCE_SECONDS, pause
from tests.storage.library.helpers import CSTIMER
from tests.tour.connect import MAC, NoRadio

TEXTS = (
    *("", " ", "0", "-1", "99999999999999999999", "1e9", "nan", "12.34", "DNF", "AB", "pll T"),
    *("R U R' U'", "[R U R', D]", "[U: [M', U2]]", "(R U)9999", "x y2 z'", "[R,", "R R'", "Rw3"),
    *("(1 2 3)(4 5)", "(1 1)", "UB UR", "UFR UBL RDF", "U" * 54, MAC, "R U " * 200),
    *("<b>&amp;</b> & %s {0}", "'; --", "..\\a/b:c", "é ß İ 魔方 🧊 ²", "\u202eR\tU", "w" * 300),
)
PAGE_KEYS = (
    *(key for it in Command if it.value.place not in MENUS for key in it.value.keys),
    *("Space", "Space", "Esc", "Esc", "Return", "Tab", "Shift+Tab", "Up", "Down", "Home", "End"),
    *("PgDown", "Shift+Down", "Ctrl+A", "Ctrl+C", "Ctrl+Z", "Ctrl+N", "Ctrl+V", "Ctrl+Return"),
)
TURN_KEYS = (*"".join(KEYS.values()), *(f"Shift+{face}" for face in "RUFLDBM"))
SIZES = (1024, 640), (1260, 700), (1100, 900)
"""All have one scale, since restyling takes a second. Zoom and the theme do that."""
LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
SHOW = QEvent.Type.Show
FIELDS = QLineEdit | QPlainTextEdit
CONTROLS = QAbstractButton | QComboBox | QAbstractItemView | QAbstractSlider | FIELDS


class StrayWindows(QObject):
    """A widget that is shown before it has a parent flashes up as a window, and takes the keys."""

    def __init__(self, errors):
        super().__init__()
        self._errors = errors

    def eventFilter(self, watched, event):
        is_shown = event.type() == SHOW and isinstance(watched, QWidget)
        if is_shown and watched.parent() is None and not isinstance(watched, QMainWindow | QMenu):
            self._errors.append(f"A stray {watched}\n{''.join(traceback.format_stack(limit=5))}")
        return False


class Monkey:
    def __init__(self, user, seed, folder):
        """It opens and saves files only in `folder`."""
        self.user, self.rng, self.folder = user, Random(seed), folder
        self.steps, self.errors = [], []
        self._seed, self._used = seed, Counter()
        # No act runs the event loop, so this fires during one only if a dialog has its own.
        self._rescue = QTimer(interval=0, timeout=self.close_dialogs)
        folder.mkdir()
        shutil.copy(CSTIMER, folder / "times.txt")
        (folder / "sheet.tsv").write_text("\tA\tB\nA\t\t[R U R', D]\nB\t[R,\t\n")
        (folder / "empty.csv").touch()
        for name in ("noise.xlsx", "noise.jsonl.gz", "noise.txt"):
            (folder / name).write_bytes(self.rng.randbytes(200))

    @contextmanager
    def caged(self):
        """Errors of every thread are noted. Bluetooth, the desktop and other files are shut out."""
        handler, strays = logging.Handler(logging.ERROR), StrayWindows(self.errors)
        handler.emit = lambda record: self.errors.append(handler.format(record))
        with ExitStack() as stack:
            for replaced in (
                patch("smartcube.bluetooth.BluetoothSource", NoRadio),
                patch.object(QDesktopServices, "openUrl"),
                patch("gui.sound.beep"),
                patch("gui.widgets.forms._file_dialog", self._file_dialog),
                patch.object(sys, "excepthook", lambda _, error, __: self._note(error)),
                patch.object(sys, "unraisablehook", lambda it: self._note(it.exc_value)),
                patch.object(threading, "excepthook", lambda it: self._note(it.exc_value)),
            ):
                stack.enter_context(replaced)
            QApplication.instance().installEventFilter(strays)
            stack.callback(QApplication.instance().removeEventFilter, strays)
            logging.root.addHandler(handler)
            stack.callback(logging.root.removeHandler, handler)
            try:
                yield
                self.user.close()
                self.check()
            except Exception as error:
                error.add_note("\n".join([f"Seed {self._seed}, after these steps:", *self.steps]))
                raise

    def check(self):
        assert not self.errors, "\n".join(self.errors)

    def step(self, is_patient=True):
        # A step that finds the screen a moment later in one run does not shift all the others.
        self.rng = Random(f"{self._seed} {len(self.steps)}")
        acts = {self._use_control: 16, self._press: 4}
        if isinstance(self._top, QMenu):
            acts = {lambda: self._pick(self._top): 1}
        elif self._top is not self.user.window:
            acts[self._dismiss] = 3
        else:
            acts |= {self._turn: 2, self._finish_moves: 2, self._use_menu_bar: 1}
            acts |= {self._change_setting: 0.6, self._drop: 0.2, self._resize: 0.05}
        (act,) = self.rng.choices(list(acts), list(acts.values()))
        self._rescue.start()
        try:
            act()
        finally:
            self._rescue.stop()
        self.settle() if is_patient else pause(0)
        self.check()

    def settle(self):
        """Until the session, the planner and the library have done what they were asked."""
        heard = Future()
        event_loop().call_soon_threadsafe(event_loop().call_later, 0.002, heard.set_result, None)
        heard.result(PATIENCE_SECONDS)
        planner().submit(int).result(PATIENCE_SECONDS)
        pause(1)
        self.user.wait(lambda: self.user.app.library.is_idle)

    def close_dialogs(self):
        for _ in range(5):
            if (top := self._top) is not self.user.window:
                top.close()

    def say(self, what):
        self.steps.append(f"{len(self.steps):4} {self.user.app.page}: {what}")

    @property
    def _top(self):
        dialogs = [it for it in self.user.window.findChildren(QDialog) if it.isVisible()]
        above = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        return above or (dialogs[-1] if dialogs else self.user.window)

    def _note(self, error):
        self.errors.append("".join(traceback.format_exception(error)))

    def _use_control(self):
        shown = [it for it in self._top.findChildren(QWidget) if it.isVisible() and it.isEnabled()]
        name, control = self._choose({name_of(it): it for it in shown if self._is_control(it)})
        if control is None:
            self._dismiss()
        elif isinstance(control, QAbstractButton):
            self.say(f"click {name}")
            QTest.mouseClick(control, LEFT)
        elif isinstance(control, QComboBox):
            key = self.rng.choice(("Up", "Down", "Down", "Home", "End"))
            self.say(f"{key} in {name}")
            QTest.keyClick(control, Qt.Key[f"Key_{key}"])
        elif isinstance(control, FIELDS):
            self._type(control, name)
        else:
            self._point(control.viewport() if hasattr(control, "viewport") else control, name)

    def _choose(self, named):
        """What has been used is less likely, so that the monkey gets on to what is behind it."""
        if not named:
            return "", None
        (name,) = self.rng.choices(list(named), [(1 + self._used[it]) ** -2 for it in named])
        self._used[name] += 1
        return name, named[name]

    def _is_control(self, widget):
        own_classes = (it for it in type(widget).__mro__ if it.__module__.startswith("gui."))
        takes_mouse = any(name.startswith("mouse") for it in own_classes for name in vars(it))
        is_rail = self.user.window.rail.isAncestorOf(widget)
        return (isinstance(widget, CONTROLS) or takes_mouse) and not is_rail

    def _type(self, field, name):
        text, enters = self.rng.choice(TEXTS), self.rng.random() < 0.6
        self.say(f"type {text[:60]!r}{' and Return' * enters} in {name}")
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Backspace)
        QApplication.sendEvent(field, QKeyEvent(QEvent.Type.KeyPress, 0, PLAIN, text))
        if enters:
            QTest.keyClick(field, Qt.Key.Key_Return)

    def _point(self, widget, name):
        here, there = (
            QPoint(*(int(self.rng.random() * side) for side in widget.size().toTuple()))
            for _ in range(2)
        )
        how = self.rng.choice(("click", "click", "Shift-click", "double-click", "drag"))
        self.say(f"{how} {name} at {here.toTuple()}")
        held = Qt.KeyboardModifier.ShiftModifier if how == "Shift-click" else PLAIN
        QTest.mousePress(widget, LEFT, held, here)
        if how == "drag":
            QTest.mouseMove(widget, there)
        QTest.mouseRelease(widget, LEFT, held, there if how == "drag" else here)
        if how == "double-click":
            QTest.mouseDClick(widget, LEFT, held, here)

    def _press(self, keys=PAGE_KEYS):
        key = self.rng.choice(keys)
        self.say(f"press {key}")
        if key == "Ctrl+V":
            QApplication.clipboard().setText(self.rng.choice(TEXTS))
        if not self._top.isActiveWindow():  # With no window manager, a menu leaves it so.
            self._rescue.stop()
            self._top.activateWindow()
            pause(0)
            self._rescue.start()
        QTest.keySequence(self._top.focusWidget() or self._top, QKeySequence(key))

    def _turn(self):
        for _ in range(self.rng.choice((1, 1, 2, 6))):
            self._press(TURN_KEYS)

    def _finish_moves(self):
        """Chance alone would never get to the end of a scramble or a solve."""
        live, view = self.user.live, self.user.view
        self.say("make the moves that are due")
        if view.guide:
            live.follow_guide()
        elif isinstance(view.scene, DrillScene) and view.scene.attempt:
            for move in parse(view.scene.attempt.drill.algorithm).expand():
                live.turn(move)
        elif scramble := getattr(view.scene, "scramble", ""):
            moves = parse(scramble).inverse().expand()[: self.rng.choice((None, None, -1, 5))]
            live.control(lambda demo, now: demo.turn(moves, now))

    def _use_menu_bar(self):
        # With PySide6 6.8, `QAction.menu` would leave the menu unusable from Python.
        menus = self.user.window.menuBar().findChildren(QMenu)
        menu = self.rng.choice([it for it in menus if it.title() in MENUS])
        menu.popup(self.user.window.pos())
        self._pick(menu)

    def _pick(self, menu):
        barred = self.user.app.menus[Command.QUIT]
        entries = [it for it in menu.actions() if it.isVisible() and it.isEnabled() and it.text()]
        name, entry = self._choose({it.text(): it for it in entries if it is not barred})
        if entry:
            self.say(f"choose {name!r}")
            menu.setActiveAction(entry)
            QTest.keyClick(menu, Qt.Key.Key_Return)
        else:
            self._dismiss()

    def _dismiss(self):
        self.say(f"close {type(self._top).__name__}")
        self.close_dialogs()

    def _change_setting(self):
        """Also while another page is at work. Those that redraw everything are left to Settings."""
        settings, shown = self.user.app.settings, shown_settings()
        name = self.rng.choice([it for it in shown if it not in ("theme", "zoom")])
        now = getattr(settings.current, name)
        value = self.rng.choice(list(shown[name].choices or [not now if now in (0, 1) else now]))
        self.say(f"set {name} to {value!r}")
        settings.choose(**{name: value})

    def _resize(self):
        size = self.rng.choice(SIZES)
        self.say(f"resize to {size}")
        self.user.window.resize(*size)

    def _any_file(self):
        recordings = sorted(data_folder().rglob("*.jsonl.gz"))[:2]
        return self.rng.choice([*sorted(self.folder.iterdir()), *recordings, self.folder / "gone"])

    def _drop(self):
        path = self._any_file()
        self.say(f"drop {path.name}")
        self.user.drop(path)

    def _file_dialog(self, parent, title, kinds, then):
        """Qt's own would list the user's folders, and write down where it had been."""

        def answer():
            saves = dialog.setDefaultSuffix.call_args
            path = self.folder / f"saved.{saves.args[0]}" if saves else self._any_file()
            self.say(f"answer {title!r} with {path.name}")
            then(path)

        dialog = Mock(open=answer)
        return dialog


def name_of(control):
    text = control.text() if isinstance(control, QAbstractButton) else ""
    return f"{type(control).__name__} {text or control.accessibleName()!r}"
