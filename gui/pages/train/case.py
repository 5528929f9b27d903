"""One case: on the cube, its algorithm and its times, and on request the rest."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QWidget

from gui.app import App
from gui.navigation import Explore
from gui.pages.train.own_field import OwnField
from gui.pages.train.records import Records
from gui.pages.train.sets import title_of
from gui.panels.why import Why
from gui.theme import TIGHT, WIDE, keep_styled, px
from gui.widgets.basics import Figure, Line, label, link, more_button
from gui.widgets.escape import close_on_escape
from gui.widgets.layouts import OneOf, column, holding, keeping_room, row, sized
from gui.widgets.player import Player, PlayerBar
from gui.widgets.stage import Stage
from gui.widgets.tiles import MoveTiles, Parts
from smartcube.algs.case import COMMUTATOR_KINDS
from smartcube.algs.own.listing import Listed
from smartcube.algs.sheet import regripped
from smartcube.analysis.advice.cases import over_usual, since_drilled
from smartcube.cube import SOLVED, Alg, Commutator, Conjugate, Frame
from smartcube.cube.alg import Sequence, motion
from smartcube.cube.brackets import bracket_form
from smartcube.cube.frame import HOME
from smartcube.cube.marks import Marks
from smartcube.solver.explain import explain
from smartcube.solver.guide import Guide
from smartcube.solver.plan import Kind, Options, Plan, Step
from smartcube.solves.text import format_time
from smartcube.storage.sheets import edits

_MS_PER_MOVE = 450
_TALLEST_NOTATION, _BELOW_HEIGHT = 62, 206


class CaseCard(QFrame):
    inverse_wanted = Signal(object)

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, self._options, self._frame, self._records = app, Options(), HOME, Records()
        self.listed: Listed | None = None
        self.shown: Alg = Sequence()
        """The algorithm in use, or one that is being considered."""
        self._marks = Marks()
        self._parts: Parts = ()
        self.title, self.path = label(role="heading"), Line(size="small", smallest=0.8)
        self.stage = Stage()
        self.player = Player(self.stage)
        self.player.reached.connect(self._show_reached)
        self.notation, self.source = label(role="strong", wrap=True), Line(size="small")
        self.notation.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.use = keeping_room(link("Use this", lambda: self._adopt(self.shown), "check"))
        self.figures = Figure(), Figure(), Figure()
        self.tiles = MoveTiles("Moves")
        self.own = OwnField(app.live)
        self.own.previewed.connect(self._show)
        self.own.adopted.connect(self._adopt)
        self.why = Why(app.go)
        bar = PlayerBar(self.player, primary=False)
        self.progress, self.noticed = label(role="small", wrap=True), label(role="small", wrap=True)
        self._noticed: Alg | None = None
        self._take = link("Make that mine", lambda: self._adopt(self._noticed or self.shown))
        notes = column(self.progress, self.noticed, self._take, spacing=TIGHT)
        self._times = holding(column(sized(QWidget(), height=2), row(*self.figures), notes, None))
        self._playing = holding(column(row(bar, None), self.tiles, None, spacing=TIGHT))
        self._links = {
            self._playing: link("Show me", self.play, "play"),
            self.own: link("Change", lambda: self._toggle(self.own)),
            self.why: link("Why?", lambda: self._toggle(self.why)),
        }
        menu = QMenu(self)
        self._inverse = menu.addAction("Go to the inverse", self._go_to_inverse)
        menu.addAction("Explore it in the Lab", lambda: app.go(Explore(self.shown.written)))
        self._forget = menu.addAction("Forget mine", self._forget_own)
        self._below = OneOf(self._times, *self._links)
        self._lay_out(menu)
        self._open(self._times)

    def show_case(self, listed: Listed, options: Options, frame: Frame) -> None:
        if (listed, options, frame) == (self.listed, self._options, self._frame):
            return
        self.listed, self._options, self._frame, case = listed, options, frame, listed.case
        self.title.setText(case.title() if case.last_layer else title_of(listed))
        self.path.setText(case.path if case.is_cycle else case.name if case.stickers else "")
        self._inverse.setVisible(case.kind in COMMUTATOR_KINDS)
        self._forget.setEnabled(listed.own)
        self._links[self.why].setVisible(not case.last_layer)
        below = self._below.current
        if below is self._playing or (below is self.why and case.last_layer):
            self._open(self._times)
        self._show(listed.alg)
        self.own.show_case(listed, options)
        self.show_records(self._records)

    def show_records(self, records: Records) -> None:
        self._records = records
        if not (listed := self.listed):
            return
        in_solves, *in_drills, _ = records.of(listed.case)
        names = "in solves", "on screen" if records.are_simulated else "in drills", "best"
        times = in_solves.ms if in_solves else None, *in_drills
        for figure, name, ms in zip(self.figures, names, times, strict=True):
            figure.say(name, format_time(ms))
        self.progress.setText(
            since_drilled(in_solves) or over_usual(in_solves) if in_solves else ""
        )
        self.progress.setVisible(bool(self.progress.text()))
        self._noticed = noticed = records.noticed(listed)
        self.noticed.setText(f"In your solves you turn {noticed.written}" if noticed else "")
        for part in self.noticed, self._take:
            part.setVisible(noticed not in (None, listed.alg))
        self._show_source()

    def play(self) -> None:
        """Or else, close the player."""
        self._toggle(self._playing)
        if self._below.current is self._playing:
            self.player.play()

    def _lay_out(self, menu: QMenu) -> None:
        self.setProperty("role", "card")
        heading = row(self.title, self.path, more_button(menu), grow=self.path)
        source = row(self.source, self.use, grow=self.source)
        above = holding(
            column(heading, self.stage, self.notation, source, grow=self.stage, spacing=0)
        )
        above.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        below = sized(self._below, height=_BELOW_HEIGHT)
        for opens, each in self._links.items():
            each.setCheckable(True)
            close_on_escape(opens, each.click)
        links = row(*self._links.values(), None, spacing=WIDE)
        holding(column(above, links, below, grow=above, spacing=TIGHT), self, WIDE)
        keep_styled(self, lambda: self.notation.setMaximumHeight(px(_TALLEST_NOTATION)))

    def _toggle(self, part: QWidget) -> None:
        self.setFocus()  # Or a hidden field would pass it to the rail.
        self._open(self._times if self._below.current is part else part)
        if self._below.current is self.own:
            self.own.text.setFocus()

    def _open(self, part: QWidget) -> None:
        self._below.show_only(part)
        for opens, each in self._links.items():
            each.setChecked(opens is part)
        self.player.pause()
        self.player.seek(0)

    def _adopt(self, alg: Alg) -> None:
        if self.listed:
            self._app.library.edit(edits.adopt, self.listed.case, alg, self._options.scheme)

    def _forget_own(self) -> None:
        if self.listed:
            self._app.library.edit(edits.forget, self.listed.case)

    def _go_to_inverse(self) -> None:
        if self.listed:
            self.inverse_wanted.emit(self.listed.case.inverse())

    def _show(self, alg: Alg) -> None:
        """The cube is shown as it is before the algorithm, which solves it."""
        assert self.listed
        self.shown = alg = regripped(alg)
        self.notation.setText(alg.written)
        self._show_source()
        frame, case = self._frame, self.listed.case
        start = SOLVED.after(alg.moves, frame).inverse()
        self._marks, self._parts = Marks(), ()
        if not case.last_layer:
            form = alg if isinstance(alg, Commutator | Conjugate) else bracket_form(alg) or alg
            step = Step(Kind(case.kind), form, self.listed.letters)
            told = explain(step, frame, self._options.scheme, start)
            self.why.show_step(Guide.start(Plan(start, (step,), frame)), told)
            self._marks = Marks(coloured=told.stickers, arrows=told.arrows if case.is_cycle else ())
            self._parts = told.move_parts if form.moves == alg.moves else ()
        self.stage.mark()  # It gives back any room that the last case's mirrors took.
        self.tiles.directed = not case.last_layer
        self.player.load(start, alg.moves, frame, ms_per_move=_MS_PER_MOVE)

    def _show_source(self) -> None:
        assert self.listed
        is_in_use = self.shown.written == self.listed.alg.written
        seen = ", as you turn it in your solves" if self._noticed == self.listed.alg else ""
        self.source.setText(_source(self.listed) + seen if is_in_use else "Not in use yet")
        self.use.setVisible(not is_in_use)

    def _show_reached(self) -> None:
        """The case's pieces keep their colours, wherever the moves take them."""
        moves, marks, begun = self.shown.moves, self._marks, self.player.begun
        self.tiles.show_moves(moves, self.player.made, self._parts)
        self.stage.mark(
            marks.carried(motion(moves[:begun]))._replace(arrows=()) if begun else marks
        )


def _source(listed: Listed) -> str:
    if not listed.own:
        return "Built in"
    return "Yours, from its inverse" if listed.implied else "Yours"
