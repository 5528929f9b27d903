"""One case: its algorithm in motion and in words, and others that could take its place."""

from PySide6.QtCore import Qt, Signal, SignalInstance
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QListWidget, QScrollArea, QWidget

from gui.pages.train.own_field import OwnField
from gui.panels.why import ExplanationView
from gui.widgets.basics import button, label
from gui.widgets.layouts import column, holding, row, shared
from gui.widgets.stage import Stage
from gui.work import Latest
from smartcube.algs.own.listing import Listed
from smartcube.algs.sheet import regripped
from smartcube.cube import SOLVED, Alg, Commutator, Conjugate, Cube, Frame
from smartcube.cube.alg import Sequence, motion, spell, stm
from smartcube.cube.brackets import bracket_form
from smartcube.solver.explain import explain
from smartcube.solver.plan import Kind, Options, Step

_MS_PER_MOVE = 450
_MOST_ALTERNATIVES = 5


class CasePanel(QWidget):
    adopted = Signal(object)
    forgotten = Signal(object)
    inverse_wanted = Signal(object)
    drill_requested = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.listed: Listed | None = None
        self.shown: Alg = Sequence()
        """The algorithm in use, or one that is being considered."""
        self._options = Options()
        self._others: list[Alg] = []
        self._work = Latest(self)
        self._made = 0
        self._is_playing = False
        self.pair, self.cycle = label(role="title"), label(role="muted")
        self.view = Stage()
        self.view.setMinimumHeight(150)
        self.view.finished.connect(self._move_landed)
        self.notation, self.moves = label(role="heading", wrap=True), label(wrap=True)
        for text in self.notation, self.moves:
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.source = label(role="muted", wrap=True)
        self.play, self.step = button("Play", self._play), button("Step", self._step)
        self.step.setToolTip("Make one move.")
        self.inverse = button("Inverse", lambda: self._emit_case(self.inverse_wanted))
        self.drill = button("Drill", lambda: self._emit_case(self.drill_requested))
        self.use = button("Use this", lambda: self.adopted.emit(self.shown), primary=True)
        self.forget = button("Forget mine", lambda: self._emit_case(self.forgotten))
        self.forget.setToolTip("Go back to the built-in algorithm, for this case and its inverse.")
        self.alternatives = QListWidget()
        self.alternatives.setAccessibleName("Algorithms for this case")
        self.alternatives.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.alternatives.currentRowChanged.connect(self._row_chosen)
        self.own = OwnField()
        self.own.previewed.connect(self._preview_own)
        self.own.adopted.connect(self.adopted)
        self.explanation = ExplanationView()
        self._lay_out()

    def show_case(self, listed: Listed, options: Options) -> None:
        self.listed, self._options = listed, options
        self.pair.setText(listed.letters)
        self.cycle.setText(listed.case.path)
        self.own.show_case(listed.case, options)
        self._list([])
        self._work.run(
            lambda: [each.alg for each in options.sheet().alternatives(listed.case)], self._list
        )
        self._show(listed.alg)

    @property
    def is_busy(self) -> bool:
        return self._work.running

    def hideEvent(self, event: QHideEvent) -> None:
        if self.listed:
            self._show(self.shown)

    def _lay_out(self) -> None:
        scroll = QScrollArea(widgetResizable=True)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(holding(column(self.own, self.alternatives, self.explanation, None)))
        buttons = column(None, self.play, self.step, self.inverse, self.drill, None, spacing=6)
        layout = column(
            row(self.pair, self.cycle, None, spacing=12),
            row(self.view, buttons, grow=self.view),
            self.notation,
            self.moves,
            row(self.source, self.forget, self.use, grow=self.source),
            scroll,
            spacing=4,
        )
        holding(shared(layout, 0, 1, 0, 0, 0, 1), self)

    def _emit_case(self, signal: SignalInstance) -> None:
        if self.listed:
            signal.emit(self.listed.case)

    def _list(self, alternatives: list[Alg]) -> None:
        assert self.listed
        others = [alg for alg in alternatives if alg.moves != self.listed.alg.moves]
        self._others = [self.listed.alg, *others[:_MOST_ALTERNATIVES]]
        self.alternatives.clear()
        for alg in self._others:
            note = ", in use" if alg is self.listed.alg else ""
            self.alternatives.addItem(f"{alg.written}    {stm(alg.moves)} moves{note}")
        self.alternatives.ensurePolished()
        height = self.alternatives.sizeHintForRow(0) * len(self._others)
        self.alternatives.setFixedHeight(height + 2 * self.alternatives.frameWidth())

    def _row_chosen(self, at: int) -> None:
        if at >= 0:
            self.own.text.clear()
            self._show(self._others[at])

    def _preview_own(self, alg: Alg) -> None:
        self.alternatives.setCurrentRow(-1)
        self._show(alg)

    def _show(self, alg: Alg) -> None:
        """The cube is shown as it is before the algorithm, which solves it."""
        assert self.listed
        self.shown, self._made = regripped(alg), 0
        is_in_use = self.shown.written == self.listed.alg.written
        self.notation.setText(self.shown.written)
        self.moves.setText(spell(self.shown.moves, directed=True))
        self.source.setText(_source(self.listed) if is_in_use else "Not in use yet")
        self.use.setVisible(not is_in_use)
        self.forget.setVisible(is_in_use and self.listed.own)

        frame, start = self._options.frame, self._before(0)[0]
        kind = Kind(self.listed.case.kind)
        is_bracketed = isinstance(self.shown, Commutator | Conjugate)
        form = self.shown if is_bracketed else bracket_form(self.shown) or self.shown
        told = explain(Step(kind, form, self.listed.letters), frame, self._options.scheme, start)
        self.explanation.show_explanation(told)
        self.view.set_state(start, frame)
        self.view.set_arrow(None)
        self.view.set_highlight(told.stickers, told.arrows)

    def _before(self, index: int) -> tuple[Cube, Frame]:
        """The cube, and how it is held, once this many moves are made."""
        frame, made = self._options.frame, self.shown.moves[:index]
        start = SOLVED.after(self.shown.moves, frame).inverse()
        return start.after(made, frame), frame.follow(made)[1]

    def _play(self) -> None:
        self._made, self._is_playing = 0, True
        self._make_next()

    def _step(self) -> None:
        self._is_playing = False
        if self._made == len(self.shown.moves):
            self._show(self.shown)
        else:
            self._make_next()

    def _make_next(self) -> None:
        moves = self.shown.moves
        cube, frame = self._before(self._made)
        self.view.play(cube, [moves[self._made]], frame, _MS_PER_MOVE)
        self._ring_pieces()
        self._made += 1
        done, left = (
            spell(part, directed=True) for part in (moves[: self._made], moves[self._made :])
        )
        self.moves.setText(f"{done}  ▸  {left}" if left else done)

    def _move_landed(self) -> None:
        self._ring_pieces()
        if self._is_playing and self._made < len(self.shown.moves):
            self._make_next()

    def _ring_pieces(self) -> None:
        """The three pieces, wherever the moves so far have taken them."""
        carried = motion(self.shown.moves[: self._made])
        self.view.set_highlight(frozenset(map(carried, Cube.of(self.shown).stickers.support)))


def _source(listed: Listed) -> str:
    if not listed.own:
        return "Built in"
    return "Yours, from its inverse" if listed.implied else "Yours"
