"""A set's grid beside one of its cases, with the ways to find cases and to drill them."""

import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from gui.advice import LiveRankings
from gui.app import App
from gui.commands import Command, bind
from gui.library import LiveQuery
from gui.navigation import Page
from gui.pages.train.case import CaseCard
from gui.pages.train.files import SheetFiles
from gui.pages.train.grid import CaseGrid
from gui.pages.train.legend import Legend
from gui.pages.train.records import Records, read_records
from gui.pages.train.sets import SETS, CaseSet, found_in, set_of
from gui.theme import TIGHT, WIDE
from gui.widgets.basics import Segmented, add_choices, button, more_button
from gui.widgets.layouts import column, holding, row, sized
from gui.work import Latest
from smartcube.activities.drills import StartDrills
from smartcube.algs.case import Case, CaseKind
from smartcube.algs.own.listing import Listed
from smartcube.algs.sheet import OwnAlgorithms, Sheet
from smartcube.analysis.advice.ranking import Ranking
from smartcube.cube import Alg
from smartcube.cube.frame import FRAMES, HOME
from smartcube.cube.geometry import COLOURS, FACES
from smartcube.solver.plan import Style
from smartcube.solves.solve import Event
from smartcube.storage.library import Library
from smartcube.storage.sheets import edits, own_algorithms
from smartcube.storage.sheets.store import own_if_readable
from smartcube.training.rounds import GROUP_SIZE, like_groups, with_its_like
from smartcube.training.schedule import DRILLS_A_DAY, in_order_of_need

_CARD_WIDTH = 330
_TOPS = {"": "Any colour"} | {face: COLOURS[face].capitalize() for face in "DUFBRL"}
_TODAY = "The cases that would gain you most in solves, and those that are due"
_LEARN = "A few like cases at a time: first with the algorithm on show, and then without"


class Browser(QWidget):
    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, settings = app, app.settings.current
        self._listing, self._grouping = Latest(self), Latest(self)
        self._options, self._buffer = settings.options_for(Page.TRAIN), 0
        """Which of the set's buffers is being looked at."""
        self._own: OwnAlgorithms | None = None
        self._wanted: Sequence[Case] = ()
        """To be chosen once their set is listed."""
        self._as_left: dict[CaseSet, list[Case]] = {}
        """What was chosen in each set."""
        self._frame, self.records = HOME, Records()
        is_blind = settings.is_blindfold or settings.style is Style.THREE_STYLE
        first = set_of(CaseKind.CORNERS if is_blind else CaseKind.PLL)
        self.sets = Segmented("Set", {it: it.title for it in SETS}, self._come_back_to, first)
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
        self.learn = button("Learn", self._learn_chosen)
        self.learn.setToolTip(_LEARN)
        self.legend.letters.clicked.connect(self._study_letters)
        self.today = button("Today", self._drill_today)
        self.grid.moved.connect(lambda it: self.case.show_case(it, self._options, self._frame))
        self.grid.itemSelectionChanged.connect(self._count)
        self.grid.typed.connect(self._begin_search)
        self.grid.entered.connect(self._drill_chosen)
        self.grid.spaced.connect(self.case.play)
        self.case.setFocusProxy(self.grid)
        self.case.inverse_wanted.connect(self.show_cases)
        self.files.found.connect(self.show_cases)
        self.files.mender.finished.connect(self.grid.setFocus)
        self._lay_out()
        self._count()
        app.settings.changed.connect(self._follow_settings)
        self._rankings = LiveRankings(self, app, self._events, self._keep_rankings)
        LiveQuery(self, app.library, self._ask, self._keep_drills, lambda _: None)
        # Of two queries the later is asked first, and the grid must not wait for the times.
        LiveQuery(self, app.library, lambda: own_algorithms, self._keep_own, self._fail)
        if remembered := list(filter(None, map(Case.named, settings.drilled))):
            self.show_cases(*remembered)

    @property
    def is_busy(self) -> bool:
        work = self._listing, self._grouping, self.files.reading
        is_reading = self._rankings.is_busy or not self._app.library.is_idle
        return is_reading or any(each.running for each in work)

    def show_set(self, wanted: CaseSet, buffer: int = 0) -> None:
        self.sets.show_value(wanted)
        self._buffer = buffer
        self.search.clear()
        if self.search.hasFocus():
            self.grid.setFocus()
        self._list()

    def show_cases(self, first: Case, *others: Case) -> None:
        """The set of the first, with those of them chosen that it has."""
        self._wanted, its_set = (first, *others), set_of(first.kind)
        self.show_set(its_set, its_set.buffer_of(first, self._options))

    def begin(self, cases: Sequence[Case], new: Sequence[Case] = ()) -> None:
        """Those that are `new` are taught first."""
        self._begin(cases, partial(like_groups, new) if new else None)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_settings()
        self.grid.setFocus()

    def _lay_out(self) -> None:
        app, files, menu = self._app, self.files, QMenu(self)
        menu.addAction("Learn letters and memo", self._study_letters)
        menu.addSeparator()
        noticed = menu.addAction("Use the algorithms from my solves", self._take_noticed)
        menu.aboutToShow.connect(lambda: noticed.setEnabled(bool(self._noticed())))
        menu.addAction("Import my sheet or list…", lambda: files.import_file())
        menu.addAction("Export mine…", lambda: files.export_file())
        menu.addAction("Export mine and the built-in…", lambda: files.export_file(whole=True))
        menu.addAction("Forget all of mine", lambda: app.library.edit(edits.forget_all))
        menu.addSeparator()
        spelt_out = QAction("Algorithms in place of letter pairs", menu, checkable=True)
        spelt_out.toggled.connect(self.grid.spell_out)
        menu.addAction(spelt_out)
        top = app.settings.current.drill_top
        add_choices(menu.addMenu("Last layer's colour"), _TOPS, top, self._choose_top)
        menu.addAction("Buffers, letters and drills…", lambda: app.go(Page.SETTINGS))
        self.header = holding(
            row(self.sets, sized(self.search, width=170), more_button(menu), None)
        )
        everything = button("All", self.grid.selectAll)
        drill = sized(self.drill, width=150)
        ways = row(drill, self.learn, self.slowest, everything, None, self.today, spacing=TIGHT + 2)
        left = column(files, files.mender, self.grid, self.legend, ways, grow=self.grid)
        holding(row(left, sized(self.case, width=_CARD_WIDTH), grow=left, spacing=WIDE), self)

    def _come_back_to(self, wanted: CaseSet) -> None:
        if chosen := self.grid.chosen:
            self._as_left[set_of(chosen[0].kind)] = chosen
        as_left = self._as_left.get(wanted)
        if as_left and as_left != chosen:
            self.show_cases(*as_left)
        else:
            self.show_set(wanted)

    def _study_letters(self) -> None:
        from smartcube.activities.lesson import Study

        self._app.begin(Page.TRAIN, Study("letters"))

    def _follow_settings(self) -> None:
        options = self._app.settings.current.options_for(Page.TRAIN)
        if options != self._options and self.isVisible():
            self._options, self._buffer, self._as_left = options, 0, {}
            self._list()
            self._rankings.refresh()

    def _look_from(self, buffer: int) -> None:
        self._buffer = buffer
        self._list()

    def _choose_top(self, top: str) -> None:
        self._app.settings.choose(drill_top=top)
        self._list()

    def _events(self) -> list[Event]:
        """The timer's comes first."""
        is_blindfold = self._app.settings.current.is_blindfold
        return sorted(Event, key=lambda event: (event is Event.BLINDFOLD) != is_blindfold)

    def _ask(self) -> Callable[[Library], Records]:
        is_demo, has_cube = self._app.library.is_demo, self._app.live.has_cube
        return partial(read_records, is_demo=is_demo, has_cube=has_cube)

    def _keep_drills(self, records: Records) -> None:
        self._show_records(replace(records, rankings=self.records.rankings))

    def _keep_rankings(self, rankings: list[Ranking]) -> None:
        self._show_records(replace(self.records, rankings=rankings))

    def _show_records(self, records: Records) -> None:
        self.records = records
        self.grid.show_records(records)
        self.case.show_records(records)
        self._sum_up()

    def _keep_own(self, own: OwnAlgorithms) -> None:
        if own != self._own:
            self._own = own
            self._list()

    def _fail(self, error: Exception) -> None:
        self._app.library.failed.emit(error)
        self._keep_own(self._own or ())  # The built-in algorithms need no library.

    def _list(self) -> None:
        if self._own is not None:
            listing = partial(self.sets.value.listing, self._options, self._own, self._buffer)
            self._listing.run(listing, self._show)

    def _show(self, listed: list[Listed]) -> None:
        self._frame = self._options.frame
        if listed[0].case.last_layer:
            top = self._app.settings.current.drill_top or "D"
            frames = (frame for frame in FRAMES if frame.up == top)
            self._frame = max(frames, key=lambda frame: frame.front == "F")
        self.grid.show_cases(listed, self._options.scheme, self._frame)
        self.legend.show_buffers(self.sets.value.buffers(self._options), self._buffer)
        if self.search.text():
            self._find(step=0)
        wanted, self._wanted = {case.identity for case in self._wanted}, ()
        if cases := [it.case for it in listed if wanted and it.case.identity in wanted]:
            self.grid.choose(cases)
        self._sum_up()

    def _sum_up(self) -> None:
        today, listed = self._todays_cases(), self.grid.listed
        due, sets = len(today), Counter(set_of(case.kind).title for case in today)
        self.today.setToolTip(
            "\n".join([_TODAY, *(f"{it}: {count}" for it, count in sets.items())])
        )
        self.slowest.setEnabled(any(self.records.of(each.case).ms for each in listed))
        self.today.setText(f"Today: {due} due" if due else "Nothing due today")
        self.today.setEnabled(due > 0)
        sets_aside = bool(self._own and self.sets.value.pieces) and not self._options.slices
        self.legend.show_counts(listed, self.records, sets_aside)
        self._count()

    def _count(self) -> None:
        count = len(self.grid.chosen)
        self.drill.setText(f"Drill {count} cases" if count > 1 else "Drill this case")
        self.learn.setText("Learn them" if count > 1 else f"Learn {GROUP_SIZE} like it")
        for way in self.drill, self.learn:
            way.setEnabled(count > 0)

    def _noticed(self) -> dict[Case, Alg]:
        """Those that differ from the built-in ones. The person's own are left as they are."""
        found = ((it, self.records.noticed(it)) for it in self.grid.listed if not it.own)
        return {it.case: alg for it, alg in found if alg and alg != it.alg}

    def _take_noticed(self) -> None:
        self._app.library.edit(edits.adopt_noticed, self._noticed(), self._options.scheme)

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
        if cases := {case.key: case for case in self._remember_chosen()}:
            keys = random.sample(list(cases), len(cases))
            self.begin(
                [cases[it] for it in in_order_of_need(keys, self.records.cards, time.time())]
            )

    def _learn_chosen(self) -> None:
        """One case brings the new ones most like it. Of several, the new ones are taught."""
        chosen = self._remember_chosen()
        among = chosen if chosen[1:] else [each.case for each in self.grid.listed]
        new = list(filter(self.records.is_new, among)) or among
        if chosen[1:]:
            self.begin(chosen, new)
        else:
            self._begin(chosen, lambda sheet: [with_its_like(chosen[0], new, sheet)])

    def _drill_today(self) -> None:
        cases = self._todays_cases()
        self.begin(cases, list(filter(self.records.is_to_learn, cases)))

    def _todays_cases(self) -> list[Case]:
        return list(filter(None, map(Case.named, self.records.today(time.time()))))

    def _remember_chosen(self) -> list[Case]:
        chosen = self.grid.chosen
        self._app.settings.choose(drilled=tuple(case.key for case in chosen))
        return chosen

    def _begin(
        self, cases: Sequence[Case], group: Callable[[Sheet], list[list[Case]]] | None
    ) -> None:
        app, options = self._app, self._options

        def start(groups: list[list[Case]]) -> None:
            keys, *new = (tuple(case.key for case in each) for each in (cases, *groups))
            settings = app.settings.current
            is_on_screen = app.live.is_simulated or not app.live.has_cube
            tops = settings.drill_top or FACES
            app.begin(
                Page.TRAIN, StartDrills(keys, settings.showing, tops, tuple(new), is_on_screen)
            )

        if group:
            self._grouping.run(lambda: group(options.sheet(own_if_readable())), start)
        else:
            start([])
