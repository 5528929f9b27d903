"""The guide: what to turn now, why, and what comes after."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QScrollArea,
    QSizePolicy,
    QStackedWidget,
    QWidget,
)

from gui.layouts import column, holding, row
from gui.solve.chips import Chips
from gui.solve.explanation import ExplanationView
from gui.solve.steps import StepBar, StepList
from gui.theme import button, card, label, set_role
from smartcube.cube.alg import stm
from smartcube.solver.explain import explain_current, instruction
from smartcube.solver.guide import PATIENCE, Guide
from smartcube.solver.letters import SPEFFZ
from smartcube.solver.plan import Plan

_ADRIFT = "Once the cube rests, the guide starts afresh from wherever it is."


class GuidePanel(QWidget):
    """A card. The way back takes the heading's place, so that a wrong turn moves nothing else."""

    preview_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Guide")
        self._plan: Plan | None = None
        self.title = label(role="heading")
        self.position = label(role="muted")
        self.preview = button("Preview", self.preview_requested.emit)
        self.preview.setToolTip("Watch this step on the screen before you turn")
        self.way_back = Chips("The way back", most_rows=1, urgent=True)
        self.bar = StepBar()
        self.moves = Chips("Moves of this step", most_rows=3)
        self.instruction = label(wrap=True)
        self.explanation = ExplanationView()
        self.memo = label(role="mono", wrap=True)
        self.memo.setAccessibleName("Memo")
        self.summary = label(role="muted")
        self.steps = StepList()
        self._top = QStackedWidget()
        self._details = QScrollArea()
        self._lay_out()
        self.show_guide(None)

    def show_guide(self, guide: Guide | None, letters: str = SPEFFZ) -> None:
        is_adrift = bool(guide and guide.lost and not guide.way_back)
        explanation = explain_current(guide, letters) if guide and not is_adrift else None
        count = len(guide.plan.steps) if guide and not is_adrift else 0
        self.bar.setVisible(count > 0)
        self.memo.setVisible(count > 0 and bool(guide and guide.plan.memo))
        self.summary.setVisible(count > 1)
        self.steps.setVisible(count > 1)
        self.moves.setVisible(explanation is not None)
        self.preview.setVisible(bool(guide and guide.step and guide.on_route))
        self._top.setCurrentIndex(bool(guide and guide.way_back))
        self.explanation.show_explanation(explanation)
        set_role(self.instruction, "error" if guide and guide.way_back else "body")
        if guide is None:
            self._say("No plan yet", "", "Connect a cube and scramble it. The steps appear here.")
            return

        if guide.plan is not self._plan:
            self._show_plan(guide.plan)
        self.bar.show_progress(guide.step_index, guide.move_index)
        self.steps.show_progress(guide.step_index)
        self.way_back.show_moves(guide.upcoming[: min(len(guide.way_back), PATIENCE + 1)], 0)
        held = f"Hold {guide.frame}"
        if is_adrift:
            self._say("Off the plan", held, _ADRIFT)
        elif explanation:
            where = f"Step {guide.step_index + 1}/{count} · {held}" if count > 1 else held
            self._say(explanation.title, where, instruction(guide))
        elif guide.done and guide.cube.is_solved:
            self._say("Solved", held, "Scramble the cube to go again.")
        else:
            self._say("Done", held, instruction(guide) or "Every move is made.")
        if explanation:
            next_index = guide.move_index if guide.on_route else None
            self.moves.show_moves(guide.step_cues, next_index, explanation.move_parts)

    def _say(self, title: str, position: str, what_to_do: str) -> None:
        self.title.setText(title)
        self.position.setText(position)
        self.instruction.setText(what_to_do)

    def _show_plan(self, plan: Plan) -> None:
        self._plan = plan
        self.bar.show_plan(plan)
        self.steps.show_plan(plan)
        self.memo.setText(plan.memo.replace(". ", ".\n"))
        self.summary.setText(f"The whole plan: {stm(plan.moves)} moves")
        self._details.verticalScrollBar().setValue(0)

    def _lay_out(self) -> None:
        words = holding(column(self.title, self.position, None, spacing=1))
        words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._top.addWidget(holding(row(words, self.preview, grow=words, spacing=14)))
        wrong = column(
            label("Wrong turn", "heading"), label("The way back:", "error"), None, spacing=1
        )
        self._top.addWidget(holding(row(wrong, self.way_back, grow=self.way_back, spacing=14)))
        self._top.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

        details = holding(column(self.explanation, self.memo, self.summary, self.steps, None))
        self._details.setAccessibleName("Explanation and steps")
        self._details.setWidget(details)
        self._details.setWidgetResizable(True)
        self._details.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._details.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._details.setMinimumHeight(1)
        self._details.viewport().setAutoFillBackground(False)
        details.setAutoFillBackground(False)

        parts = (self._top, self.bar, self.moves, self.instruction, self._details)
        inside = column(*parts, grow=self._details)
        frame = holding(inside, card())
        inside.setContentsMargins(14, 10, 14, 10)
        holding(column(frame), self)
