"""The buttons under the clock: those of the solve under way, or else those of the last one."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.app import App
from gui.commands import Command, bind
from gui.navigation import ShowSolve
from gui.panels.actions import key_name
from gui.panels.cause import CauseChoice
from gui.widgets.basics import button, link
from gui.widgets.layouts import holding, row, shared
from smartcube.activities.attempt import Origin, Ready, Solving
from smartcube.activities.base import Action, GiveUp
from smartcube.activities.blindfold import BlindfoldScene, StartOrStop
from smartcube.activities.round import RestartInspection, RoundScene, SolveFromHere, TakePlusTwo
from smartcube.solves.solve import Penalty, Solve
from smartcube.storage.library import SolvesSummary, edits
from smartcube.storage.library.edits import Change


class LastSolve(QWidget):
    """Its keys work only while it is on screen, which leaves `+` to a solve under way."""

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, self._library = app, app.library
        self.solve: Solve | None = None
        self._ids: list[int] = []
        """What the buttons change: the last solve, once it is saved."""
        self.plus_two = button("+2", lambda: self._penalise(Penalty.PLUS_TWO))
        self.dnf = button("DNF", lambda: self._penalise(Penalty.DNF))
        self.review = button("Review", self._review)
        self.count = link("Make it count", self.toggle_counts)
        self.cause = CauseChoice(app.library)
        """The page lays it out."""
        for command, pressed in (Command.PLUS_TWO, self.plus_two), (Command.DNF, self.dnf):
            bind(self, command, pressed.click)
            pressed.setToolTip(f"{command.value.text} ({command.key_name})")
            pressed.setCheckable(True)
        bind(self, Command.DELETE, self.delete)
        left, right = QWidget(), holding(row(self.count, None))
        for side in left, right:  # The link must not push the buttons off the middle.
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        holding(shared(row(left, self.plus_two, self.dnf, self.review, right), 1, 0, 0, 0, 1), self)
        app.library.changed.connect(self._notice)

    def show_summary(self, summary: SolvesSummary | None) -> None:
        """No button changes an earlier solve while a later one waits to be saved."""
        if unsaved := self._library.unsaved:
            self._show(unsaved[-1], [])
        elif summary and summary.latest:
            self._show(summary.latest[-1][1], [summary.latest[-1][0]])
        else:
            self._show(None, [])

    def show_ended(self, solve: Solve) -> None:
        """Until the library has it, which may be so already."""
        if not is_same(solve, self.solve):
            self._show(solve, [])

    def delete(self) -> None:
        self._library.edit(edits.delete, self._ids)

    def toggle_counts(self) -> None:
        self._library.edit(edits.toggle_counts, self._ids)

    def _show(self, solve: Solve | None, ids: list[int]) -> None:
        self.solve, self._ids = solve, ids
        self.setEnabled(not self._library.unsaved)
        self.plus_two.setChecked(bool(solve and solve.penalty is Penalty.PLUS_TWO))
        self.dnf.setChecked(bool(solve and solve.penalty is Penalty.DNF))
        self.count.setVisible(bool(solve and not solve.counts))
        self.cause.show_solve(solve, ids)

    def _notice(self, change: Change) -> None:
        """A key may come before the summary that has the new solve."""
        if change.saved_id is not None:
            self._show(self.solve, [change.saved_id])

    def _penalise(self, penalty: Penalty) -> None:
        self._library.edit(edits.toggle_penalty, self._ids, penalty)

    def _review(self) -> None:
        for solve_id in self._ids:
            self._app.go(ShowSolve(solve_id))


class UnderWay(QWidget):
    """What a smart cube's round offers once the cube is scrambled."""

    def __init__(self, app: App) -> None:
        super().__init__()
        kinds = StartOrStop, TakePlusTwo, RestartInspection, SolveFromHere, GiveUp
        self.buttons = {
            kind: button("", partial(app.live.send, kind()), kind in (StartOrStop, TakePlusTwo))
            for kind in kinds
        }
        holding(row(None, *self.buttons.values(), None), self)

    def show_scene(self, scene: RoundScene | None) -> None:
        texts = _texts(scene) if scene and scene.ready else {}
        for kind, each in self.buttons.items():
            each.setVisible(kind in texts)
            each.setText(texts.get(kind, ""))
            each.setToolTip(key_name(kind))


def is_same(one: Solve | None, other: Solve | None) -> bool:
    """Whatever saving it, or a penalty, has changed."""
    return bool(one and other and (one.state, one.ms) == (other.state, other.ms))


def _texts(scene: RoundScene) -> dict[type[Action], str]:
    if isinstance(scene, BlindfoldScene):
        is_running = scene.memo_began_ms is not None or isinstance(scene.phase, Solving)
        text = f"{'Stop' if is_running else 'Start the memo'} ({key_name(StartOrStop)})"
        return {StartOrStop: text} if scene.stopped_ms is None else {}
    if isinstance(scene.phase, Ready) and scene.phase.origin is Origin.HAND:
        return {SolveFromHere: "Solve from here, and count it"}
    return {
        kind: kind.label if kind is TakePlusTwo else f"{kind.label} ({key_name(kind)})"
        for kind in scene.actions
    }
