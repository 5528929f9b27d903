"""The timer's face: the scramble, what to do, and the time. The Timer page adds the rest."""

from typing import NamedTuple

from PySide6.QtWidgets import QLabel, QWidget

from gui.panels.base import Panel, PanelContext
from gui.panels.clock import LargeClock
from gui.theme import TIGHT
from gui.widgets.basics import Line, Tone, centred, label, set_tone
from gui.widgets.layouts import column, holding, sized
from gui.widgets.scramble_line import TALLEST, ScrambleLine
from smartcube.activities.attempt import Origin, Ready, Solving
from smartcube.activities.readiness import OWN_SCRAMBLE_MOVES
from smartcube.activities.round import RoundScene
from smartcube.session.view import View
from smartcube.solves.solve import Event, Penalty, Reason, Solve
from smartcube.solves.text import format_time, joined, memo_facts, why_dnf


class Said(NamedTuple):
    text: str = ""
    tone: Tone = "muted"


NOTHING, FINDING = Said(), Said("Finding a scramble…")
CLOCK_PIXELS = 172


class TimerFace(QWidget):
    def __init__(self, context: PanelContext, pixels: int = CLOCK_PIXELS) -> None:
        super().__init__()
        self._scene = RoundScene()
        self._stopped: Solve | None = None
        self._last: Solve | None = None
        self._news = NOTHING
        self.scramble, self.clock = ScrambleLine(), LargeClock(context, pixels)
        self.prompt, self.caption = _words(context.is_live), _words(context.is_live)
        self.prompt.setAccessibleName("What to do")
        self.caption.setAccessibleName("About the last solve")
        top = holding(column(self.scramble, self.prompt, None, spacing=TIGHT))
        if context.is_live:
            holding(
                column(sized(top, height=TALLEST + 26), self.clock, self.caption, spacing=TIGHT),
                self,
            )
        else:
            holding(column(top, sized(self.clock, height=90), self.caption, None), self)

    def show_round(self, scene: RoundScene, prompt: Said, stopped: Solve | None = None) -> None:
        """`stopped` has the time of an attempt whose result is still to come."""
        self._scene, self._stopped = scene, stopped
        _say(self.prompt, prompt)
        self._draw()

    def show_last(self, solve: Solve | None, news: Said = NOTHING) -> None:
        """Any `news` stands in place of the solve's own caption."""
        self._last, self._news = solve, news
        self._draw()

    def _draw(self) -> None:
        self.clock.show_round(self._scene, self._stopped or self._last)
        is_between = not (self._stopped or isinstance(self._scene.phase, Ready | Solving))
        if is_between:
            _say(self.caption, self._news if self._news.text else about(self._last))
        else:
            _say(self.caption, NOTHING)


class TimedPanel(Panel):
    pixels = CLOCK_PIXELS

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.face = TimerFace(context, self.pixels)
        holding(column(self.face), self)

    def show_view(self, view: View) -> None:
        scene = view.scene
        assert isinstance(scene, RoundScene)
        if scene.guide and scene.guide.upcoming and not _is_own_scramble(scene):
            self.face.scramble.show_route(scene.guide)
        else:
            self.face.scramble.show_text(scene.scramble)
        self.face.show_round(scene, _prompt(scene, view))
        if not self.context.is_live:  # Live, the page shows the library's, with any later penalty.
            self.face.show_last(view.last_solve)


def about(solve: Solve | None) -> Said:
    """What the result alone does not tell: a DNF's time and cause, the memo, why it is practice."""
    if solve is None:
        return NOTHING
    is_dnf = solve.penalty is Penalty.DNF
    facts = [format_time(solve.ms)] if is_dnf and solve.ms > 0 else []
    if solve.memo_ms is not None and solve.turns:
        facts += memo_facts(solve)
    elif solve.event is Event.BLINDFOLD and solve.turns:
        facts.append("the memo was not timed")
    if is_dnf:
        facts.append(why_dnf(solve) or " ".join(solve.comment[:60].split()))
    if not solve.counts:
        facts.append(f"practice: {(solve.reason or Reason.CHOSEN).explanation}")
    text = joined(*facts)
    return Said(text[:1].upper() + text[1:], "muted" if solve.counts else "warning")


def scrambling_prompt(scene: RoundScene) -> Said:
    if (guide := scene.guide) is None:
        return FINDING
    if not guide.upcoming:
        return Said("Hold the cube still for the way to this scramble, or solve it.", "warning")
    if guide.way_back:
        return Said(f"Make the marked moves first, with {guide.frame}.", "warning")
    if not guide.plan.start.is_solved:
        return Said(f"These moves scramble it from here, with {guide.frame}.")
    return Said(f"Scramble with {guide.frame}.")


def _prompt(scene: RoundScene, view: View) -> Said:
    match scene.phase:
        case Solving(is_one_short=True):
            return Said("One turn short.", "warning")
        case Ready() | Solving() if scene.ready and scene.ready.origin is Origin.HAND:
            return Said("Scrambled by hand, so this is practice.", "warning")
        case Ready(inspected_ms=None):
            return Said("Ready. Your first turn starts the clock.", "good")
        case Ready():
            return Said("Inspect. Your first turn starts the clock.")
        case Solving():
            return NOTHING
    if _is_own_scramble(scene) or (scene.guide is None and not view.settings.scrambles):
        return Said("Scramble by hand, and then hold the cube still for a moment.")
    return scrambling_prompt(scene)


def _is_own_scramble(scene: RoundScene) -> bool:
    return bool(scene.guide and scene.is_mixing and len(scene.guide.way_back) >= OWN_SCRAMBLE_MOVES)


def _words(is_live: bool) -> QLabel:
    """A replay's column is too narrow for one line."""
    return centred(Line() if is_live else label(wrap=True))


def _say(words: QLabel, said: Said) -> None:
    words.setText(said.text)
    set_tone(words, said.tone)
