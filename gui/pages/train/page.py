"""The Algorithms page: a buffer's grid, and the case that is chosen in it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QLineEdit, QMenu, QWidget

from gui.library import LiveQuery, WindowLibrary
from gui.pages.settings.letters import BlindfoldSettings
from gui.pages.train.buffers import BufferBar
from gui.pages.train.case import CasePanel
from gui.pages.train.grid import CaseGrid, Legend
from gui.widgets.basics import button
from gui.widgets.forms import ask_to_open, ask_to_save
from gui.widgets.layouts import column, holding, row, shared
from gui.widgets.notices import Notice, ProblemWording
from gui.work import Latest
from smartcube.algs.own.listing import Listed, listing, search
from smartcube.algs.own.pages import Findings
from smartcube.algs.sheet import OwnAlgorithms
from smartcube.cube import Alg, Move
from smartcube.cube.words import counted
from smartcube.solver.plan import Options, Style
from smartcube.storage.library import Library
from smartcube.storage.library.edits import Change, Topic
from smartcube.storage.progress import Logbook
from smartcube.storage.sheets import edits, own_algorithms
from smartcube.storage.sheets.exporting import export_sheet, exportable
from smartcube.storage.sheets.importing import read_sheet
from smartcube.training.schedule import Mastery, masteries

_IMPORTABLE = "Sheets (*.xlsx *.xlsm *.ods *.csv *.tsv *.txt);;All files (*)"
_EXPORT_SUFFIXES = {"Workbook (*.xlsx)": "xlsx", "Table (*.csv)": "csv"}
_DOUBTS = ProblemWording(
    "Show the cells",
    "Cells to check",
    "A cell that does another case is used for that case, unless your sheet has one for it. "
    "Mend the file and import it again.",
)


class AlgorithmsPage(QWidget):
    """The page reads nothing until it is first shown."""

    options_changed = Signal(object)
    drill_requested = Signal(str)
    """With a case's key."""

    def __init__(self, library: WindowLibrary) -> None:
        super().__init__()
        self._options = Options()
        self._own: OwnAlgorithms | None = None
        self._listed: list[Listed] = []
        self._library, self._listing, self._reading = library, Latest(self), Latest(self)

        self.buffers = BufferBar()
        self.buffers.changed.connect(self._list)
        self.search = QLineEdit(placeholderText="Find letters, stickers or moves")
        self.search.setAccessibleName("Find a case")
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(lambda: self._find(step=0))
        self.search.returnPressed.connect(lambda: self._find(step=1))
        QShortcut(QKeySequence.StandardKey.Find, self, lambda: self._begin_search(""))
        self.grid = CaseGrid()
        self.grid.typed.connect(self._begin_search)
        self.setFocusProxy(self.grid)
        self.spelt_out = QCheckBox("Show algorithms")
        self.spelt_out.toggled.connect(self.grid.spell_out)
        self.legend = Legend()
        self.undo = button("Undo", lambda: library.undo(Topic.ALGORITHMS))
        self.news = Notice(_DOUBTS, self.undo)
        self.case = CasePanel()
        self.case.setEnabled(False)
        self.grid.chosen.connect(lambda listed: self.case.show_case(listed, self._in_three_style))
        self.case.adopted.connect(self._adopt)
        self.case.forgotten.connect(lambda case: library.edit(edits.forget, case))
        self.case.inverse_wanted.connect(lambda case: self.grid.choose(case.inverse()))
        self.case.drill_requested.connect(lambda case: self.drill_requested.emit(case.key))
        self._lay_out()
        library.changed.connect(self._tell)
        library.failed.connect(self._on_library_error)
        LiveQuery(self, library, lambda: partial(_read, library.is_demo), self._keep, self._fail)

    @property
    def is_busy(self) -> bool:
        jobs = self._listing.running, self._reading.running, self.case.is_busy
        return any(jobs) or not self._library.is_idle

    def set_options(self, options: Options) -> None:
        before, self._options = self._in_three_style, options
        if self._in_three_style != before:
            self.buffers.show_options(options)
            self._list()

    def set_cube_present(self, present: bool) -> None:
        self.case.own.set_cube_present(present)

    def turned(self, move: Move) -> None:
        """A quarter turn of the live cube, named by centre."""
        self.case.own.turned(move)

    def show_progress(self, progress: Mapping[str, Mastery]) -> None:
        """By the names that drills give cases. Those that are left out are unmarked."""
        self.grid.show_mastery(progress)
        self._count()

    def import_file(self, path: Path | None = None) -> None:
        if path is None:
            ask_to_open(self, "Import algorithms", _IMPORTABLE, self.import_file)
        else:
            self.undo.hide()
            self.news.tell(f"Importing {path.name}…")
            self._reading.run(
                partial(read_sheet, path, self._options), self._adopt_findings, self._refuse
            )

    def export_file(self, path: Path | None = None, *, whole: bool = False) -> None:
        """The user's own algorithms. `whole` fills the gaps with the built-in ones."""
        if path is None:
            export = partial(self.export_file, whole=whole)
            ask_to_save(self, "Export algorithms", _EXPORT_SUFFIXES, "algorithms", export)
        else:
            self._library.query(partial(_export, path, self._in_three_style, whole), self.news.tell)

    def open_settings(self) -> None:
        dialog = BlindfoldSettings(self._options, self)
        dialog.options_changed.connect(self.set_options)
        dialog.options_changed.connect(self.options_changed)
        dialog.open()

    @property
    def _in_three_style(self) -> Options:
        return replace(self._options, style=Style.THREE_STYLE)

    def _lay_out(self) -> None:
        more = button("More")
        menu = QMenu(more)
        menu.addAction("Export mine…", lambda: self.export_file())
        menu.addAction("Export mine and the built-in…", lambda: self.export_file(whole=True))
        menu.addSeparator()
        menu.addAction("Forget all of mine", lambda: self._library.edit(edits.forget_all))
        more.setMenu(menu)
        files = button("Import my sheet…", self.import_file), more
        top = row(self.buffers, self.search, None, *files, button("Settings…", self.open_settings))
        left = column(self.grid, row(self.legend, None, self.spelt_out), grow=self.grid, spacing=6)
        middle = shared(row(left, self.case, spacing=14), 5, 3)
        holding(column(shared(top, 0, 2, 1), middle, self.news, grow=middle), self, 12)

    def _adopt(self, alg: Alg) -> None:
        if self.case.listed:
            self._library.edit(edits.adopt, self.case.listed.case, alg, self._options.scheme)

    def _adopt_findings(self, findings: Findings) -> None:
        self._library.edit(edits.adopt_findings, findings)

    def _tell(self, change: Change) -> None:
        if change.topic is Topic.ALGORITHMS:
            self.news.tell_of(change)
            self._offer_undo()

    def _on_library_error(self) -> None:
        """The window says what went wrong."""
        if self.isVisible():
            self._refuse("Nothing was changed.")

    def _refuse(self, reason: str) -> None:
        self.news.tell(reason, "error")
        self._offer_undo()

    def _offer_undo(self) -> None:
        self.undo.setVisible(self._library.next_undo(Topic.ALGORITHMS) is not None)

    def _keep(self, answer: tuple[OwnAlgorithms, Mapping[str, Mastery]]) -> None:
        own, mastery = answer
        self.show_progress(mastery)
        if own != self._own:
            self._own = own
            self._list()

    def _fail(self, error: Exception) -> None:
        self._library.failed.emit(error)
        self._keep((self._own or (), {}))  # The built-in algorithms need no library.

    def _list(self) -> None:
        if (own := self._own) is not None:
            options, buffer = self._in_three_style, self.buffers.buffer
            self._listing.run(
                lambda: listing(options.sheet(own), buffer, options.scheme), self._show
            )

    def _show(self, listed: list[Listed]) -> None:
        self._listed = listed
        self.case.setEnabled(True)
        self.grid.show_cases(listed, self._options.scheme)
        self._find(step=0)
        self._count()

    def _count(self) -> None:
        mastery = [self.grid.mastery_of(each.case) for each in self._listed]
        self.legend.show_counts(self._listed, mastery, self._options.slices or not self._own)

    def _begin_search(self, text: str) -> None:
        self.search.setFocus()
        self.search.setText(text)

    def _find(self, step: int) -> None:
        """Choose the first match, or the one that is this many after the chosen one."""
        query = self.search.text().strip()
        cases = [each.case for each in search(self._listed, query)] if query else []
        self.grid.show_found(set(cases) if query else None)
        self.legend.show_found(len(cases) if query else None)
        chosen = self.grid.current.case if self.grid.current else None
        if cases and (step or chosen not in cases):
            at = cases.index(chosen) + step if chosen and chosen in cases else 0
            self.grid.choose(cases[at % len(cases)])
        if step and len(cases) == 1:
            self.search.selectAll()  # Ready for the next pair.


def _read(is_demo: bool, library: Library) -> tuple[OwnAlgorithms, Mapping[str, Mastery]]:
    return own_algorithms(library), masteries(Logbook(library.database, is_demo).cards())


def _export(path: Path, options: Options, whole: bool, library: Library) -> str:
    whole = whole or not exportable(library)
    count = export_sheet(library, path, options, whole=whole)
    which = ", with the built-in ones" if whole else " of your own"
    return f"Wrote {counted(count, 'algorithm')}{which} to {path.name}."
