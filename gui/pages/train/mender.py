"""The doubtful cells of an import, one at a time, each in a field where it can be put right."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from gui.app import App
from gui.navigation import Page
from gui.theme import GAP, TIGHT
from gui.widgets.basics import Line, button, card, link, set_tone
from gui.widgets.layouts import column, holding, row, sized
from smartcube.algs.case import Case, Likeness, describe_effect
from smartcube.algs.own.cells import MAX_CHARACTERS, plain, read_moves
from smartcube.algs.own.pages import Doubt
from smartcube.cube import Alg
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Options
from smartcube.storage.sheets import edits


class Mender(QWidget):
    case_found = Signal(object)
    finished = Signal()

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, self._at = app, 0
        self._doubts: Sequence[Doubt] = ()
        self._mended: tuple[Case, Alg] | None = None
        self.place, self.verdict = Line(size="strong"), Line(size="small", smallest=0.85)
        self.text = QLineEdit(maxLength=MAX_CHARACTERS)
        self.text.setAccessibleName("The cell")
        self.text.textEdited.connect(self._check)
        self.use = sized(button("Use it", self._use), width=190)
        self.text.returnPressed.connect(self.use.click)
        field = row(self.text, self.use, link("Skip", self._go_on), grow=self.text)
        holding(column(card(column(self.place, field, self.verdict, spacing=TIGHT), GAP)), self)
        self.hide()

    def show_doubts(self, doubts: Sequence[Doubt]) -> None:
        self._doubts, self._at = doubts, 0
        self._show()

    @property
    def _options(self) -> Options:
        return self._app.settings.current.options_for(Page.TRAIN)

    def _show(self) -> None:
        self.setVisible(self._at < len(self._doubts))
        if self.isHidden():
            return
        doubt = self._doubts[self._at]
        meant = f", for {self._title(doubt.claim)}" if doubt.claim else ""
        self.place.setText(f"{self._at + 1} of {len(self._doubts):,}: {doubt.where}{meant}")
        self.text.setText(" ".join(doubt.text.split()))
        self._check()
        if doubt.claim:
            self.case_found.emit(doubt.claim)
        self.text.setFocus()

    def _check(self) -> None:
        try:
            self._mended, said = self._read(self._doubts[self._at].claim)
        except SmartcubeError as problem:
            self._mended, said = None, str(problem)
        self.verdict.setText(said)
        set_tone(self.verdict, "good" if self._mended else "warning")
        self.use.setEnabled(self._mended is not None)
        text = f"Use for {self._title(self._mended[0])}" if self._mended else "Use it"
        self.use.setText(text.replace("&", "&&"))

    def _read(self, claim: Case | None) -> tuple[tuple[Case, Alg] | None, str]:
        alg, effect, case = read_moves(plain(self.text.text()))
        # A letter pair is named as the grid lists it.
        buffers = [each for kind in (EDGES, CORNERS) for each in self._options.buffer_order(kind)]
        likeness = claim and claim.compare(effect)
        if claim and likeness is Likeness.INVERSE and not claim.last_layer:
            inverse = alg.inverse()
            return (claim, inverse), f"It is the wrong way round. Use {inverse.written}."
        if claim and likeness is not Likeness.SAME:
            return None, f"That is not {self._title(claim)}. It {claim.instead(effect)}."
        if case := claim or Case.done_by(effect, buffers) or case:
            return (case, alg), f"It {case.description}."
        return None, f"It {describe_effect(effect)}, which is no case."

    def _use(self) -> None:
        if self._mended:
            self._app.library.edit(edits.adopt, *self._mended, self._options.scheme)
            self.case_found.emit(self._mended[0])
            self._go_on()

    def _go_on(self) -> None:
        self._at += 1
        self._show()
        if self.isHidden():
            self.finished.emit()

    def _title(self, case: Case) -> str:
        return case.full_title(self._options.scheme, self._options.buffers)
