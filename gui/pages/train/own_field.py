"""Where a person gives their own algorithm for a case: typed, or turned on the cube."""

from collections import deque

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from gui.widgets.basics import Role, button, label, set_role
from gui.widgets.layouts import column, holding, row
from smartcube.algs.case import Case, Likeness, describe_effect
from smartcube.algs.own.cells import MAX_CHARACTERS, MAX_MOVES, plain, read_moves, turns_doing
from smartcube.cube import Alg, Move, parse
from smartcube.cube.alg import stm
from smartcube.cube.brackets import bracket_form
from smartcube.cube.reconstruct import as_made
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Options

_TURNS_SHOWN = 24


class OwnField(QWidget):
    previewed = Signal(object)
    """What is in the field does the case."""
    adopted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._case: Case | None = None
        self._options = Options()
        self._alg: Alg | None = None
        self._turns: deque[Move] = deque(maxlen=MAX_MOVES)
        self.text = QLineEdit(placeholderText="Type or paste your own", maxLength=MAX_CHARACTERS)
        self.text.setAccessibleName("Your own algorithm")
        self.text.textChanged.connect(self._check)
        self.text.returnPressed.connect(self._adopt)
        self.listen = button("Turn it on the cube")
        self.listen.setCheckable(True)
        self.listen.toggled.connect(self._listening_changed)
        self.verdict = label(wrap=True)
        holding(column(row(self.text, self.listen, grow=self.text), self.verdict, spacing=4), self)
        self.set_cube_present(False)
        self._say("")

    def show_case(self, case: Case, options: Options) -> None:
        """While listening, it goes on to listen for this case."""
        self._case, self._options = case, options
        self.text.clear()
        self._listening_changed(self.listen.isChecked())

    def set_cube_present(self, present: bool) -> None:
        self.listen.setEnabled(present)
        self.listen.setChecked(present and self.listen.isChecked())
        self.listen.setToolTip(
            "Make your algorithm on the cube, from any state."
            if present
            else "Connect a cube, and you can turn your algorithm in place of typing it."
        )

    def turned(self, move: Move) -> None:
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

    def hideEvent(self, event: QHideEvent) -> None:
        self.listen.setChecked(False)

    def _listening_changed(self, is_on: bool) -> None:
        self._turns.clear()
        if is_on:
            self.text.clear()
            self._say(f"Hold the cube {self._options.frame}, and make your algorithm.", "accent")
        else:
            self._check()

    def _check(self) -> None:
        self._alg = None
        if not (self._case and (text := plain(self.text.text()))):
            self._say("")
            return
        try:
            moves = read_moves(text)
        except SmartcubeError as problem:
            self._say(str(problem), "warning")
            return
        likeness = self._case.compare(moves.effect)
        if likeness is Likeness.SAME:
            self._alg = moves.alg
            self._say(f"It does this case in {stm(moves.alg.moves)} moves.", "good")
            self.previewed.emit(moves.alg)
        elif likeness is Likeness.INVERSE:
            self._alg = moves.alg.inverse()
            other = self._case.inverse().letters(self._options.scheme)
            self._say(f"That is {other}. Its inverse, shown above, does this case.", "warning")
            self.previewed.emit(self._alg)
        else:
            self._say(f"It {describe_effect(moves.effect, self._case.stickers[:1])}.", "warning")

    def _adopt(self) -> None:
        if self._alg:
            self.adopted.emit(self._alg)

    def _say(self, text: str, role: Role = "body") -> None:
        self.verdict.setText(text)
        self.verdict.setVisible(bool(text))
        set_role(self.verdict, role)
