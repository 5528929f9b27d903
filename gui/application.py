"""Starts Qt with the app's icon, shows the window, and sees that no error goes unseen."""

import gc
import logging
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSocketNotifier, Qt, QTimer
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap
from PySide6.QtWidgets import QApplication

from gui.cube.geometry import Camera
from gui.cube.mouse import Viewpoint
from gui.cube.painting import paint_cube, sticker_fills
from gui.environment import restore_environment
from gui.navigation import Page, PlayRecording
from gui.window import MainWindow, log_path
from smartcube.cli.signals import ENDINGS, ending_at_once, handled
from smartcube.cube import SOLVED

if TYPE_CHECKING:
    from smartcube.simulation.demo import Demo
    from smartcube.storage.recording import Recorder


def app_icon() -> QIcon:
    icon = QIcon()
    for size in (16, 32, 64, 256):
        icon.addPixmap(QPixmap.fromImage(icon_picture(size)))
    return icon


def icon_picture(size: int) -> QImage:
    """A solved cube whose top layer has just begun to turn."""
    view = Viewpoint(yaw=-0.5, pitch=0.36).matrix
    fills = sticker_fills(SOLVED.facelets)
    picture = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        camera = Camera(view, (size / 2, size * 0.47), size / 5.2)
        paint_cube(painter, camera, fills, axis=1, angles=(0, 0, 0.2))
    return picture


def show_window(demo: "Demo | None", recorder: "Recorder | None", replay: Path | None) -> None:
    _start_log()
    with ending_at_once():
        app = QApplication(["smartcube"])
    restore_environment()
    with _closing_on_signals(app):
        window = MainWindow(Page.SOLVE if demo else Page.REVIEW if replay else None)
        sys.excepthook = lambda _kind, error, _traceback: window.report(error)
        window.show()
        gc.freeze()  # What exists by now lasts, and need never be searched during a turn.
        if demo:
            window.app.start_demo(demo, recorder)
        elif replay:
            window.app.go(PlayRecording(replay))
        else:
            QTimer.singleShot(0, window.connect_if_known)
        QTimer.singleShot(0, lambda: app.setWindowIcon(app_icon()))
        app.exec()


@contextmanager
def _closing_on_signals(app: QApplication) -> Iterator[None]:
    """Python handles a signal only when it next runs, so a socket wakes it inside Qt's loop."""
    reader, writer = socket.socketpair()
    with reader, writer, handled(ENDINGS, lambda *_: QTimer.singleShot(0, app.closeAllWindows)):
        writer.setblocking(False)
        signal.set_wakeup_fd(writer.fileno())
        waker = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        waker.activated.connect(lambda: reader.recv(1))
        try:
            yield
        finally:
            waker.setEnabled(False)
            signal.set_wakeup_fd(-1)


def _start_log() -> None:
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    with suppress(OSError):
        log_path().parent.mkdir(parents=True, exist_ok=True)
        handlers.append(RotatingFileHandler(log_path(), "a", 1_000_000, 1, "utf-8"))
    logging.basicConfig(handlers=handlers, format="%(asctime)s %(name)s: %(message)s")
