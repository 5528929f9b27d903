"""Importing and exporting: asking which file, and saying how it went."""

from collections.abc import Callable, Generator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from gui.pages.review.file_notice import FileNotice
from gui.widgets.forms import EventBox, Form, ask_to_open, ask_to_save, session_text
from smartcube.cube.words import counted
from smartcube.solves.solve import Event
from smartcube.storage.library import Library, cstimer, transfer
from smartcube.storage.library.edits import Change
from smartcube.storage.library.imported import FileSession
from smartcube.storage.library.sessions import UNNAMED

_IMPORT_FILTER = "Timers’ exports (*.txt *.json *.csv *.tsv);;All files (*)"
_EXPORT_SUFFIXES = {"csTimer (*.txt)": "txt", "CSV for spreadsheets (*.csv)": "csv"}
_MOST_REASONS = 3


class Files(QObject):
    imported = Signal(int)
    """With the latest of the new solves."""

    def __init__(self, page: QWidget, notice: FileNotice) -> None:
        super().__init__(page)
        self._page, self._notice = page, notice

    def import_all(self, path: Path | None = None) -> None:
        self._with_file(path, self._import)

    def import_one_session(self) -> None:
        self._with_file(None, self._survey)

    def export(self, session: str | None) -> None:
        if self._notice.busy:
            return
        export = partial(self._export, session=session)
        ask_to_save(self._page, "Export solves", _EXPORT_SUFFIXES, "smartcube-solves", export)

    def _with_file(self, path: Path | None, then: Callable[[Path], None]) -> None:
        if self._notice.busy:
            self._notice.tell("Another file is under way. Try again when it is done.", "warning")
        elif path is None:
            ask_to_open(
                self._page, "Import solves", _IMPORT_FILTER, partial(self._with_file, then=then)
            )
        else:
            then(path)

    def _import(
        self, path: Path, only: FileSession | None = None, event: Event | None = None
    ) -> None:
        new: list[int] = []

        def work(library: Library) -> Generator[float, None, Change]:
            known = set(library.ids())
            report = yield from transfer.import_file(library, path, only, event)
            new.extend(each for each in library.ids() if each not in known)
            return Change(said=_summary(report), problems=report.skipped, imported=report.imported)

        def done(change: Change) -> None:
            self._notice.tell(change.said, "body", change.problems)
            if new:
                self.imported.emit(new[-1])

        self._notice.follow(f"Importing {path.name}…", work, done)

    def _survey(self, path: Path) -> None:
        self._notice.follow(
            f"Reading {path.name}…",
            lambda library: transfer.sessions_in(library, path),
            lambda found: self._ask_session(path, found),
        )

    def _ask_session(self, path: Path, found: dict[FileSession, int]) -> None:
        if not found:
            self._notice.tell(f"{path.name} has no session of 3×3×3 solves.", "warning")
            return
        sessions, choices, events = list(found), QComboBox(), EventBox()
        choices.currentIndexChanged.connect(lambda at: events.offer(Event, sessions[at].event))
        for session, count in found.items():
            choices.addItem(session_text(session.name or UNNAMED, session.event, count))
        about, fields = f"From {path.name}", {"Session": choices, "Event": events}
        form = Form("Import one session", about, fields, self._page)
        form.accepted.connect(
            lambda: self._import(path, sessions[choices.currentIndex()], events.chosen)
        )
        form.open()

    def _export(self, path: Path, session: str | None) -> None:
        def done(count: int) -> None:
            news = f"Exported {counted(count, 'solve')} to {path}."
            if transfer.Format.of(path) is transfer.Format.CSTIMER:
                news += f" {cstimer.HOW_TO_IMPORT}"
            self._notice.tell(news, "good")

        self._notice.follow(
            f"Exporting to {path.name}…",
            lambda library: transfer.export_file(library, path, session=session),
            done,
        )


def _summary(report: transfer.ImportReport) -> str:
    reasons = report.why_skipped()
    if (more := len(reasons) - _MOST_REASONS) > 1:
        reasons[_MOST_REASONS:] = [f"And for {more:,} other reasons."]
    return "\n".join([str(report), *reasons])
