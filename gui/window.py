"""The main window: its pages, and what passes between them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QFileDialog, QMainWindow

from gui.charts import PreloadOnHover
from gui.commands import CUBE, Command
from gui.help import offer_help, offer_recent
from gui.layouts import column, holding
from gui.library import WindowLibrary
from gui.menus import Menus
from gui.notice import ErrorBar
from gui.settings import SettingsStore, with_the_coach
from gui.settings_menus import offer_appearance, offer_settings, restyle
from gui.solve.page import SolvePage
from gui.status import StatusBar
from gui.tabs import Lazy, Tabs
from smartcube.activities.base import Leave, Message
from smartcube.activities.following import Follow
from smartcube.activities.round import NewScramble
from smartcube.cube import Alg, Cube
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Options
from smartcube.solves.solve import Solve
from smartcube.storage.files import recordings_folder

if TYPE_CHECKING:
    from gui.algs.page import AlgorithmsPage
    from gui.history.page import HistoryPage
    from gui.lab.page import LabPage
    from gui.practise.page import PractisePage
    from gui.replay.page import ReplayPage

SMALLEST = (1024, 640)
EXPORT_SUFFIXES = (".txt", ".csv")
"""A dropped file with one of these is from another timer."""
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".tsv")

_SHOW_THE_CUBE = (Command.NEW_SCRAMBLE, Command.PASTE_SCRAMBLE, Command.FREE_PLAY)
_NEWER_SETTINGS = (
    "A newer smartcube wrote your settings, so changes to them last only until you quit."
)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.settings = SettingsStore()
        self.setMinimumSize(*SMALLEST)
        self.resize(1200, 780)
        self.restoreGeometry(self.settings.current.geometry)
        self._restyle()
        self.menus = Menus(self.menuBar(), self.settings.changed)
        self.error_bar, self.status = ErrorBar(), StatusBar()
        self.library = WindowLibrary(self)
        self.solve = SolvePage(self.menus, self.settings, self.library)
        self.replay = Lazy(self._build_replay)
        self.history = Lazy(self._build_history)
        self.lab = Lazy(self._build_lab)
        self.algorithms = Lazy(self._build_algorithms)
        self.practise = Lazy(self._build_practise)
        pages = {
            Command.SHOW_SOLVE: self.solve,
            Command.SHOW_PRACTISE: self.practise,
            Command.SHOW_HISTORY: self.history,
            Command.SHOW_ALGORITHMS: self.algorithms,
            Command.SHOW_LAB: self.lab,
            Command.SHOW_REPLAY: self.replay,
        }
        self.tabs = Tabs(self.menus, pages)
        self.tabs.suit(self.settings.current.person)
        PreloadOnHover(self.tabs.tabBar(), self.tabs.indexOf(self.history))
        self.setCentralWidget(holding(column(self.error_bar, self.tabs, grow=self.tabs, spacing=0)))
        self.setStatusBar(self.status)
        self.setWindowTitle("smartcube")
        self.setAcceptDrops(True)
        self._offer_commands()

        self.settings.changed.connect(self._restyle)
        self.settings.changed.connect(lambda: self.tabs.suit(self.settings.current.person))
        self.tabs.currentChanged.connect(self._show_state)
        self.solve.view_changed.connect(self._show_state)
        self.library.failed.connect(self.error_bar.report)
        self.solve.failed.connect(self.error_bar.report)
        self.solve.explore_requested.connect(self._explore)
        if self.settings.is_newer:
            self.error_bar.report(SmartcubeError(_NEWER_SETTINGS))

    def choose_recording(self) -> None:
        kinds = "Recordings and captures (*.jsonl.gz *.jsonl *.json);;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self, "Open", str(recordings_folder()), kinds)
        if name:
            self.open_recording(Path(name))

    def open_recording(self, path: Path, ms: float = 0) -> None:
        self.tabs.go_to(self.replay)
        self.replay.page.open(path, ms)

    def import_solves(self, path: Path | None = None) -> None:
        self.tabs.go_to(self.history)
        self.history.page.import_file(path)

    def export_solves(self) -> None:
        self.tabs.go_to(self.history)
        self.history.page.export_file()

    def recentre(self) -> None:
        page = self.replay.page if self.tabs.currentWidget() is self.replay else self.solve
        page.screen_view.cube.recentre()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        if path.suffix.lower() in WORKBOOK_SUFFIXES:
            self.tabs.go_to(self.algorithms)
            self.algorithms.page.import_file(path)
        elif path.suffix.lower() in EXPORT_SUFFIXES:
            self.import_solves(path)
        else:
            self.open_recording(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.settings.choose(geometry=bytes(self.saveGeometry().data()))
        if field := self.focusWidget():
            field.clearFocus()  # A comment that is being typed is saved as it loses the focus.
        self.solve.stop()
        self.library.close()
        if self.lab.built:
            self.lab.built.shutdown()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restyle()

    def _restyle(self) -> None:
        restyle(self, self.settings)

    def _offer_commands(self) -> None:
        menus = self.menus
        menus.on(Command.OPEN, self.choose_recording)
        offer_recent(menus, self.settings, self.open_recording)
        menus.on(Command.IMPORT, self.import_solves)
        menus.on(Command.EXPORT, self.export_solves)
        menus.on(Command.QUIT, self.close)
        menus.on(Command.RECENTRE, self.recentre)
        menus.on(Command.GO_BLIND, self._go_blind)
        offer_appearance(menus, self, self.settings)
        offer_settings(menus, self, self.settings)
        offer_help(menus, self)
        for command in Command:
            if command.value.place == CUBE or command in _SHOW_THE_CUBE:
                menus.on(command, partial(self.tabs.go_to, self.solve))

    def _explore(self, notation: str) -> None:
        self.tabs.go_to(self.lab)
        self.lab.page.explore(notation)

    def _play_solve(self, solve: Solve) -> None:
        self.tabs.go_to(self.replay)
        self.replay.page.play_solve(solve)

    def _show_state(self) -> None:
        if self.tabs.currentWidget() is self.replay and self.replay.page.is_open:
            self.status.show_view(self.replay.page.screen_view.view, "Replay")
        else:
            self.status.show_view(self.solve.view, "Demo" if self.solve.is_demo else "")
        if self.algorithms.built:
            self.algorithms.built.set_cube_present(self.solve.view.cube is not None)
        if self.practise.built:
            self.practise.built.set_smart_cube(self._has_smart_cube)
        if self.tabs.currentWidget() is self.lab:
            self.lab.page.set_cube(self.solve.view.cube)

    @property
    def _has_smart_cube(self) -> bool:
        return self.solve.view.cube is not None and not self.solve.is_demo

    def _hand_to_solve(self, message: Message, by_hand: bool = False) -> None:
        self.tabs.go_to(self.solve)
        self.solve.take_on(message, by_hand)

    def _go_blind(self) -> None:
        from smartcube.activities.blindfold import GoBlind

        self._hand_to_solve(GoBlind(), by_hand=True)

    def _drill(self, case: str) -> None:
        from smartcube.activities.drills import StartDrills

        self._hand_to_solve(StartDrills((case,), self.settings.current.showing), by_hand=True)

    def _solve_with_the_coach(self) -> None:
        self.settings.adopt(with_the_coach(self.settings.current))
        self._hand_to_solve(Leave(), by_hand=True)

    def _keep_told(self, tell: Callable[[Options], object]) -> None:
        """Of the letters, buffers and grip, now and whenever they change."""
        tell(self.settings.current.session.options)
        self.settings.changed.connect(lambda: tell(self.settings.current.session.options))

    def _build_practise(self) -> "PractisePage":
        from gui.practise.page import PractisePage

        page = PractisePage(self.settings, self.library)
        page.set_smart_cube(self._has_smart_cube)
        page.begun.connect(lambda action: self._hand_to_solve(action, by_hand=True))
        page.coach_requested.connect(self._solve_with_the_coach)
        page.connect_requested.connect(self.menus[Command.CONNECT].trigger)
        return page

    def _build_replay(self) -> "ReplayPage":
        from gui.replay.page import ReplayPage

        page = ReplayPage(self.settings)
        page.view_changed.connect(self._show_state)
        page.open_requested.connect(self.choose_recording)
        return page

    def _build_history(self) -> "HistoryPage":
        from gui.history.page import HistoryPage

        page = HistoryPage(self.library)
        self._keep_told(page.set_options)
        page.replay_requested.connect(lambda name, ms: self.open_recording(Path(name), ms - 1))
        page.play_requested.connect(self._play_solve)
        page.drill_requested.connect(self._drill)
        page.retry_requested.connect(lambda text: self._hand_to_solve(NewScramble(text)))
        return page

    def _build_algorithms(self) -> "AlgorithmsPage":
        from gui.algs.page import AlgorithmsPage

        settings = self.settings
        page = AlgorithmsPage(self.library)
        self._keep_told(page.set_options)
        page.set_cube_present(self.solve.view.cube is not None)
        page.options_changed.connect(lambda it: settings.choose_for_session(options=it))
        self.solve.turned.connect(page.turned)
        page.drill_requested.connect(self._drill)
        return page

    def _build_lab(self) -> "LabPage":
        from gui.lab.page import LabPage

        def guide(start: Cube, moves: Alg) -> None:
            self._hand_to_solve(Follow(start.facelets, str(moves)))

        page = LabPage()
        page.guide_requested.connect(guide)
        return page
