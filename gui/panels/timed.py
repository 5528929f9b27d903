"""The timer: the scramble in large type, the clock, and the session's results."""

from PySide6.QtCore import Qt

from gui.pages.timer.results import Results
from gui.pages.timer.splits import Splits
from gui.panels.actions import key_name
from gui.panels.base import Panel, PanelContext
from gui.panels.clock import Clock
from gui.widgets.basics import Role, card, label, set_role
from gui.widgets.layouts import column, holding, row
from gui.widgets.scramble_line import ScrambleLine
from smartcube.activities.attempt import Origin, Ready, Solving
from smartcube.activities.base import GiveUp
from smartcube.activities.readiness import OWN_SCRAMBLE_MOVES
from smartcube.activities.round import TakePlusTwo
from smartcube.activities.timed import TimedScene
from smartcube.session.view import View
from smartcube.solves.solve import Solve
from smartcube.solves.text import format_result


class TimedPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.scramble, self.clock = ScrambleLine(), Clock(context, size=6)
        self.prompt = label(wrap=True)
        self.prompt.setAccessibleName("What to do")
        self.plus_two = self.button_for(TakePlusTwo, primary=True)
        self.give_up = self.button_for(GiveUp, f"{GiveUp.label} ({key_name(GiveUp)})")
        self.clock.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        words = column(None, self.prompt, row(self.plus_two, self.give_up, None), None, spacing=4)
        self.splits = Splits(can_drill=context.controls is not None)
        self.splits.drill_requested.connect(self._drill)
        timer = row(words, self.clock, grow=words)
        holding(column(self.scramble, timer, self.splits, spacing=0), self.banner)
        self.last = label(wrap=True)
        self.results = Results(context.library) if context.library else None
        holding(column(self.results or holding(column(self.last, None), card(), 16)), self)

    def show_view(self, view: View) -> None:
        scene = view.scene
        assert isinstance(scene, TimedScene)
        self.clock.show_round(scene, view.last_solve)
        guide = scene.guide
        is_own = bool(guide and scene.is_mixing and len(guide.way_back) >= OWN_SCRAMBLE_MOVES)
        if guide and guide.upcoming and not is_own:
            self.scramble.show_route(guide)
        else:
            self.scramble.show_text(scene.scramble)
        text, role = _prompt(scene, view, is_own)
        self.prompt.setText(text)
        set_role(self.prompt, role)
        ended = None if isinstance(scene.phase, Solving) else view.last_solve
        self.splits.show_solve(ended, view.settings.options)
        self.last.setText(_described(view.last_solve))

    def _drill(self, case: str) -> None:
        from smartcube.activities.drills import StartDrills

        self.context.send(StartDrills((case,), self.context.settings.current.showing))


def _prompt(scene: TimedScene, view: View, is_own: bool) -> tuple[str, Role]:
    guide = scene.guide
    match scene.phase:
        case Solving(is_one_short=True):
            return "One turn short.", "warning"
        case Ready() | Solving() if scene.ready and scene.ready.origin is Origin.HAND:
            counting = " To make it count, choose Solve from here first."
            advice = counting if isinstance(scene.phase, Ready) else ""
            return f"Scrambled by hand, so this is practice.{advice}", "warning"
        case Ready():
            return "Ready. The clock starts with your first turn.", "good"
        case Solving():
            return "", "muted"
    if is_own or (guide is None and not view.settings.scrambles):
        return "Scramble by hand, and then hold the cube still for a moment.", "muted"
    if guide is None:
        return "Finding a scramble…", "muted"
    if not guide.upcoming:
        return "Hold the cube still for the way to this scramble, or solve it first.", "warning"
    if guide.way_back:
        return f"Make the marked moves first, with {guide.frame}.", "warning"
    if not guide.plan.start.is_solved:
        return f"These moves lead to the scramble from here, with {guide.frame}.", "muted"
    return f"Scramble with {guide.frame}.", "muted"


def _described(solve: Solve | None) -> str:
    if solve is None:
        return "No solve has ended yet."
    practice = f"\nIt was practice: {solve.reason.explanation}." if solve.reason else ""
    return f"Last solve: {format_result(solve)}.{practice}"
