"""The main window: the rail, the header with the cube's pill, the page, and the toasts."""

import logging
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QScrollArea, QWidget

from gui.app import App, Screen
from gui.commands import Command
from gui.help import offer_help, offer_recent
from gui.menus import Menus
from gui.navigation import Errand, ExportSolves, ImportSheet, ImportSolves, Page, PlayRecording
from gui.pill import CubePill
from gui.rail import Rail, command_for
from gui.settings import ZOOMS, SettingsStore
from gui.theme import GAP, MARGIN, WIDE, apply_theme, keep_styled, px, scale_for
from gui.widgets.forms import ask_to_open
from gui.widgets.layouts import OneOf, column, holding, row, sized
from gui.widgets.notices import Toast, stack_toasts
from gui.work import Collector
from smartcube.errors import SmartcubeError
from smartcube.session.link import LinkPhase
from smartcube.storage.cubes import KnownCubes
from smartcube.storage.files import data_folder, recordings_folder
from smartcube.storage.library.edits import Change

log = logging.getLogger(__name__)

SMALLEST, USUAL = QSize(1024, 640), QSize(1280, 800)
EXPORT_SUFFIXES = (".txt", ".csv")
"""A dropped file with one of these is from another timer."""
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".tsv")
_NEEDED = (1130, 670)
"""What the pages are laid out to fit, before scaling."""
_HEADER_HEIGHT, _ZOOM_STEP = 68, 0.1
_NEWER_SETTINGS = (
    "A newer smartcube wrote your settings, so changes to them last only until you quit."
)


def log_path() -> Path:
    return data_folder() / "smartcube.log"


class MainWindow(QMainWindow):
    def __init__(self, page: Page | None = None) -> None:
        """It opens on `page`, or else where it was left."""
        super().__init__()
        Collector(self)
        self.settings = settings = SettingsStore()
        room = self.screen().availableSize()
        self.setMinimumSize(SMALLEST.boundedTo(room))
        self.resize(USUAL.boundedTo(room * 0.93))  # The title bar needs room too.
        self.restoreGeometry(settings.current.geometry)
        self._restyle()
        self.app = app = App(settings, Menus(self.menuBar()), self)
        self.pages: dict[Page, Screen] = {}
        """Each is built, and its libraries imported, when it is first wanted."""
        self.cover: Screen | None = None
        self._asked_about: object = None
        self.rail, self.pill = Rail(app.go), CubePill(app)
        self.problem, self.news = Toast("Problem"), Toast("News")
        self._headers, self._screens = OneOf(), OneOf()
        self._lay_out()
        self.setWindowTitle("smartcube")
        self.setAcceptDrops(True)
        self._offer_commands()
        settings.changed.connect(self._restyle)
        app.went.connect(self._go)
        app.covered.connect(self._cover)
        app.told.connect(self.news.tell)
        app.told_with_undo.connect(self._offer_undo)
        app.live.changed.connect(self._ask_about_cube)
        app.live.started.connect(self.news.dismiss)
        app.live.failed.connect(self.report)
        app.library.failed.connect(self.report)
        app.library.changed.connect(self._tell_of)
        app.go(page or settings.current.page)
        if settings.is_newer:
            self.report(SmartcubeError(_NEWER_SETTINGS))

    def page(self, page: Page) -> Screen:
        if page not in self.pages:
            module = import_module(f"gui.pages.{page}.page")
            self.pages[page] = getattr(module, f"{page.capitalize()}Page")(self.app)
        return self.pages[page]

    def connect_if_known(self) -> None:
        if KnownCubes().last():
            self.app.live.connect_cube(self.app.page_for_new_cube)

    def report(self, error: BaseException) -> None:
        text = str(error)
        if not isinstance(error, SmartcubeError):
            log.error("Unexpected error", exc_info=error)
            text = (
                f"Something unexpected went wrong ({type(error).__name__}: {text[:200]}). "
                f"Your solves and the recording are safe. The details are in {log_path()}."
            )
        self.problem.tell(text, "error", lasts_ms=None)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        is_text = path.suffix.lower() in EXPORT_SUFFIXES
        # A text file may hold solves or algorithms, so the page that it lands on tells which.
        if path.suffix.lower() in WORKBOOK_SUFFIXES or (is_text and self.app.page is Page.TRAIN):
            self.app.go(ImportSheet(path))
        elif is_text:
            self.app.go(ImportSolves(path))
        else:
            self._play(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.settings.choose(geometry=bytes(self.saveGeometry().data()))
        if field := self.focusWidget():
            field.clearFocus()  # A comment that is being typed is saved as it loses the focus.
        for page in self.pages.values():
            page.shut_down()
        self.hide()  # BlueZ takes two seconds to let a cube go.
        self.app.live.stop()
        self.app.library.close()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restyle()
        self._place_toasts()

    def _restyle(self) -> None:
        current = self.settings.current
        apply_theme(current.theme, current.colour_blind, scale_for(self.size(), current.zoom))

    def _lay_out(self) -> None:
        header = holding(row(self._headers, self.pill, grow=self._headers, spacing=WIDE))
        main = column(sized(header, height=_HEADER_HEIGHT), self._screens, spacing=0)
        keep_styled(main, lambda: main.setContentsMargins(px(MARGIN), 0, px(MARGIN), px(WIDE)))
        self.setCentralWidget(_Zoomable(holding(row(self.rail, main, grow=main, spacing=0))))
        for toast in self.problem, self.pill.toast, self.news:
            toast.setParent(self)
            toast.hide()
            toast.changed.connect(self._place_toasts)

    def _place_toasts(self) -> None:
        """News of an edit goes below, where it does not cover the averages that it changed."""
        top, right = self.menuBar().height() + px(_HEADER_HEIGHT - GAP), self.width() - px(MARGIN)
        stack_toasts((self.problem, self.pill.toast), QPoint(right, top))
        stack_toasts((self.news,), QPoint(right, 0))
        self.news.move(self.news.x(), self.height() - px(_HEADER_HEIGHT) - self.news.height())

    def _go(self, page: Page, errand: Errand | None) -> None:
        self.settings.choose(page=page)
        self.rail.buttons[page].setChecked(True)
        self._cover(None)
        if errand:
            self.page(page).take(errand)

    def _cover(self, cover: Screen | None) -> None:
        before, self.cover = self.cover, cover
        screen = cover or self.page(self.app.page)
        if self._screens.current is not screen:
            self._screens.setFocus()  # The keys go to the new page, from the rail too.
        self._headers.show_only(screen.header)
        self._screens.show_only(screen)
        if before:
            before.header.deleteLater()
            before.deleteLater()

    def _connect(self) -> None:
        from gui.connect import Connecting

        self.app.live.connect_cube(self.app.page_for_new_cube)
        self.app.cover(Connecting(self.app))

    def _ask_about_cube(self) -> None:
        """A cube that connects by itself covers the page only if it needs the person."""
        live, link = self.app.live, self.app.live.view.link
        key = link.device.key if link.device else None
        needs_person = live.is_unchecked or link.phase is LinkPhase.NEEDS_MAC
        before, self._asked_about = self._asked_about, needs_person and (key, live.is_unchecked)
        if needs_person and before != self._asked_about and self.cover is None:
            from gui.connect import Connecting

            self.app.cover(Connecting(self.app))

    def _tell_of(self, change: Change) -> None:
        """A page tells of its own imports."""
        if change.said and not (change.imported or change.problems):
            undo = partial(self.app.library.undo, change.topic)
            self._offer_undo(change.said, undo if change.undo else None)

    def _offer_undo(self, said: str, undo: Callable[[], object] | None) -> None:
        self.news.tell(said, action=("Undo", undo) if undo else None)

    def _offer_commands(self) -> None:
        app, menus = self.app, self.app.menus
        for page in Page:
            menus.on(command_for(page), partial(app.go, page))
        menus.on(Command.OPEN, self._choose_recording)
        offer_recent(menus, self.settings, self._play)
        menus.on(Command.IMPORT, lambda: app.go(ImportSolves()))
        menus.on(Command.EXPORT, lambda: app.go(ExportSolves()))
        menus.on(Command.QUIT, self.close)
        menus.on(Command.UNDO, self._undo)
        menus.on(Command.CONNECT, self._connect)
        menus.on(Command.FULL_SCREEN, self._toggle_full_screen)
        menus.on(Command.ZOOM_IN, partial(self._zoom, _ZOOM_STEP))
        menus.on(Command.ZOOM_OUT, partial(self._zoom, -_ZOOM_STEP))
        offer_help(menus, self)

    def _choose_recording(self) -> None:
        kinds = "Recordings and captures (*.jsonl.gz *.jsonl *.json);;All files (*)"
        ask_to_open(self, "Open a recording", kinds, self._play, recordings_folder())

    def _play(self, path: Path) -> None:
        self.app.go(PlayRecording(path))

    def _undo(self) -> None:
        (self.cover or self.page(self.app.page)).undo()

    def _zoom(self, by: float) -> None:
        wanted = round(self.settings.current.zoom + by, 1)
        self.settings.choose(zoom=min(max(wanted, ZOOMS[0]), ZOOMS[1]))

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)


class _Zoomable(QScrollArea):
    """It scrolls only once zooming has made the content larger than the window."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(content)
        keep_styled(self, self._fit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def _fit(self) -> None:
        if content := self.widget():
            needed = QSize(px(_NEEDED[0]), px(_NEEDED[1]))
            content.setFixedSize(self.maximumViewportSize().expandedTo(needed))
