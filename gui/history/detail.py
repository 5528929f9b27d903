"""One solve in full."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QWidget,
)

from gui.history.steps import StepChart
from gui.layouts import column, row, shared
from gui.theme import button, label
from gui.work import run
from smartcube.errors import SmartcubeError
from smartcube.solves.solve import Solve
from smartcube.solves.text import counted, format_date, why_practice
from smartcube.storage.library import format_result, format_time, links

_SITES = {"Twizzle": links.twizzle_link, "alg.cubing.net": links.alg_cubing_link}


class SolveDetail(QWidget):
    replay_requested = Signal(str, int)
    play_requested = Signal(object)
    practise_requested = Signal(str)
    commented = Signal(int, str)
    told = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._id, self._solve = 0, Solve(0)
        self.result = label(role="title")
        self.facts = label(role="muted", wrap=True)
        self.caveat = label(role="warning", wrap=True)
        self.moves = QPlainTextEdit(readOnly=True)
        self.moves.setAccessibleName("Scramble and reconstruction")
        self.steps = StepChart()
        self.comment = QLineEdit(placeholderText="Add a comment")
        self.comment.setAccessibleName("Comment")
        self.comment.editingFinished.connect(self._save_comment)
        self.replay = button("Replay", self._replay)
        self.practise = button("Practise", lambda: self._with_setup(self.practise_requested.emit))
        self.practise.setToolTip("Solve this scramble again")
        self.copy_link = button("Copy link  ")
        menu = QMenu(self.copy_link)
        for site in _SITES:
            menu.addAction(site, partial(self._copy_link, site))
        self.copy_link.setMenu(menu)

        heading = row(self.result, self.facts, grow=self.facts, spacing=14)
        body = shared(row(self.moves, self.steps), 1, 1)
        actions = row(self.comment, self.replay, self.practise, self.copy_link)
        layout = column(heading, self.caveat, body, actions, grow=body)
        layout.setContentsMargins(0, 6, 0, 0)
        self.setLayout(layout)

    def show_solve(self, solve_id: int, solve: Solve) -> None:
        if (solve_id, solve) == (self._id, self._solve):
            return
        if solve_id != self._id:
            self._save_comment()
        if not self.comment.isModified():
            self.comment.setText(solve.comment)
            self.comment.setCursorPosition(0)
        self._id, self._solve = solve_id, solve
        self.result.setText(format_result(solve))
        self.facts.setText(_facts(solve))
        self.caveat.setText(_caveat(solve))
        self.caveat.setVisible(bool(self.caveat.text()))
        self.moves.setPlainText(_moves(solve))
        self.steps.show_steps(solve.steps)
        can_replay = bool(solve.recording or solve.turns)
        self.replay.setEnabled(can_replay)
        self.replay.setToolTip("" if can_replay else "This solve has no recording, and no turns")
        for each in self.practise, self.copy_link:
            each.setEnabled(bool(solve.scramble or solve.state))

    def _save_comment(self) -> None:
        if self.comment.isModified():
            self.comment.setModified(False)
            self.commented.emit(self._id, self.comment.text())

    def _replay(self) -> None:
        solve = self._solve
        if solve.turns and not Path(solve.recording).is_file():
            self.play_requested.emit(solve)
        else:
            self.replay_requested.emit(solve.recording, solve.recording_ms)

    def _with_setup(self, then: Callable[[str], object]) -> None:
        solve = self._solve
        run(lambda: links.setup(solve), self, on_result=then, on_error=self._fail)

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, SmartcubeError):
            raise error
        self.told.emit(str(error))

    def _copy_link(self, site: str) -> None:
        alg = links.reconstruction(self._solve)

        def copy(setup: str) -> None:
            QApplication.clipboard().setText(_SITES[site](setup, alg))
            self.told.emit(f"Copied the {site} link. Paste it into a browser or a message.")

        self._with_setup(copy)


def _facts(solve: Solve) -> str:
    guided = "guided" if solve.guided else ""
    about = [format_date(solve.date), solve.session[:40], solve.cube[:40], guided]
    measures = [] if solve.memo_ms is None else [f"memo {format_time(solve.memo_ms)}"]
    if speed := solve.turns_per_second:
        measures += [counted(len(solve.turns), "turn"), f"{speed:.2f} per second"]
    if thinking := sum(step.thinking_ms for step in solve.steps):
        turning = sum(step.turning_ms for step in solve.steps)
        measures += [f"thinking {format_time(thinking)}", f"turning {format_time(turning)}"]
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


def _moves(solve: Solve) -> str:
    lines = links.reconstruction(solve).splitlines()
    if solve.steps:
        lines = [f"{number}.  {line}" for number, line in enumerate(lines, 1)]
    solution = "\n".join(["Solution", *lines]) if solve.turns else "No turns were recorded."
    return f"Scramble\n{solve.scramble or 'Not recorded.'}\n\n{solution}"
