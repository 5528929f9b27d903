"""The menu bar."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QActionGroup, QDesktopServices, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox

from gui.key_sheet import KeySheet
from gui.solve.dialogs import BlindfoldDialog
from smartcube.session.inputs import Hint, NewScramble, SolveFromHere
from smartcube.storage.home import data_folder

if TYPE_CHECKING:
    from gui.window import MainWindow

Standard = QKeySequence.StandardKey


def add_menus(window: "MainWindow") -> None:
    bar = window.menuBar()
    for title, fill in (
        ("&File", _file),
        ("&Cube", _cube),
        ("&Solve", _solve),
        ("&View", _view),
        ("&Help", _help),
    ):
        fill(bar.addMenu(title), window)


def _file(menu: QMenu, window: "MainWindow") -> None:
    _add(menu, "&Open a recording…", window.choose_recording, Standard.Open)
    recent = menu.addMenu("Open &recent")

    def list_recent() -> None:
        recent.clear()
        for path in map(Path, window.preferences.choices.recent):
            _add(recent, path.name.replace("&", "&&"), partial(window.open_recording, path))
        if recent.isEmpty():
            recent.addAction("Recordings that you open appear here").setEnabled(False)

    recent.aboutToShow.connect(list_recent)
    menu.addSeparator()
    _add(menu, "&Import solves…", window.import_solves, "Ctrl+I")
    _add(menu, "&Export solves…", window.export_solves, "Ctrl+E")
    folder = QUrl.fromLocalFile(data_folder())
    _add(menu, "Show the &data folder", lambda: QDesktopServices.openUrl(folder))
    menu.addSeparator()
    _add(menu, "&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)


def _cube(menu: QMenu, window: "MainWindow") -> None:
    solve = window.solve
    _add(menu, "&Connect a cube", solve.connect_cube, "Ctrl+K")
    _add(menu, "Try the &demo", solve.start_demo, "Ctrl+D")
    _add(menu, "D&isconnect", solve.stop)
    menu.addSeparator()
    menu.addActions(solve.repairs.menu.actions())
    menu.triggered.connect(lambda: window.tabs.setCurrentWidget(solve))


def _solve(menu: QMenu, window: "MainWindow") -> None:
    solve, preferences = window.solve, window.preferences
    need_cube = (
        _add(menu, "&New scramble", lambda: solve.send(NewScramble()), Standard.New),
        _add(menu, "&Paste a scramble…", solve.paste_scramble, Standard.Paste),
        _add(menu, "Solve from &here", lambda: solve.send(SolveFromHere()), "Ctrl+Return"),
        _add(menu, "&Give a hint", lambda: solve.send(Hint()), "Ctrl+G"),
    )

    def enable() -> None:
        for action in need_cube:
            action.setEnabled(solve.view.cube is not None)

    enable()
    solve.view_changed.connect(enable)
    menu.addSeparator()
    session = preferences.choices.session
    for text, name in (("Offer &scrambles", "scrambles"), ("15 s &inspection", "inspection")):
        _toggle(menu, text, session, name, preferences.choose_for_session)
    _toggle(menu, "Use s&lice moves", session.options, "slices", solve.choices.choose_options)
    _add(menu, "&Buffers and letters…", lambda: BlindfoldDialog(preferences, window).open())


def _view(menu: QMenu, window: "MainWindow") -> None:
    tabs, preferences = window.tabs, window.preferences
    for at in range(tabs.count()):
        _add(menu, tabs.tabText(at), partial(tabs.setCurrentIndex, at), f"Ctrl+{at + 1}")
    menu.addSeparator()
    _add(menu, "&Re-centre the cube", window.recentre, "Ctrl+0")
    _toggle(menu, "Follow the &gyro", preferences.choices, "follows_gyro", preferences.choose)
    menu.addSeparator()
    themes = QActionGroup(menu)
    for mode in ("system", "light", "dark"):
        action = _add(menu, f"{mode.capitalize()} theme", partial(preferences.choose, theme=mode))
        action.setCheckable(True)
        action.setChecked(mode == preferences.choices.theme)
        themes.addAction(action)
    _toggle(menu, "&Colour-blind palette", preferences.choices, "colour_blind", preferences.choose)


def _help(menu: QMenu, window: "MainWindow") -> None:
    def about() -> None:
        from importlib.metadata import version

        text = "See a Bluetooth smart cube live, and solve it along with commutators."
        QMessageBox.about(window, "smartcube", f"smartcube {version('smartcube')}\n\n{text}")

    _add(menu, "&Keys", lambda: KeySheet(window).show(), "F1")
    _add(menu, "&About smartcube", about).setMenuRole(QAction.MenuRole.AboutRole)


def _add(menu: QMenu, text: str, do: Callable[[], object], keys: Standard | str = "") -> QAction:
    action = menu.addAction(text)
    action.setShortcut(QKeySequence(keys))
    action.triggered.connect(lambda: do())
    return action


def _toggle(menu: QMenu, text: str, chosen: object, name: str, choose: Callable[..., None]) -> None:
    action = menu.addAction(text)
    action.setCheckable(True)
    action.setChecked(getattr(chosen, name))
    action.toggled.connect(lambda is_on: choose(**{name: is_on}))
