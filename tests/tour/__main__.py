"""Saves a picture of every state of the window, in each look. It fails if a state has a fault."""

import argparse
import os
import sys
import tempfile
from functools import partial
from itertools import product
from pathlib import Path

from PySide6.QtCore import QPoint, qInstallMessageHandler
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication

from smartcube.runtime.background import planner
from smartcube.simulation import demo
from tests.gui.driving import User
from tests.tour import ROUTES, walk

LOOKS = ("light-1024x640", "dark-1024x640", "light-1920x1080", "dark-1920x1080")


def picture_of(window):
    """With any dialog or menu that is open."""
    picture = window.grab()
    with QPainter(picture) as painter:
        for other in QApplication.topLevelWidgets():
            if other.isVisible() and other is not window and other.parentWidget():
                at = window.mapFromGlobal(other.mapToGlobal(QPoint()))
                if other is not QApplication.activePopupWidget():
                    at = window.rect().center() - other.rect().center()
                    painter.fillRect(window.rect(), "#60000000")
                painter.drawPixmap(at, other.grab())
    return picture


def pictures(route, look):
    """Each state's name, its faults and its picture, from a first start."""
    theme, size = look.split("-")
    with tempfile.TemporaryDirectory() as home:
        os.environ["SMARTCUBE_HOME"] = home
        user = User([int(side) for side in size.split("x")], theme=theme, sounds=False)
        try:
            for name, faults in walk(route, user, settle_ms=350):
                yield name, faults, picture_of(user.window)
        finally:
            user.close()
            planner().shutdown()  # Its process knows only this data folder.
            planner.cache_clear()


def start():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen:configfile=tests/tour/screen.json")
    qInstallMessageHandler(lambda *_: None)  # Offscreen, each menu says what it cannot do.
    demo.Demo = partial(demo.Demo, seed=1)
    return QApplication([])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("routes", nargs="*", default=ROUTES, help=", ".join(ROUTES))
    parser.add_argument("--look", action="append", help="such as light-1280x800")
    parser.add_argument("--into", type=Path, default=Path("build/tour"))
    arguments, _app, faulty = parser.parse_args(), start(), 0
    for look, route in product(arguments.look or LOOKS, arguments.routes):
        (arguments.into / look).mkdir(parents=True, exist_ok=True)
        for name, faults, picture in pictures(route, look):
            path = arguments.into / look / f"{name}.png"
            picture.save(str(path))
            print(path, *faults, sep="\n    ", flush=True)
            faulty += bool(faults)
    sys.exit(f"Pictures with a fault: {faulty}" if faulty else 0)


if __name__ == "__main__":
    main()
