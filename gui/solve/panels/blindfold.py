"""Blindfold attempts: the scramble and the clock, and afterwards what went wrong."""

from msgspec.structs import replace
from PySide6.QtCore import Qt

from gui import sound
from gui.commands import Command, bind
from gui.layouts import column, holding, row
from gui.practise.parts import SCRAMBLES, BlindfoldFigures, scrolling
from gui.solve.choices import Chooser
from gui.solve.clock import Clock
from gui.solve.panels.base import Desk, Panel
from gui.solve.scramble_line import ScrambleLine
from gui.theme import Role, button, card, label, set_role
from smartcube.activities.blindfold import BlindfoldScene, GoBlind, StartOrStop
from smartcube.activities.drills import Practise
from smartcube.activities.stages import Origin, Solving
from smartcube.session.view import View
from smartcube.solves.solve import Penalty, Solve
from smartcube.solves.text import format_result, format_time

_KEY = Command.START_OR_STOP.value.keys[0]


class BlindfoldPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._scene = BlindfoldScene()
        self.scramble, self.clock = ScrambleLine(), Clock(desk, size=4.5)
        self.clock.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.prompt = label(wrap=True)
        self.prompt.setAccessibleName("What to do")
        self.key = button("", lambda: desk.send(StartOrStop()), primary=True)
        words = column(None, self.prompt, row(self.key, None), None, spacing=4)
        holding(column(self.scramble, row(words, self.clock, grow=words), spacing=0), self.banner)

        self.kind = Chooser("What is scrambled", SCRAMBLES, lambda it: desk.send(GoBlind(it)))
        self.figures = BlindfoldFigures()
        self.result, self.times = label(role="title"), label(wrap=True)
        self.practice, self.mistake = label(role="warning", wrap=True), label(wrap=True)
        self.memo = label(role="mono", wrap=True)
        self.memo.setAccessibleName("Memo")
        self.drill = button("", self._drill, primary=True)
        self._told = self.times, self.practice, self.mistake, self.memo
        last = column(row(self.result, None, self.drill), *self._told, None)
        self._last = scrolling(last)
        heading = row(label("Blindfold", "heading"), None, self.kind)
        inside = column(heading, self.figures, self._last, grow=self._last)
        holding(column(holding(inside, card(), 14)), self)
        self.kind.setEnabled(desk.controls is not None)
        self.figures.setVisible(desk.controls is not None)
        if desk.controls:
            bind(self, Command.START_OR_STOP, lambda: desk.send(StartOrStop()))
        desk.follow_progress(self._show_figures)
        self._show_figures()

    def show_view(self, view: View) -> None:
        scene = view.scene
        assert isinstance(scene, BlindfoldScene)
        before, self._scene = self._scene, scene
        is_live = self.desk.controls is not None
        has_ended = before.ready and scene.result is not before.result
        if has_ended and is_live and self.desk.preferences.choices.sounds:
            sound.beep()  # They cannot see that it has.
        is_running = scene.memo_began_ms is not None or isinstance(scene.stage, Solving)
        self._show_clock(scene)
        if scene.guide and scene.guide.upcoming:
            self.scramble.show_route(scene.guide)
        else:
            self.scramble.show_text("" if scene.ready else scene.scramble)
        text, role = _prompt(scene)
        self.prompt.setText(text)
        set_role(self.prompt, role)
        self.key.setText(f"Stop ({_KEY})" if is_running else f"Start the memo ({_KEY})")
        self.key.setVisible(is_live and scene.ready is not None and scene.stopped_ms is None)
        self.kind.show_value(scene.scrambled)
        self._show_result(None if is_running else scene.result)

    def _show_clock(self, scene: BlindfoldScene) -> None:
        began, stopped = scene.memo_began_ms, scene.stopped_ms
        if began is None:
            self.clock.show_round(scene, scene.result)
        elif stopped is None:
            self.clock.show_round(replace(scene, stage=Solving(began)), None)
        else:
            self.clock.show_round(replace(scene, stage=None), Solve(round(stopped - began)))

    def _show_result(self, solve: Solve | None) -> None:
        debrief = self._scene.debrief if solve else None
        self.result.setText(format_result(solve) if solve else "")
        self.times.setText(_times(solve) if solve else "")
        reason = solve.reason if solve else None
        self.practice.setText(f"This is practice: {reason.explanation}." if reason else "")
        is_failed = solve is not None and solve.penalty is Penalty.DNF
        waiting = "Looking for the first mistake…" if is_failed else ""
        self.mistake.setText(debrief.mistake if debrief else waiting)
        self.memo.clear()
        if debrief:
            memo = debrief.memo.replace(". ", ".\n")
            made = f"\n\nYou made\n{debrief.made}" if debrief.made else ""
            self.memo.setText(f"The memo should have been\n{memo}{made}")
            self.drill.setText(f"Drill {debrief.letters}")
        self.drill.setVisible(bool(debrief and debrief.case and self.desk.controls))
        for words in self._told:
            words.setVisible(bool(words.text()))

    def _show_figures(self) -> None:
        if progress := self.desk.progress:
            self.figures.show_statistics(progress.blindfold.statistics)

    def _drill(self) -> None:
        if debrief := self._scene.debrief:
            self.desk.send(Practise((debrief.case,), self.desk.preferences.choices.showing))


def _times(solve: Solve) -> str:
    if solve.memo_ms is None:
        return f"The memo was not timed. Press {_KEY} before you look at the cube."
    return f"Memo {format_time(solve.memo_ms)}, execution {format_time(solve.ms - solve.memo_ms)}"


def _prompt(scene: BlindfoldScene) -> tuple[str, Role]:
    if scene.stopped_ms is not None:
        return "Keep the cube still for a moment.", "muted"
    if isinstance(scene.stage, Solving):
        return "Execution. A solved cube stops the clock.", "muted"
    if scene.memo_began_ms is not None:
        return "Memo. Your first turn ends it.", "muted"
    if scene.ready and scene.ready.origin is Origin.HAND:
        return "Scrambled by hand, so this is practice.", "warning"
    if scene.ready:
        return "Scrambled. Start the memo before you look at the cube.", "good"
    if (guide := scene.guide) is None:
        return "Finding a scramble…", "muted"
    if not guide.upcoming:
        return "Hold the cube still for the way to the next scramble.", "muted"
    if guide.way_back:
        return f"Make the marked moves first, with {guide.frame}.", "warning"
    if not guide.plan.start.is_solved:
        return (
            f"No need to solve it: these moves scramble it from here, with {guide.frame}.",
            "muted",
        )
    return f"Scramble with {guide.frame}.", "muted"
