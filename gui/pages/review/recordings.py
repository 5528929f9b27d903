"""Review's third view: the list of recordings, beside the one that plays."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gui.app import App
from gui.commands import Command, bind
from gui.live import Source
from gui.pages.review.replay import Replay
from gui.pages.review.rows import Row, RowList, RowModel
from gui.pages.review.wording import long_date
from gui.theme import WIDE
from gui.widgets.basics import Button, Empty, button, icon_button
from gui.widgets.forms import confirm
from gui.widgets.layouts import OneOf, holding, row
from gui.widgets.tables import NO_PARENT, Index
from gui.work import Latest
from smartcube.cube.words import counted
from smartcube.errors import SmartcubeError
from smartcube.session.timeline import Timeline
from smartcube.solves.text import joined
from smartcube.storage.files import recordings_folder
from smartcube.storage.recording import read_inputs
from smartcube.storage.recording.listing import Listed, count_solves, list_recordings

_HOW = "Whatever a smart cube does is recorded, and so is the demo.\nYou can also drop a file here."


class RecordingModel(RowModel):
    def __init__(self) -> None:
        super().__init__()
        self.listed: list[Listed] = []
        self.counts: dict[Path, int | None] = {}

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.listed)

    def row_at(self, at: int) -> Row:
        path, date, cube, _ = self.listed[at]
        count = self.counts.get(path)
        below = joined(cube[:40] or path.name, "" if count is None else counted(count, "solve"))
        return Row(long_date(date), "", below, tip=path.name)


class RecordingsView(OneOf):
    def __init__(self, app: App) -> None:
        super().__init__()
        self._app = app
        self.path: Path | None = None
        """Of the recording that is open, or is being opened."""
        self._lister, self._loader = Latest(self), Latest(self)
        self.header, self.model = QWidget(), RecordingModel()
        self.list = RowList("Recordings", self.model, 56)
        self.list.setSelectionMode(RowList.SelectionMode.SingleSelection)
        ask, demo = app.menus[Command.OPEN].trigger, app.menus[Command.DEMO].trigger
        delete = icon_button("trash", "Delete", self._delete)
        listing = holding(self.list.on_card(Button("Open a file…", "icon", ask), delete))
        bind(listing, Command.DELETE, self._delete)
        self.replay, self.message, self._beside = Replay(app), Empty("film-strip"), OneOf()
        self._listing = holding(row(listing, self._beside, grow=self._beside, spacing=WIDE))
        ways = button("Watch the demo", demo, primary=True), button("Open a file…", ask)
        self.empty = Empty("film-strip", "No recordings yet", _HOW, *ways)
        self.list.selectionModel().currentRowChanged.connect(self._choose)

    @property
    def is_open(self) -> bool:
        return self.replay.isVisible()

    def open(self, path: Path, ms: float = 0) -> None:
        """It plays at once, and is then one of the recent files."""
        self._load(path.absolute(), ms, is_asked=True)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self.path and self.replay.timeline and self._is_being_written(self.path):
            self._load(self.path, self.replay.playhead.ms, is_asked=False)
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._lister.cancel()

    def _refresh(self) -> None:
        others = [Path(name) for name in self._app.settings.current.recent]
        others += [self.path] if self.path else []

        def read() -> Iterator[list[Listed] | tuple[Path, int | None]]:
            """Counting reads every file through, so the list comes first."""
            yield (listed := list_recordings(others))
            yield from ((each.path, count_solves(each)) for each in listed)

        self._lister.run(read, lambda _: None, on_progress=self._take)

    def _take(self, news: list[Listed] | tuple[Path, int | None]) -> None:
        if isinstance(news, list):
            self._show_list(news)
        else:
            self.model.counts[news[0]] = news[1]
            self.model.redraw()

    def _show_list(self, listed: list[Listed]) -> None:
        self.model.beginResetModel()
        self.model.listed = listed
        self.model.endResetModel()
        paths = [each.path for each in listed]
        is_failing = self.path is not None and not self.replay.timeline
        if self.path in paths or (paths and not is_failing):
            self.list.choose_row(paths.index(self.path) if self.path in paths else 0)
        self.show_only(self._listing if paths or is_failing else self.empty)
        self.list.setFocus()

    def _choose(self, index: Index) -> None:
        if index.isValid():
            path, date, cube, _ = self.model.listed[index.row()]
            self.replay.title.setText(long_date(date))
            self.replay.facts.setText(joined(cube[:40], path.name))
            if path != self.path:
                self._load(path, 0, is_asked=False)

    def _load(self, path: Path, ms: float, is_asked: bool) -> None:
        warnings: list[str] = []

        def opened(timeline: Timeline) -> None:
            self._beside.show_only(self.replay)
            self.replay.load(timeline, ms, " ".join(warnings))
            if is_asked:
                self._app.settings.add_recent(path)
                if self.isVisible():
                    self.replay.playhead.play()

        self.path, self.replay.timeline = path, None
        self._say("Opening…", path.name)
        failed = partial(self._say, "That file cannot be played")
        self._loader.run(lambda: Timeline(read_inputs(path, warnings.append)), opened, failed)

    def _say(self, title: str, advice: str) -> None:
        self.message.say(title, advice)
        self._beside.show_only(self.message)

    def _delete(self) -> None:
        """A file that is not the app's own is only taken off the list."""
        if not (path := self.path):
            return
        if path.parent != recordings_folder().absolute():
            self._forget(path)
            self._app.told.emit(f"Took {path.name} off the list. The file is still there.")
        elif self._is_being_written(path):
            self._app.told.emit("It is still being recorded. Put the cube away first.")
        else:
            question = f"Delete “{path.name}” for good? Its solves stay in your sessions."
            confirm(self, question, "Delete the recording", partial(self._erase, path))

    def _is_being_written(self, path: Path) -> bool:
        """No other is both uncompressed and the newest."""
        folder = recordings_folder().absolute()
        newest = next((each.path for each in self.model.listed if each.path.parent == folder), None)
        return path == newest and path.suffix != ".gz" and self._app.live.source is not Source.NONE

    def _erase(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            self._app.library.failed.emit(
                SmartcubeError(f"Cannot delete {path}: {error.strerror}.")
            )
        else:
            self._forget(path)

    def _forget(self, path: Path) -> None:
        settings = self._app.settings
        settings.choose(recent=tuple(name for name in settings.current.recent if name != str(path)))
        self._loader.cancel()
        self.path = None
        self._refresh()
