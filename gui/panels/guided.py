"""The guided solve: the guide, or what stands in its place, and the recap at the end."""

from PySide6.QtWidgets import QMenu

from gui.commands import ROUND_COMMANDS, Command
from gui.navigation import Page, ShowSolve
from gui.panels.base import Panel, PanelContext
from gui.panels.clock import Clock
from gui.panels.guide import GuideView
from gui.panels.recap import Recap
from gui.theme import WIDE
from gui.widgets.basics import Line, label, link, more_button
from gui.widgets.confetti import Confetti
from gui.widgets.layouts import OneOf, column, holding, row, sized
from smartcube.activities.attempt import Scrambling
from smartcube.activities.base import AskForHint, Guidance
from smartcube.activities.guided import GuidedScene
from smartcube.activities.readiness import OWN_SCRAMBLE_MOVES
from smartcube.activities.round import NewScramble, RoundScene, TakePlusTwo
from smartcube.session.view import View
from smartcube.storage.library.edits import Change
from smartcube.tracking.tracker import Sync

REST = "When it is mixed enough, hold it still for a moment."


class GuidedPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        app = context.app
        self._solve_id = 0
        self.guide = GuideView(context.stage, app.go)
        self.clock = sized(Clock(context, pixels=21), width=100)
        self.review = link("Review", lambda: app.go(ShowSolve(self._solve_id)))
        self.recap = Recap(app, "Go again", lambda: context.send(NewScramble()), self.review)
        self.title, self.advice = Line(size="title"), label(role="muted", wrap=True)
        hint = self.button_for(AskForHint, "Give me a hint", primary=True)
        self._own_way = holding(row(hint, self.button_for(TakePlusTwo), None))
        self._message = holding(column(None, self.title, self.advice, self._own_way, None))
        self._confetti, self._cards = Confetti(context.stage), OneOf()
        self._heading = label(role="heading")
        menu = QMenu(self)
        menu.addActions([app.menus[each] for each in (*ROUND_COMMANDS, Command.MATCH)])
        menu.addAction("Style and grip…", lambda: app.go(Page.SETTINGS))
        more = more_button(menu)
        headings = row(self._heading, self.guide.header, more, None, self.clock, spacing=WIDE)
        holding(headings, self.banner)
        holding(column(self._cards), self)
        for control in (more, self.recap.ways):
            control.setVisible(context.is_live)
        self.review.hide()
        if context.is_live:
            self.guide.studied.connect(lambda: app.live.play(False))
            app.library.changed.connect(self._note_saved)

    def show_view(self, view: View) -> None:
        scene = view.scene
        assert isinstance(scene, GuidedScene)
        self.clock.setVisible(self.context.settings.shows_clock)
        self.clock.show_round(scene, view.last_solve)
        guide = None if is_mixing_own_way(scene) else scene.guide
        is_hint = scene.ready is not None and view.settings.guidance is not Guidance.ON
        sure, letters = view.sync is Sync.SYNCED, view.settings.options.scheme
        self.guide.show_guide(guide, letters, hint=is_hint, sure=sure, about=about_scramble(scene))
        self.guide.header.setVisible(guide is not None)
        self._heading.setVisible(guide is None)
        self._heading.setText("Solve" if scene.ready else "Scramble")
        if guide:
            self._cards.show_only(self.guide)
        elif isinstance(scene.phase, Scrambling) and scene.phase.waits:
            self._heading.setText("Well done")
            self.recap.show_steps(scene.recap)
            if self._cards.current is not self.recap and self.context.is_live:
                self._confetti.throw()
            self._cards.show_only(self.recap)
        else:
            self._say(scene, view)
            self._cards.show_only(self._message)
        if scene.ready:
            self.review.hide()

    def leave(self) -> None:
        self.guide.show_guide(None)

    def _note_saved(self, change: Change) -> None:
        if change.saved_id and self.context.app.live.page is Page.SOLVE:
            self._solve_id = change.saved_id
            self.review.show()

    def _say(self, scene: GuidedScene, view: View) -> None:
        is_own = scene.ready is not None and not scene.is_wanted
        if is_own:
            title, advice = "Solve it your way", "If you get stuck, ask for the next step."
        elif scene.ready:
            title, advice = "Finding the steps…", "They appear as soon as the cube rests."
        elif is_mixing_own_way(scene) or not view.settings.scrambles:
            title, advice = "Mix it up your own way", REST
        else:
            title, advice = "Finding a scramble…", "The first one takes a few seconds."
        self.title.setText(title)
        self.advice.setText(advice)
        self._own_way.setVisible(is_own)


def is_mixing_own_way(scene: RoundScene) -> bool:
    guide = scene.guide
    has_strayed = bool(guide and (guide.lost or len(guide.way_back) >= OWN_SCRAMBLE_MOVES))
    return scene.is_mixing and has_strayed


def about_scramble(scene: RoundScene) -> tuple[str, str]:
    """For `GuideView`, while it leads through a scramble."""
    if scene.ready:
        return "", ""
    return "Scramble", "Follow these moves, or mix it your own way." if scene.is_mixing else ""
