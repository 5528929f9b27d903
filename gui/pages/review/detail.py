"""One solve in full."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QWidget

from gui.library import LiveQuery, WindowLibrary
from gui.widgets.basics import button, label
from gui.widgets.layouts import column, holding, row
from gui.work import run
from smartcube.analysis.result import Analysis, Method
from smartcube.solver.plan import Options
from smartcube.solves.solve import Solve
from smartcube.solves.text import format_date, format_result, format_time, move_facts, why_practice
from smartcube.storage.analyses import choose_method
from smartcube.storage.library import Library, edits, urls

if TYPE_CHECKING:
    from gui.pages.review.steps import Explained, SolveSteps

_SITES = {"Twizzle": urls.twizzle_url, "alg.cubing.net": urls.alg_cubing_url}


class SolveDetail(QWidget):
    replay_requested = Signal(str, int)
    play_requested = Signal(object)
    retry_requested = Signal(str)
    drill_requested = Signal(str)
    told = Signal(str)

    def __init__(self, library: WindowLibrary) -> None:
        super().__init__()
        self._id, self._solve = 0, Solve(0)
        self._library, self._options = library, Options()
        self._written = ""
        self._query = LiveQuery(self, library, self._ask, self._show_explained)
        self.result = label(role="title")
        self.facts = label(role="muted", wrap=True)
        self.caveat = label(role="warning", wrap=True)
        self.comment = QLineEdit(placeholderText="Add a comment")
        self.comment.setAccessibleName("Comment")
        self.comment.editingFinished.connect(self._save_comment)
        self.replay = button("Replay", self._replay)
        self.retry = button("Practise", lambda: self._with_setup(self.retry_requested.emit))
        self.retry.setToolTip("Solve this scramble again")
        self.copy_link = button("Copy  ")
        menu = QMenu(self.copy_link)
        for site in _SITES:
            menu.addAction(f"{site} link", partial(self._copy_link, site))
        menu.addAction("Reconstruction", self._copy_text)
        self.copy_link.setMenu(menu)

        heading = row(self.result, self.facts, grow=self.facts, spacing=14)
        self._body = column()
        actions = row(self.comment, self.replay, self.retry, self.copy_link)
        holding(column(heading, self.caveat, self._body, actions, grow=self._body, spacing=6), self)

    @cached_property
    def steps(self) -> "SolveSteps":
        """Built when it is first seen, so that the page opens without it."""
        from gui.pages.review.steps import SolveSteps

        steps = SolveSteps()
        steps.drill_requested.connect(self.drill_requested)
        steps.method_chosen.connect(self._overrule)
        self._body.addWidget(steps)
        return steps

    def show_solve(self, solve_id: int, solve: Solve, options: Options) -> None:
        if (solve_id, solve, options) == (self._id, self._solve, self._options):
            return
        if solve_id != self._id:
            self._save_comment()
        if not self.comment.isModified():
            self.comment.setText(solve.comment)
            self.comment.setCursorPosition(0)
        self._id, self._solve, self._options = solve_id, solve, options
        self.result.setText(format_result(solve))
        self.caveat.setText(_caveat(solve))
        self.caveat.setVisible(bool(self.caveat.text()))
        can_replay = bool(solve.recording or solve.turns)
        self.replay.setEnabled(can_replay)
        self.replay.setToolTip("" if can_replay else "This solve has no recording, and no turns")
        self.retry.setEnabled(bool(solve.scramble or solve.state))
        self.copy_link.setEnabled(False)
        self._query.refresh()

    def _ask(self) -> Callable[[Library], "Explained"]:
        return partial(self.steps.read, self._id, self._solve, self._options)

    def _show_explained(self, explained: "Explained") -> None:
        solve, analysis = explained.solve, explained.analysis
        self._written = analysis.commented if solve.turns else ""
        self.facts.setText(_facts(solve, analysis))
        self.copy_link.setEnabled(self.retry.isEnabled())
        self.steps.show_explained(explained)

    def _overrule(self, method: Method | None) -> None:
        self._library.edit(choose_method, self._id, method)

    def _save_comment(self) -> None:
        if self.comment.isModified():
            self.comment.setModified(False)
            self._library.edit(edits.comment, self._id, self.comment.text())

    def _replay(self) -> None:
        solve = self._solve
        if solve.turns and not Path(solve.recording).is_file():
            self.play_requested.emit(solve)
        else:
            self.replay_requested.emit(solve.recording, solve.recording_ms)

    def _with_setup(self, then: Callable[[str], object]) -> None:
        solve = self._solve
        run(lambda: urls.setup(solve), self, on_result=then, on_failure=self.told.emit)

    def _copy_text(self) -> None:
        written = self._written

        def copy(setup: str) -> None:
            QApplication.clipboard().setText(f"{setup} // scramble\n\n{written}".strip())
            self.told.emit("Copied the reconstruction.")

        self._with_setup(copy)

    def _copy_link(self, site: str) -> None:
        alg = self._written

        def copy(setup: str) -> None:
            QApplication.clipboard().setText(_SITES[site](setup, alg))
            self.told.emit(f"Copied the {site} link. Paste it into a browser or a message.")

        self._with_setup(copy)


def _facts(solve: Solve, analysis: Analysis) -> str:
    guided = "guided" if solve.guided else ""
    about = [format_date(solve.date), solve.session[:40], solve.cube[:40], guided]
    measures = [] if solve.memo_ms is None else [f"memo {format_time(solve.memo_ms)}"]
    measures += move_facts(analysis.move_count, analysis.moves_per_second)
    if recognition := sum(step.recognition_ms or 0 for step in analysis.steps):
        execution = sum(step.execution_ms or 0 for step in analysis.steps)
        measures += [
            f"recognition {format_time(recognition)}",
            f"execution {format_time(execution)}",
        ]
    return "\n".join(" · ".join(filter(None, line)) for line in (about, measures)).strip()


def _caveat(solve: Solve) -> str:
    sentences = []
    if not solve.counts:
        sentences.append(f"It {why_practice(solve)}. Press “Counts” to change that.")
    elif solve.reason:
        sentences.append(f"You made it count, although {solve.reason.explanation}.")
    if solve.estimated:
        sentences.append("The time is an estimate, as the cube reported a turn late or not at all.")
    if solve.has_gap:
        sentences.append("Some turns were lost, so the reconstruction is incomplete.")
    return " ".join(sentences)
