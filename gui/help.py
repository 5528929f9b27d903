"""The menu entries that belong to no page: help, the data folder, and recent files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QUrl, qVersion
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QGridLayout, QLayout, QMessageBox, QWidget

import smartcube
from gui.commands import MENUS, Command
from gui.glossary import Glossary
from gui.menus import Menus
from gui.panels.actions import key_name
from gui.panels.demo_bar import KEYS
from gui.settings import SettingsStore
from gui.widgets.basics import button, label
from gui.widgets.layouts import column, holding, row
from smartcube.activities.base import Action
from smartcube.activities.registry import every
from smartcube.storage.files import data_folder

NOTICES = Path(__file__).parents[1] / "NOTICES.txt"
"""Only the bundle has it, since only the bundle holds other people's libraries."""

_ANYWHERE = "Anywhere"
_ABOUT = "See a Bluetooth smart cube live, and solve it along with commutators."


class KeySheet(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keys")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        places: dict[str, dict[str, str]] = {}
        for command in Command:
            place, text, keys, *_ = command.value
            if keys:
                meanings = places.setdefault(_ANYWHERE if place in MENUS else place, {})
                meanings[command.key_name] = text.replace("&", "")
        keyed = [kind for kind in every(Action) if kind.key]
        places["While you solve"] = {key_name(kind): kind.label for kind in keyed}
        turns = {"  ".join(keys): f"{move}  {move}'" for move, keys in KEYS.items()}
        tables = row(
            _table(_ANYWHERE, places.pop(_ANYWHERE)),
            column(*(_table(place, meanings) for place, meanings in places.items())),
            _table("A cube on screen", turns),
            spacing=36,
        )
        mouse = "Drag to look round the cube, or drag a sticker to turn one on screen."
        note = label(
            f"{mouse} The turning keys are csTimer's."
            "\nIn a lesson and with the coach, type a move's letter, with Shift for anticlockwise.",
            "muted",
        )
        holding(column(tables, row(note, None, button("Close", self.close))), self, 20)


def _table(title: str, meanings: dict[str, str]) -> QLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(16)
    grid.setVerticalSpacing(3)
    grid.setColumnStretch(1, 1)
    for line, (keys, meaning) in enumerate(meanings.items()):
        grid.addWidget(label(keys, "accent"), line, 0)
        grid.addWidget(label(meaning), line, 1)
    return column(label(title, "strong"), grid, None)


class About(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About smartcube")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        licences = (
            f"smartcube is under the MIT licence. It uses Qt {qVersion()} and Qt for Python, "
            "© The Qt Company Ltd. and others, under the GNU LGPL, version 3."
        )
        more = [button("About Qt", lambda: QMessageBox.aboutQt(self))]
        if NOTICES.exists():
            licences += f" Every licence and notice is in the app's {NOTICES.name}."
            more.insert(0, button("Licences", lambda: _open(NOTICES)))
        lines = column(
            label(f"smartcube {smartcube.__version__}", "strong"),
            label(_ABOUT),
            label(licences, "muted", wrap=True),
            row(*more, None, button("Close", self.close)),
        )
        holding(lines, self, 20)


def _open(path: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(path))


def offer_help(menus: Menus, window: QWidget) -> None:
    menus.on(Command.KEYS, lambda: KeySheet(window).show())
    menus.on(Command.GLOSSARY, lambda: Glossary(window).show())
    menus.on(Command.ABOUT, lambda: About(window).show())
    menus.on(Command.SHOW_DATA, lambda: _open(data_folder()))


def offer_recent(menus: Menus, settings: SettingsStore, open_: Callable[[Path], object]) -> None:
    recent = menus.submenu(Command.OPEN_RECENT)

    def fill() -> None:
        recent.clear()
        for path in map(Path, settings.current.recent):
            recent.addAction(path.name.replace("&", "&&"), partial(open_, path))
        if recent.isEmpty():
            recent.addAction("Recordings that you open appear here").setEnabled(False)

    recent.aboutToShow.connect(fill)
