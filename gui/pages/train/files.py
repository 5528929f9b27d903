"""Imports and exports a sheet of algorithms, and tells of whatever needs more than a toast."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from gui.app import App
from gui.navigation import Page
from gui.pages.train.mender import Mender
from gui.widgets.basics import link
from gui.widgets.forms import ask_to_open, ask_to_save
from gui.widgets.notices import Notice, ProblemWording
from gui.work import Latest
from smartcube.algs.own.pages import Doubt, Findings
from smartcube.cube.words import counted
from smartcube.solver.plan import Options
from smartcube.storage.library import Library
from smartcube.storage.library.edits import Change, Topic
from smartcube.storage.sheets import edits, own_algorithms
from smartcube.storage.sheets.exporting import export_sheet
from smartcube.storage.sheets.importing import read_sheet

_IMPORTABLE = "Sheets (*.xlsx *.xlsm *.ods *.csv *.tsv *.txt);;All files (*)"
_EXPORT_SUFFIXES = {"Workbook (*.xlsx)": "xlsx", "Table (*.csv)": "csv"}
_DOUBTS = ProblemWording(
    "List them",
    "Cells to check",
    "A cell that does another case is used for that case, unless your sheet has one for it.",
)


class SheetFiles(Notice):
    found = Signal(object)
    """A case that is being imported, to be looked at."""

    def __init__(self, app: App) -> None:
        undo = link("Undo", lambda: app.library.undo(Topic.ALGORITHMS))
        super().__init__(_DOUBTS, undo)
        self._app, self._undo, self.reading = app, undo, Latest(self)
        self.mender = Mender(app)
        """Its owner lays it out."""
        self.mender.case_found.connect(self.found)
        self.mender.finished.connect(lambda: self.tell(""))
        self.cross.clicked.connect(self.mender.hide)
        app.library.changed.connect(self._tell_of_doubts)
        app.library.failed.connect(lambda: self.tell(""))  # The window says what went wrong.

    def import_file(self, path: Path | None = None) -> None:
        if path is None:
            ask_to_open(self.window(), "Import algorithms", _IMPORTABLE, self.import_file)
            return
        self._undo.hide()
        self.mender.hide()
        self.tell(f"Importing {path.name}…")
        refuse = partial(self.tell, role="error")
        self.reading.run(partial(read_sheet, path, self._options), self._adopt, refuse)

    def export_file(self, path: Path | None = None, *, whole: bool = False) -> None:
        """The user's own algorithms. `whole` fills the gaps with the built-in ones."""
        if path is None:
            export = partial(self.export_file, whole=whole)
            ask_to_save(self.window(), "Export algorithms", _EXPORT_SUFFIXES, "algorithms", export)
        else:
            write = partial(_export, path, self._options, whole)
            self._app.library.query(write, self._app.told.emit)

    @property
    def _options(self) -> Options:
        return self._app.settings.current.options_for(Page.TRAIN)

    def _adopt(self, findings: Findings) -> None:
        self.found.emit(next(iter(findings.algs)))
        self._app.library.edit(edits.adopt_findings, findings)

    def _tell_of_doubts(self, change: Change) -> None:
        """The window tells of any change that has none. A cell that is mended ends no mending."""
        if change.topic is not Topic.ALGORITHMS:
            return
        if change.problems or change.undo is None:
            self.mender.show_doubts([it for it in change.problems if isinstance(it, Doubt)])
        if change.problems or self.mender.isHidden():
            self.tell(change.said if change.problems else "", "warning", change.problems)
        self._undo.setVisible(bool(change.problems and change.undo))


def _export(path: Path, options: Options, whole: bool, library: Library) -> str:
    whole = whole or not own_algorithms(library)
    count = export_sheet(library, path, options, whole=whole)
    which = ", with the built-in ones" if whole else " of your own"
    return f"Wrote {counted(count, 'algorithm')}{which} to {path.name}."
