"""Blindfold attempts: the scramble and the clock, and afterwards what went wrong."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy

from gui import sound
from gui.pages.review.mistake import show_mistake
from gui.pages.timer.last_solve import LastSolve
from gui.pages.timer.splits import Splits
from gui.panels.base import Panel, PanelContext
from gui.panels.clock import Clock
from gui.panels.hints_chart import SCRAMBLES, BlindfoldFigures, scrolling
from gui.widgets.basics import Role, button, card, label, set_role
from gui.widgets.forms import Chooser
from gui.widgets.layouts import column, holding, row, shared
from gui.widgets.scramble_line import ScrambleLine
from gui.widgets.stage import Stage
from smartcube.activities.attempt import Origin, Solving
from smartcube.activities.blindfold import BlindfoldScene, GoBlind, StartOrStop
from smartcube.activities.drills import StartDrills
from smartcube.analysis.result import Analysis
from smartcube.session.view import View
from smartcube.solves.solve import Penalty, Solve
from smartcube.solves.text import format_result, format_time

_KEY = StartOrStop.key


class BlindfoldPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self._scene = BlindfoldScene()
        self.scramble, self.clock = ScrambleLine(), Clock(context, size=4.5)
        self.clock.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.prompt = label(wrap=True)
        self.prompt.setAccessibleName("What to do")
        self.key = button("", lambda: context.send(StartOrStop()), primary=True)
        words = column(None, self.prompt, row(self.key, None), None, spacing=4)
        self.splits = Splits(can_drill=context.controls is not None, tells_mistake=False)
        self.splits.analysed.connect(self._show_moment)
        self.splits.drill_requested.connect(self._drill_case)
        timer = row(words, self.clock, grow=words)
        holding(column(self.scramble, timer, self.splits, spacing=0), self.banner)

        self.kind = Chooser("What is scrambled", SCRAMBLES, lambda it: context.send(GoBlind(it)))
        self.figures = BlindfoldFigures()
        self.result, self.times = label(role="title"), label(wrap=True)
        self.practice, self.mistake = label(role="warning", wrap=True), label(wrap=True)
        self.memo = label(role="mono", wrap=True)
        self.memo.setAccessibleName("Memo")
        self.drill = button("", self._drill, primary=True)
        self._told = self.times, self.practice, self.mistake, self.memo
        self.moment = Stage()
        self.moment.setAccessibleName("The cube at the mistake")
        self.moment.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.memo.setAlignment(Qt.AlignmentFlag.AlignTop)
        caption = label("At the mistake", "muted")
        caption.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._then = holding(column(caption, self.moment, grow=self.moment, spacing=0))
        self._has_mistake = False
        evidence = shared(row(self.memo, self._then), 6, 5)
        outcome = row(self.result, self.times, self.drill, grow=self.times, spacing=12)
        last = shared(column(outcome, self.practice, self.mistake, evidence, None), 0, 0, 0, 100)
        self._last = scrolling(last)
        self.changes = LastSolve(context.library) if context.library else None
        heading = row(label("Blindfold", "heading"), None, self.kind)
        inside = column(heading, self.figures, self._last, grow=self._last)
        if self.changes:
            inside.addWidget(self.changes)
        holding(column(holding(inside, card(), 14)), self)
        self.kind.setEnabled(context.controls is not None)
        self.figures.setVisible(context.controls is not None)
        self.watch_progress(self._show_figures)
        self._show_figures()

    def show_view(self, view: View) -> None:
        scene = view.scene
        assert isinstance(scene, BlindfoldScene)
        before, self._scene = self._scene, scene
        is_live = self.context.controls is not None
        has_ended = before.ready and scene.result is not before.result
        if has_ended and is_live and self.context.settings.current.sounds:
            sound.beep()  # They cannot see that it has.
        is_running = _is_running(scene)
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
        self._show_result()
        self.splits.show_solve(None if is_running else scene.result, view.settings.options)
        if self.changes:  # Nor may a blind hand that misses the space bar delete an attempt.
            self.changes.setVisible(not is_running)

    def _show_clock(self, scene: BlindfoldScene) -> None:
        began, stopped = scene.memo_began_ms, scene.stopped_ms
        if began is None:
            self.clock.show_round(scene, scene.result)
        elif stopped is None:
            self.clock.show_round(replace(scene, phase=Solving(began)), None)
        else:
            self.clock.show_round(replace(scene, phase=None), Solve(round(stopped - began)))

    def _show_result(self) -> None:
        """Live, it is the library's last attempt, since that is what the buttons change."""
        scene, library = self._scene, self.context.library
        solve = made = None if _is_running(scene) else scene.result
        is_saved = library and not library.unsaved
        if self.changes and is_saved and not _is_running(scene):
            solve = self.changes.solve
        is_as_made = bool(made and solve and (made.state, made.ms) == (solve.state, solve.ms))
        debrief = scene.debrief if is_as_made else None
        self._then.setVisible(is_as_made and self._has_mistake)
        self.result.setText(format_result(solve) if solve else "")
        self.times.setText(_times(solve) if solve else "")
        reason = solve.reason if solve and not solve.counts else None
        self.practice.setText(f"This is practice: {reason.explanation}." if reason else "")
        is_failed = is_as_made and made is not None and made.penalty is Penalty.DNF
        waiting = "Looking for the first mistake…" if is_failed else ""
        self.mistake.setText(debrief.mistake if debrief else waiting)
        self.memo.clear()
        if debrief:
            memo = debrief.memo.replace(". ", ".\n")
            letters = f"\nYou made\n{debrief.made}" if debrief.made else ""
            self.memo.setText(f"The memo should have been\n{memo}{letters}")
            self.drill.setText(f"Drill {debrief.letters}")
        self.drill.setVisible(bool(debrief and debrief.case and self.context.controls))
        for words in self._told:
            words.setVisible(bool(words.text()))

    def _show_moment(self, analysis: Analysis | None) -> None:
        self._has_mistake = bool(analysis and analysis.mistake)
        if analysis:
            show_mistake(self.moment, analysis)
        self._show_result()

    def _show_figures(self) -> None:
        summary = self.progress.blindfold if self.progress else None
        if summary:
            self.figures.show_statistics(summary.statistics)
        if self.changes:
            self.changes.show_summary(summary)
        self._show_result()

    def _drill(self) -> None:
        if debrief := self._scene.debrief:
            self._drill_case(debrief.case)

    def _drill_case(self, case: str) -> None:
        self.context.send(StartDrills((case,), self.context.settings.current.showing))


def _is_running(scene: BlindfoldScene) -> bool:
    return scene.memo_began_ms is not None or isinstance(scene.phase, Solving)


def _times(solve: Solve) -> str:
    if solve.memo_ms is None:
        return f"The memo was not timed. Press {_KEY} before you look at the cube."
    return f"Memo {format_time(solve.memo_ms)}, execution {format_time(solve.ms - solve.memo_ms)}"


def _prompt(scene: BlindfoldScene) -> tuple[str, Role]:
    if scene.stopped_ms is not None:
        return "Keep the cube still for a moment.", "muted"
    if isinstance(scene.phase, Solving):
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
