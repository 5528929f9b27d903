"""A set's grid beside one of its cases, with the ways to find cases and to drill them."""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from gui.app import App
from gui.commands import Command, bind
from gui.library import LiveQuery
from gui.navigation import Page
from gui.pages.train.case import CaseCard
from gui.pages.train.files import SheetFiles
from gui.pages.train.grid import CaseGrid
from gui.pages.train.legend import Legend
from gui.pages.train.records import Records, read_records
from gui.pages.train.sets import CaseSet, found_in
from gui.theme import WIDE
from gui.widgets.basics import Segmented, add_choices, button, more_button
from gui.widgets.layouts import column, holding, row, sized
from gui.work import Latest
from smartcube.activities.drills import StartDrills
from smartcube.algs.case import Case
from smartcube.algs.own.listing import Listed
from smartcube.algs.sheet import OwnAlgorithms
from smartcube.cube.frame import FRAMES, HOME
from smartcube.cube.geometry import COLOURS, FACES, sticker_name
from smartcube.cube.pieces import kind_of
from smartcube.solver.plan import Options, Style
from smartcube.storage.library import Library
from smartcube.storage.sheets import edits, own_algorithms
from smartcube.training.schedule import DRILLS_A_DAY, in_order_of_need

_CARD_WIDTH = 330
_TOPS = {FACES: "Any colour"} | {face: COLOURS[face].capitalize() for face in "DUFBRL"}
_TODAY = "Cases that are due, and those that were slow or failed in your solves"


class Browser(QWidget):
    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, self._listing, settings = app, Latest(self), app.settings.current
        self._chosen_options = self._options = settings.options_for(Page.TRAIN)
        """The second has the buffers that are being looked at, which need not be the person's."""
        self._own: OwnAlgorithms | None = None
        self._wanted: Case | None = None
        """To be chosen once its set is listed."""
        self._tops, self._frame, self.records = FACES, HOME, Records()
        is_blind = settings.is_blindfold or settings.style is Style.THREE_STYLE
        first = CaseSet.CORNERS if is_blind else CaseSet.PLL
        self.sets = Segmented("Set", {it: it.value for it in CaseSet}, self.show_set, first)
        self.search = QLineEdit(placeholderText="Find a case", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a case")
        self.search.setToolTip(f"By its name, stickers or moves ({Command.SEARCH.key_name})")
        self.search.textChanged.connect(lambda: self._find(step=0))
        self.search.returnPressed.connect(lambda: self._find(step=1))
        bind(self, Command.SEARCH, lambda: self._begin_search(""))
        self.grid, self.legend = CaseGrid(), Legend(self._look_from)
        self.case, self.files = CaseCard(app), SheetFiles(app)
        self.drill = button("Drill", self._drill_chosen, primary=True)
        self.slowest = button("Slowest", self._choose_slowest)
        self.today = button("Today", lambda: self.begin(self.records.today))
        self.today.setToolTip(_TODAY)
        self.grid.moved.connect(lambda it: self.case.show_case(it, self._options, self._frame))
        self.grid.itemSelectionChanged.connect(self._count)
        self.grid.typed.connect(self._begin_search)
        self.grid.entered.connect(self._drill_chosen)
        self.grid.spaced.connect(self.case.play)
        self.case.setFocusProxy(self.grid)
        self.case.inverse_wanted.connect(self.show_case)
        self._lay_out()
        self._count()
        app.settings.changed.connect(self._follow_settings)
        self._records = LiveQuery(self, app.library, self._ask, self._show_records, lambda _: None)
        # Of two queries the later is asked first, and the grid must not wait for the times.
        LiveQuery(self, app.library, lambda: own_algorithms, self._keep_own, self._fail)

    @property
    def is_busy(self) -> bool:
        return self._listing.running or self.files.reading.running or not self._app.library.is_idle

    def show_set(self, wanted: CaseSet) -> None:
        self.sets.show_value(wanted)
        self.search.clear()
        if self.search.hasFocus():
            self.grid.setFocus()
        self._list()

    def show_case(self, case: Case) -> None:
        self._wanted = case
        if case.is_cycle:
            self._options = _with_buffer(self._options, case.stickers[0])
        self.show_set(CaseSet.having(case))

    def begin(self, keys: Sequence[str]) -> None:
        action = StartDrills(tuple(keys), self._app.settings.current.showing, self._tops)
        self._app.begin(Page.TRAIN, action)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_settings()
        self.grid.setFocus()

    def _lay_out(self) -> None:
        app, files, menu = self._app, self.files, QMenu(self)
        menu.addAction("Learn letters and memo", self._study_letters)
        menu.addSeparator()
        menu.addAction("Import my sheet…", lambda: files.import_file())
        menu.addAction("Export mine…", lambda: files.export_file())
        menu.addAction("Export mine and the built-in…", lambda: files.export_file(whole=True))
        menu.addAction("Forget all of mine", lambda: app.library.edit(edits.forget_all))
        menu.addSeparator()
        spelt_out = QAction("Algorithms in place of letter pairs", menu, checkable=True)
        spelt_out.toggled.connect(self.grid.spell_out)
        menu.addAction(spelt_out)
        add_choices(menu.addMenu("Last layer's colour"), _TOPS, self._tops, self._choose_tops)
        menu.addAction("Buffers, letters and drills…", lambda: app.go(Page.SETTINGS))
        self.header = holding(
            row(self.sets, sized(self.search, width=170), more_button(menu), None)
        )
        everything = button("All", self.grid.selectAll)
        ways = row(sized(self.drill, width=150), self.slowest, everything, None, self.today)
        left = column(files, self.grid, self.legend, ways, grow=self.grid)
        holding(row(left, sized(self.case, width=_CARD_WIDTH), grow=left, spacing=WIDE), self)

    def _study_letters(self) -> None:
        from smartcube.activities.lesson import Study

        self._app.begin(Page.TRAIN, Study("letters"))

    def _follow_settings(self) -> None:
        options = self._app.settings.current.options_for(Page.TRAIN)
        if options != self._chosen_options and self.isVisible():
            self._chosen_options = self._options = options
            self._list()
            self._records.refresh()

    def _look_from(self, buffer: int) -> None:
        self._options = _with_buffer(self._options, buffer)
        self._list()

    def _choose_tops(self, tops: str) -> None:
        self._tops = tops
        self._list()

    def _ask(self) -> Callable[[Library], Records]:
        is_demo, has_cube = self._app.library.is_demo, self._app.live.has_cube
        options = self._app.settings.current.options_for(Page.TRAIN)
        return lambda library: read_records(library, is_demo, has_cube, options, time.time())

    def _show_records(self, records: Records) -> None:
        self.records = records
        self.grid.show_records(records)
        self.case.show_records(records)
        self._count()

    def _keep_own(self, own: OwnAlgorithms) -> None:
        if own != self._own:
            self._own = own
            self._list()

    def _fail(self, error: Exception) -> None:
        self._app.library.failed.emit(error)
        self._keep_own(self._own or ())  # The built-in algorithms need no library.

    def _list(self) -> None:
        if self._own is not None:
            shown = self.sets.value
            options = self._options if shown.pieces else self._chosen_options
            self._listing.run(partial(shown.listing, options, self._own), self._show)

    def _show(self, listed: list[Listed]) -> None:
        first, self._frame = listed[0].case, self._options.frame
        if first.last_layer:
            top = "D" if self._tops == FACES else self._tops
            frames = (frame for frame in FRAMES if frame.up == top)
            self._frame = max(frames, key=lambda frame: frame.front == "F")
        self.grid.show_cases(listed, self._options.scheme, self._frame)
        self.legend.show_buffer(first.stickers[0] if first.is_cycle else None)
        if self.search.text():
            self._find(step=0)
        if wanted := self._wanted:
            self._wanted = None
            if cases := [it.case for it in listed if it.case.identity == wanted.identity]:
                self.grid.choose(cases)
        self._count()

    def _count(self) -> None:
        count, due, listed = len(self.grid.chosen), len(self.records.today), self.grid.listed
        self.drill.setText(f"Drill {count} cases" if count > 1 else "Drill this case")
        self.drill.setEnabled(count > 0)
        self.slowest.setEnabled(any(self.records.of(each.case).ms for each in listed))
        self.today.setText(f"Today: {due} due" if due else "Nothing due today")
        self.today.setEnabled(due > 0)
        sets_aside = bool(self._own and self.sets.value.pieces) and not self._options.slices
        self.legend.show_counts(listed, self.records, sets_aside)

    def _begin_search(self, text: str) -> None:
        self.search.setFocus()
        self.search.setText(text)

    def _find(self, step: int) -> None:
        """Choose every match, and look at the one that is this many after the present one."""
        query = self.search.text().strip()
        found = found_in(self.grid.listed, query) if query else []
        self.grid.show_found({each.case for each in found} if query else None)
        self.legend.show_found(len(found) if query else None)
        if found:
            at = found.index(current) + step if (current := self.grid.current) in found else 0
            self.grid.choose([each.case for each in found], found[at % len(found)])
        if step and len(found) == 1:
            self.search.selectAll()  # Ready for the next pair.

    def _choose_slowest(self) -> None:
        """A quarter of those that have a time."""
        times = {it.case: ms for it in self.grid.listed if (ms := self.records.of(it.case).ms)}
        slowest = sorted(times, key=times.__getitem__, reverse=True)
        self.grid.choose(slowest[: min(DRILLS_A_DAY, max(1, len(times) // 4))])

    def _drill_chosen(self) -> None:
        """Shuffled, or else the order would give the next case away."""
        if keys := [case.key for case in self.grid.chosen]:
            random.shuffle(keys)
            self.begin(in_order_of_need(keys, self.records.cards, time.time()))


def _with_buffer(options: Options, buffer: int) -> Options:
    if kind_of(buffer) == CaseSet.CORNERS.pieces:
        return replace(options, corner_buffer=sticker_name(buffer))
    return replace(options, edge_buffer=sticker_name(buffer))
