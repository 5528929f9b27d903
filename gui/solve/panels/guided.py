"""The guided solve: the guide, or what stands in its place, and the recap at the end."""

from PySide6.QtWidgets import QStackedWidget

from gui.layouts import column, holding, row
from gui.settings import Audience
from gui.solve.clock import Clock
from gui.solve.guide_display import GuideDisplay
from gui.solve.guide_panel import GuidePanel
from gui.solve.panels.base import Headline, Panel, PanelContext
from gui.solve.recap import Recap
from gui.theme import button, card, label
from smartcube.activities.attempt import Scrambling
from smartcube.activities.base import AskForHint, Guidance
from smartcube.activities.guided import GuidedScene
from smartcube.activities.readiness import OWN_SCRAMBLE_MOVES
from smartcube.activities.round import NewScramble, RoundScene, TakePlusTwo
from smartcube.session.view import View
from smartcube.tracking.tracker import Sync

REST = "When it is mixed enough, hold it still for a moment."


class GuidedPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.headline, self.clock = Headline(), Clock(context, size=1.9)
        self.guide = GuidePanel()
        self._display = GuideDisplay(context.cube, self.guide)
        self.next = button("Next scramble", lambda: context.send(NewScramble()), primary=True)
        self.course = button("Learn to solve it yourself", context.open_practise)
        self.recap = Recap(
            context.controls.explore if context.controls else None, self.next, self.course
        )
        self.title, self.advice = label(role="title", wrap=True), label(wrap=True)
        self.hint = self.button_for(AskForHint, "Give me a hint", primary=True)
        self._own_way = holding(row(self.hint, self.button_for(TakePlusTwo), None))
        words = column(self.title, self.advice, self._own_way, None)
        self._message = holding(words, card(), 16)
        self._cards = QStackedWidget()
        for each in (self._message, self.guide, self.recap):
            self._cards.addWidget(each)
        holding(column(self._cards), self)
        holding(row(self.headline, self.clock, grow=self.headline), self.banner)
        self.next.setVisible(context.controls is not None)

    def show_view(self, view: View) -> None:
        scene = view.scene
        assert isinstance(scene, GuidedScene)
        shows_clock = self.context.settings.current.shows_clock
        self.clock.setVisible(shows_clock)
        self.clock.show_round(scene, view.last_solve)
        self.headline.say(*scrambling_headline(scene) or _solving_headline(scene, shows_clock))

        is_mixing = scene.is_mixing and has_strayed(scene)
        guide = None if is_mixing else scene.guide
        is_hint = scene.ready is not None and view.settings.guidance is not Guidance.ON
        self._display.show(guide, view.settings.options.scheme, is_hint, view.sync is Sync.SYNCED)
        if guide:
            self._cards.setCurrentWidget(self.guide)
        elif isinstance(scene.phase, Scrambling) and scene.phase.waits:
            self.recap.show_steps(scene.recap)
            is_new = self.context.settings.current.person in (None, Audience.NEWCOMER)
            self.course.setVisible(is_new and self.context.controls is not None)
            self._cards.setCurrentWidget(self.recap)
        else:
            self._say(scene, view, is_mixing)
            self._cards.setCurrentWidget(self._message)

    def leave(self) -> None:
        self._display.show(None)

    def _say(self, scene: GuidedScene, view: View, is_mixing: bool) -> None:
        is_own = scene.ready is not None and not scene.is_wanted
        if is_own:
            title, advice = "Solve it your way", "If you get stuck, ask for the next step."
        elif scene.ready:
            title, advice = "Finding the steps…", "They appear as soon as the cube rests."
        elif is_mixing or not view.settings.scrambles:
            title, advice = "Mix it up your own way", REST
        else:
            title, advice = "Finding a scramble…", "The first one takes a few seconds."
        self.title.setText(title)
        self.advice.setText(advice)
        self._own_way.setVisible(is_own)


def has_strayed(scene: RoundScene) -> bool:
    guide = scene.guide
    return bool(guide and (guide.lost or len(guide.way_back) >= OWN_SCRAMBLE_MOVES))


def scrambling_headline(scene: RoundScene) -> tuple[str, str] | None:
    match scene.phase:
        case Scrambling(waits=True):
            return "Well done", "Mix it up your own way to go again, or ask for the next scramble."
        case Scrambling() if not scene.is_mixing:
            return "Scramble", "Turn the cube as shown."
        case Scrambling() | None:
            own_way = "Turn the cube as shown, or mix" if scene.scramble else "Mix"
            return "Scramble", f"{own_way} it up your own way."
    return None


def _solving_headline(scene: GuidedScene, shows_clock: bool) -> tuple[str, str]:
    if scene.is_wanted:
        return "Solve", "Make one move at a time. A wrong turn can always be taken back."
    if not shows_clock:
        return "Solve", "Each hint shows one step."
    return "Solve", "A solve with no hint is timed like any other."
