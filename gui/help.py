"""The menu entries that belong to no page: help, the data folder, and recent files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMessageBox, QWidget

import smartcube
from gui.commands import Command
from gui.key_sheet import KeySheet
from gui.menus import Menus
from gui.preferences import Preferences
from gui.solve.glossary import Glossary
from smartcube.storage.home import data_folder

_ABOUT = "See a Bluetooth smart cube live, and solve it along with commutators."


def offer_help(menus: Menus, window: QWidget) -> None:
    about = f"smartcube {smartcube.__version__}\n\n{_ABOUT}"
    menus.on(Command.KEYS, lambda: KeySheet(window).show())
    menus.on(Command.GLOSSARY, lambda: Glossary(window).show())
    menus.on(Command.ABOUT, lambda: QMessageBox.about(window, "smartcube", about))
    menus.on(Command.SHOW_DATA, lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(data_folder())))


def offer_recent(menus: Menus, preferences: Preferences, open_: Callable[[Path], object]) -> None:
    recent = menus.submenu(Command.OPEN_RECENT)

    def fill() -> None:
        recent.clear()
        for path in map(Path, preferences.choices.recent):
            recent.addAction(path.name.replace("&", "&&"), partial(open_, path))
        if recent.isEmpty():
            recent.addAction("Recordings that you open appear here").setEnabled(False)

    recent.aboutToShow.connect(fill)
