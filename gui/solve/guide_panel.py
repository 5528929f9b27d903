"""The guide: how to hold the cube, what to turn now, why, and what comes after."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QStackedWidget, QWidget

from gui.layouts import column, holding, row
from gui.solve.chips import Chips
from gui.solve.explanation import ExplanationView
from gui.solve.glossary import Glossary
from gui.solve.grip import GripBanner
from gui.solve.steps import StepBar, StepList
from gui.theme import button, card, label, on_theme_change, px, set_role
from smartcube.algs.letters import SPEFFZ
from smartcube.cube.alg import stm
from smartcube.cube.words import counted, hand_detail, hand_words
from smartcube.solver.explain import Explanation, explain_current
from smartcube.solver.guide import Guide
from smartcube.solver.plan import Plan

_ADRIFT = "Once the cube rests, the guide starts afresh from wherever it is."


class GuidePanel(QWidget):
    """A card. The grip and the instruction keep their places, whatever happens."""

    preview_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Guide")
        self._plan: Plan | None = None
        self.title, self.position = label(role="heading"), label(role="muted")
        self.preview = button("Preview", self.preview_requested.emit)
        self.preview.setToolTip("Watch this step on the screen before you turn")
        self.glossary = button("Glossary", lambda: Glossary(self).show())
        self.bar = StepBar()
        self.grip = GripBanner()
        self.instruction = label(role="instruction", wrap=True)
        self.instruction.setAccessibleName("What to turn")
        self.detail = label(wrap=True)
        self.way_back = Chips("The way back", most_rows=3)
        self.moves = Chips("Moves of this step", most_rows=3)
        self.purpose = label(wrap=True)
        self.explanation = ExplanationView()
        self.memo = label(role="mono", wrap=True)
        self.memo.setAccessibleName("Memo")
        self.summary = label(role="muted")
        self.steps = StepList()
        self._top = QStackedWidget()
        self._details = QScrollArea()
        self._lay_out()
        self._resize()
        on_theme_change(self, self._resize)
        self.show_guide(None)

    def show_guide(self, guide: Guide | None, letters: str = SPEFFZ, hint: bool = False) -> None:
        """A `hint` shows the present step, and nothing of the rest of the plan."""
        has_way = bool(guide and (guide.on_route or guide.way_back))
        explanation = explain_current(guide, letters) if guide and has_way else None
        shows_plan = has_way and not hint
        has_steps = shows_plan and guide is not None and len(guide.plan.steps) > 1
        self._top.setCurrentIndex(0)
        self.bar.setVisible(shows_plan)
        self.memo.setVisible(shows_plan and bool(guide and guide.plan.memo))
        self.summary.setVisible(has_steps)
        self.steps.setVisible(has_steps)
        self.grip.setVisible(guide is not None)
        self.way_back.setVisible(bool(guide and guide.way_back))
        self.moves.setVisible(bool(explanation and guide and guide.on_route))
        self.preview.setVisible(bool(guide and guide.step and guide.on_route))
        self.purpose.setText(explanation.purpose if explanation else "")
        self.explanation.show_explanation(explanation)
        is_wrong = guide is not None and _is_wrong(guide)
        set_role(self.position, "error" if is_wrong else "muted")
        if guide is None:
            self._head("No plan yet", "")
            self._instruct("", "Connect a cube and scramble it. The steps appear here.")
            return

        if guide.plan is not self._plan:
            self._show_plan(guide.plan)
        self.bar.show_progress(guide.step_index, guide.move_index)
        self.steps.show_progress(guide.step_index)
        self.grip.show_guide(guide)
        self._head(*_heading(guide, explanation, hint))
        self._instruct(*_instruction(guide))
        self.way_back.urgent = is_wrong
        self.way_back.show_moves(guide.upcoming[: len(guide.way_back)], 0)
        if explanation:
            self.moves.show_moves(guide.step_cues, guide.move_index, explanation.move_parts)

    def add_preview_buttons(self, buttons: QWidget) -> None:
        """They take the heading's place during a preview."""
        self._top.addWidget(buttons)

    def show_previewing(self, is_overview: bool) -> None:
        """Until the next `show_guide`, say that this is only a preview."""
        self._top.setCurrentIndex(1)
        if is_overview:
            self._instruct("Watch the ringed pieces", "The arrows show where this step takes them.")
        self.detail.setText(f"Preview. {self.detail.text()}")

    def _head(self, title: str, position: str) -> None:
        self.title.setText(title)
        self.position.setText(position)

    def _instruct(self, words: str, detail: str) -> None:
        self.instruction.setText(words)
        self.detail.setText(detail)

    def _show_plan(self, plan: Plan) -> None:
        self._plan = plan
        self.bar.show_plan(plan)
        self.moves.directed = bool(plan.memo)  # Only blindfold solvers care which way R2 goes.
        self.steps.show_plan(plan, self.moves.directed)
        self.memo.setText(plan.memo.replace(". ", ".\n"))
        self.summary.setText(f"The whole plan: {stm(plan.moves)} moves")
        self._details.verticalScrollBar().setValue(0)

    def _lay_out(self) -> None:
        words = holding(column(self.title, self.position, spacing=1))
        words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        heading = row(words, self.preview, self.glossary, grow=words, spacing=6)
        self._top.addWidget(holding(heading))
        self._top.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.detail.setAlignment(Qt.AlignmentFlag.AlignTop)

        told = (self.purpose, self.explanation, self.memo, self.summary, self.steps)
        details = holding(column(*told, None))
        self._details.setAccessibleName("Explanation and steps")
        self._details.setWidget(details)
        self._details.setWidgetResizable(True)
        self._details.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._details.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._details.setMinimumHeight(1)
        self._details.viewport().setAutoFillBackground(False)
        details.setAutoFillBackground(False)

        now = (self.grip, self.instruction, self.detail, self.way_back, self.moves)
        self._inside = column(self._top, self.bar, *now, self._details, grow=self._details)
        holding(column(holding(self._inside, card())), self)

    def _resize(self) -> None:
        self._inside.setContentsMargins(px(14), px(10), px(14), px(10))
        self._inside.setSpacing(px(6))
        for words in (self.instruction, self.detail):
            words.ensurePolished()
            words.setMinimumHeight(words.fontMetrics().size(0, "two\nlines").height() + 2)


def _is_wrong(guide: Guide) -> bool:
    """Someone who has gone far from the plan may well be making an algorithm of their own."""
    return guide.has_slipped and not guide.is_own_way


def _heading(guide: Guide, explanation: Explanation | None, hint: bool) -> tuple[str, str]:
    if count := len(guide.way_back):
        if guide.is_own_way:
            return "Your own way", f"Carry on, or go back {counted(count, 'move')}"
        moves = "1 move takes" if count == 1 else f"{count} moves take"
        slip = "Wrong turn" if guide.has_slipped else "Off the plan"
        return "Check your grip" if guide.is_misheld else slip, f"{moves} you back to the plan"
    if not guide.on_route:
        return "Off the plan", ""
    if explanation is None:
        return "Solved" if guide.cube.is_solved else "Done", ""
    if hint:
        return explanation.title, "Hint"
    count = len(guide.plan.steps)
    return explanation.title, f"Step {guide.step_index + 1} of {count}" if count > 1 else ""


def _instruction(guide: Guide) -> tuple[str, str]:
    if move := guide.next_move:
        return hand_words(move), hand_detail(move, guide.frame)
    if not guide.done:
        return "Rest the cube", _ADRIFT
    return "", "Scramble the cube to go again." if guide.cube.is_solved else "Every move is made."
