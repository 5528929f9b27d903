"""Where a person gives their own algorithm for a case: typed, turned, or from a list."""

from collections import deque
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from gui.live import Live
from gui.panels.demo_bar import bind_turns
from gui.theme import TIGHT
from gui.widgets.basics import Tone, label, link, set_tone
from gui.widgets.layouts import column, holding
from gui.work import Latest
from smartcube.algs.case import COMMUTATOR_KINDS, Case, Likeness
from smartcube.algs.own.cells import MAX_CHARACTERS, MAX_MOVES, plain, read_moves, turns_doing
from smartcube.algs.own.listing import Listed
from smartcube.cube import Alg, Move, parse
from smartcube.cube.alg import stm
from smartcube.cube.brackets import bracket_form
from smartcube.cube.reconstruct import as_made
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Options

_TURNS_SHOWN = 24
_MOST_ALTERNATIVES = 5


class OwnField(QWidget):
    previewed = Signal(object)
    """An algorithm that does the case was typed, turned or picked."""
    adopted = Signal(object)

    def __init__(self, live: Live) -> None:
        super().__init__()
        self._live, self._options, self._work = live, Options(), Latest(self)
        self._listed: Listed | None = None
        self._alg: Alg | None = None
        self._others: list[Alg] = []
        self._turns: deque[Move] = deque(maxlen=MAX_MOVES)
        self.text = QLineEdit(placeholderText="Type or paste your own", maxLength=MAX_CHARACTERS)
        self.text.setAccessibleName("Your own algorithm")
        self.text.textChanged.connect(self._check)
        self.text.returnPressed.connect(self._adopt)
        self.listen = link("Turn it on the cube", icon="cube")
        self.listen.setCheckable(True)
        self.listen.toggled.connect(self._listening_changed)
        self.verdict = label(role="small", wrap=True)
        self.alternatives = QListWidget()
        self.alternatives.setProperty("role", "bare")
        self.alternatives.setAccessibleName("Algorithms for this case")
        self.alternatives.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.alternatives.setMinimumHeight(1)
        self.alternatives.currentRowChanged.connect(self._row_chosen)
        self._keys = QWidget(self)
        """While it shows, letters turn a simulated cube."""
        self._keys.setFixedSize(0, 0)
        bind_turns(self._keys, live.turn)
        parts = self.text, self.listen, self.verdict, self.alternatives
        holding(column(*parts, grow=self.alternatives, spacing=TIGHT), self)
        live.turned.connect(self._turned)
        live.changed.connect(self._show_cube)
        self._listening_changed(False)

    def show_case(self, listed: Listed, options: Options) -> None:
        """While listening, it goes on to listen for this case."""
        self._listed, self._options = listed, options
        self.text.clear()
        self._listening_changed(self.listen.isChecked())
        self._find_alternatives()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_cube()
        self._find_alternatives()

    def hideEvent(self, event: QHideEvent) -> None:
        self.listen.setChecked(False)

    @property
    def _case(self) -> Case | None:
        return self._listed.case if self._listed else None

    def _show_cube(self) -> None:
        if self.isVisible():
            is_present = self._live.view.cube is not None
            self.listen.setEnabled(is_present)
            self.listen.setChecked(is_present and self.listen.isChecked())
            self.listen.setToolTip("From any state" if is_present else "Connect a cube first")

    def _find_alternatives(self) -> None:
        self._work.cancel()
        self.alternatives.clear()
        if (listed := self._listed) and self.isVisible():
            self._work.run(partial(_alternatives, listed, self._options), self._list)

    def _list(self, algs: list[Alg]) -> None:
        self._others = algs if len(algs) > 1 else []
        for at, alg in enumerate(self._others):
            note = f"{stm(alg.moves)} moves" if at else "in use"
            self.alternatives.addItem(f"{alg.written} · {note}")
            self.alternatives.item(at).setToolTip(alg.written)

    def _row_chosen(self, at: int) -> None:
        if at >= 0:
            self.text.clear()
            self.previewed.emit(self._others[at])

    def _turned(self, move: Move) -> None:
        if not (self._case and self.listen.isChecked()):
            return
        self._turns.append(move)
        frame = self._options.frame
        done = turns_doing(self._case, list(self._turns), frame)
        moves, _ = as_made(list(map(str, done or list(self._turns)[-_TURNS_SHOWN:])), frame=frame)
        if done:
            self.listen.setChecked(False)
            self.text.setText((bracket_form(parse(moves)) or parse(moves)).written)
            self.text.setFocus()
        else:
            self._say(f"{moves} … If you slip, just begin again.", "muted")

    def _listening_changed(self, is_on: bool) -> None:
        self._turns.clear()
        self._keys.setVisible(is_on and self._live.is_simulated)
        if is_on:
            self._live.play(False)
            self.text.clear()
            self.text.clearFocus()  # Or it would take the keys that turn a simulated cube.
            self._say(f"Hold the cube {self._options.frame}, and make your algorithm.", "accent")
        else:
            self._check()

    def _check(self) -> None:
        """Unless the text does the case, the algorithm in use is shown again."""
        before, self._alg = self._alg, None
        self._say("")
        if self._case and (text := plain(self.text.text())):
            self.alternatives.setCurrentRow(-1)
            self._judge(self._case, text)
        if self._listed and (self._alg or before):
            self.previewed.emit(self._alg or self._listed.alg)

    def _judge(self, case: Case, text: str) -> None:
        try:
            moves = read_moves(text)
        except SmartcubeError as problem:
            self._say(str(problem), "warning")
            return
        likeness = case.compare(moves.effect)
        if likeness is Likeness.SAME:
            self._alg = moves.alg
            self._say(f"It does this case in {stm(moves.alg.moves)} moves.", "good")
        elif likeness is Likeness.INVERSE:
            self._alg = moves.alg.inverse()
            other = case.inverse().title(self._options.scheme, self._options.buffers)
            self._say(f"That is {other}. Its inverse, shown above, does this case.", "warning")
        else:
            self._say(f"That is not this case. It {case.instead(moves.effect)}.", "warning")

    def _adopt(self) -> None:
        if self._alg:
            self.adopted.emit(self._alg)

    def _say(self, text: str, tone: Tone = "text") -> None:
        self.verdict.setText(text)
        self.verdict.setVisible(bool(text))
        set_tone(self.verdict, tone)


def _alternatives(listed: Listed, options: Options) -> list[Alg]:
    """The one in use, and then the built-in ones."""
    sheet, case = options.sheet(), listed.case
    ours = sheet.alternatives(case) if case.kind in COMMUTATOR_KINDS else [sheet[case]]
    others = [each.alg for each in ours if each.alg.moves != listed.alg.moves]
    return [listed.alg, *others[:_MOST_ALTERNATIVES]]
