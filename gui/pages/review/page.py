"""The Review page: solves, progress and recordings, and the notice of an import or an export."""

from functools import cached_property
from typing import TYPE_CHECKING, Literal

from gui.app import App, Screen
from gui.navigation import (
    Errand,
    ExportSolves,
    ImportSolves,
    PlayRecording,
    ShowExamples,
    ShowSolve,
)
from gui.pages.review.examples import Examples
from gui.pages.review.file_notice import FileNotice
from gui.pages.review.files import Files
from gui.pages.review.solves import SolvesView
from gui.theme import WIDE
from gui.widgets.basics import Segmented
from gui.widgets.layouts import OneOf, column, holding, row
from smartcube.storage.library.edits import Topic

if TYPE_CHECKING:
    from gui.pages.review.progress.view import ProgressView
    from gui.pages.review.recordings import RecordingsView

View = Literal["solves", "progress", "recordings"]
_VIEWS: dict[View, str] = {"solves": "Solves", "progress": "Progress", "recordings": "Recordings"}


class ReviewPage(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.views = Segmented("Views", _VIEWS, self.show_view)
        self.notice = FileNotice(app.library)
        self.files = Files(self, self.notice)
        self.solves = SolvesView(app, self.files)
        self.examples = Examples(self.solves)
        self._headers, self._bodies = OneOf(), OneOf()
        holding(row(self.views, self._headers, grow=self._headers, spacing=WIDE), self.header)
        holding(column(self.notice, self.examples, self._bodies, grow=self._bodies), self)
        self.files.imported.connect(self.solves.show_imported)
        self.show_view("solves")

    # The other two views are built, and their libraries imported, when they are first wanted.

    @cached_property
    def progress(self) -> "ProgressView":
        from gui.pages.review.progress.view import ProgressView

        return ProgressView(self.app)

    @cached_property
    def recordings(self) -> "RecordingsView":
        from gui.pages.review.recordings import RecordingsView

        return RecordingsView(self.app)

    def show_view(self, name: View) -> None:
        view = getattr(self, name)
        self.examples.hide()
        self.views.show_value(name)
        self._headers.show_only(view.header)
        self._bodies.show_only(view)

    def take(self, errand: Errand) -> None:
        match errand:
            case ShowSolve(solve_id):
                self.solves.show_solve(solve_id)
                self.show_view("solves")
            case ShowExamples():
                self.show_view("solves")
                self.examples.begin(errand)
            case PlayRecording(path, ms):
                if path:
                    self.recordings.open(path, ms)
                self.show_view("recordings")
            case ImportSolves(path):
                self.show_view("solves")
                self.files.import_all(path)
            case ExportSolves():
                self.files.export(None)

    def undo(self) -> None:
        self.app.library.undo(Topic.SOLVES)
