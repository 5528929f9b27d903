"""A lesson, one card at a time: something to see, or an exercise."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gui.commands import Command, bind
from gui.cube.mouse import Viewpoint
from gui.navigation import Page
from gui.panels.base import Panel, PanelContext
from gui.panels.instruction import InstructionView
from gui.panels.turn_pad import TurnPad
from gui.panels.why import PartPictures
from gui.theme import WIDE
from gui.widgets.basics import Line, button, label, link
from gui.widgets.confetti import Confetti
from gui.widgets.dashes import Dashes
from gui.widgets.layouts import column, holding, keeping_room, row, sized
from gui.widgets.player import Player
from smartcube.activities.base import AskForHint
from smartcube.activities.lesson import Choose, LessonScene, Opened, Study
from smartcube.activities.position import CarryOn, StartAgain
from smartcube.cube.frame import HOME
from smartcube.cube.geometry import sticker_name
from smartcube.cube.pieces import CORNERS
from smartcube.session.view import View
from smartcube.solver.explain import parts_of
from smartcube.training.attempt import ExerciseAttempt
from smartcube.training.course import Bookmark, bookmarks, lesson_named, lessons
from smartcube.training.examples import Example
from smartcube.training.questions import Question, WhereItBelongs
from smartcube.training.work import Instruction

_MS_PER_MOVE = 1100
_WITH_HELP = "Done, with help. To pass it, do one more on your own."


class LessonPanel(Panel):
    has_own_keys = True

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self._scene = LessonScene()
        self._pointed: int | None = None
        """Which corner sticker the arrow keys have reached, in a question."""
        self._do_next: Callable[[], object] = self._go_on
        self.title = label(role="heading") if context.is_live else Line(size="heading")
        self.dashes, self.pad = Dashes(), keeping_room(TurnPad(context.app.live))
        self.player, self._confetti = Player(context.stage), Confetti(context.stage)
        self.overlap = sized(PartPictures(), height=150)
        self.back = button("Back", self._go_back, icon="arrow-left")
        self.next = sized(button("Next", lambda: self._do_next(), True, "arrow-right"), width=190)
        self.hint = self.link_for(AskForHint, "Hint", "lightbulb")
        self.skip, self.again = link("Skip", self._go_on), link("", self._repeat)
        self.told = InstructionView(context.stage, self._more(), self._buttons(), self._choose)
        holding(column(self.told), self)
        holding(column(self.pad), self.footer)
        if not context.is_live:
            holding(column(self.title), self.banner)
            return
        holding(row(self.title, self.dashes, None, spacing=WIDE), self.banner)
        self.player.reached.connect(self._draw)
        context.stage.sticker_clicked.connect(lambda place: self._choose(sticker_name(place)))
        bind(self, Command.PREVIOUS_MOVE, lambda: self._press(-1))
        bind(self, Command.NEXT_MOVE, lambda: self._press(1))
        bind(self, Command.PLAY, lambda: self._press(0))

    def show_view(self, view: View) -> None:
        scene, before = view.scene, self._scene
        assert isinstance(scene, LessonScene)
        self._scene, attempt = scene, scene.attempt
        if scene.opened != before.opened:
            self.context.stage.mark()  # The cube takes back the room that it gave to mirrors.
        if scene.example != before.example:
            self._open(scene.example)
        if not (attempt and before.attempt and attempt.exercise == before.attempt.exercise):
            self._pointed = None
        is_turning = bool(attempt and not attempt.done and not isinstance(attempt.work, Question))
        self.context.stage.turnable &= is_turning
        self.pad.setVisible(is_turning)
        self._draw()
        if self.context.is_live and scene.opened:
            self._keep_place(scene.opened)
            if attempt and attempt.is_passed and before.attempt and not before.attempt.done:
                self._cheer(scene.opened)

    def undo(self) -> None:
        self.pad.undo.click()

    def leave(self) -> None:
        self._scene = LessonScene()
        self.player.unload()

    def _more(self) -> QWidget:
        carry_on = self.link_for(CarryOn, icon="arrow-right")
        return holding(column(self.overlap, carry_on))

    def _buttons(self) -> QWidget:
        start_again = self.link_for(StartAgain, icon="arrow-counter-clockwise")
        links = holding(row(self.hint, start_again, self.again, None, spacing=WIDE))
        ways = row(self.back, self.next, None, self.skip)
        made = holding(column(sized(links, height=40), ways))
        if not self.context.is_live:
            made.hide()  # Showing it, with no parent yet, would open a window.
        return made

    def _open(self, example: Example | None) -> None:
        self.player.unload()
        if example:
            cube, frame = example.position
            self.player.load(cube, example.moves, frame, ms_per_move=_MS_PER_MOVE)

    def _draw(self) -> None:
        opened, example, attempt = self._scene.opened, self._scene.example, self._scene.attempt
        self.told.setVisible(opened is not None)
        if opened is None:
            return
        lesson, cards = lesson_named(opened.lesson), _cards_with(opened)
        self.title.setText(f"Review: {lesson.title}" if opened.review else lesson.title)
        at = cards.index(opened.bookmark) if opened.bookmark in cards else 0
        self.dashes.show_progress(at + (not attempt or attempt.done), len(cards))
        self.back.setEnabled(at > 0)
        self.pad.show_work(attempt.work if attempt else None, lesson.has_slices)
        parts = parts_of(example.alg) if example and example.card.has_overlap else {}
        self.overlap.show_parts(parts, HOME, Viewpoint())
        if attempt:
            self._draw_attempt(attempt)
        else:
            self.told.show_instruction(
                example.instruction(self.player.made) if example else Instruction()
            )
        self._offer(opened, at + 1 == len(cards))

    def _draw_attempt(self, attempt: ExerciseAttempt) -> None:
        told = attempt.instruction
        if attempt.done:
            told = told._replace(task="Well done!" if attempt.is_passed else _WITH_HELP)
        elif self._pointed is not None:
            told = told._replace(marks=told.marks._replace(ringed=frozenset([self._pointed_at])))
        self.told.show_instruction(told, attempt.work.verdict)
        self.hint.setEnabled(attempt.work.has_more_hints)

    def _offer(self, opened: Opened, is_last: bool) -> None:
        """The filled button is for whatever comes next."""
        attempt, player = self._scene.attempt, self.player
        onwards = "Next" if not is_last else "Next lesson" if _after(opened) else "Finish"
        self._do_next = self._go_on
        if attempt and attempt.done and not attempt.is_passed:
            onwards, self._do_next = "Try another", self._repeat
        elif player.moves and not player.begun and not player.is_playing:
            onwards, self._do_next = "Show me", self._play
        self.next.setText(onwards)
        self.next.setVisible(not attempt or attempt.done)
        self.skip.setVisible(bool(attempt and not attempt.is_passed))
        self.again.setText("Another like it" if attempt else "Show me again")
        self.again.setVisible(attempt.is_passed if attempt else player.begun > 0)

    def _press(self, way: int) -> None:
        """The arrows and Space leaf through the cards, or choose a sticker in a question."""
        attempt = self._scene.attempt
        if not attempt or attempt.done:
            (self.back if way < 0 else self.next).click()
        elif isinstance(attempt.work, WhereItBelongs) and way:
            self._pointed = 0 if self._pointed is None else self._pointed + way
            self._draw()
        elif self._pointed is not None:
            self._choose(sticker_name(self._pointed_at))

    @property
    def _pointed_at(self) -> int:
        return sorted(CORNERS.places)[(self._pointed or 0) % len(CORNERS.places)]

    def _choose(self, choice: str) -> None:
        if Choose in self._scene.actions:
            self.context.send(Choose(choice))

    def _play(self) -> None:
        self.player.play()
        self._draw()

    def _repeat(self) -> None:
        if self._scene.attempt and (opened := self._scene.opened):
            self._study(opened.bookmark)
        else:
            self.player.seek(0)
            self._play()

    def _go_on(self) -> None:
        if self._scene.opened and (following := _after(self._scene.opened)):
            self._study(following)
        else:
            self.context.app.live.leave()

    def _go_back(self) -> None:
        if opened := self._scene.opened:
            cards = _cards_with(opened)
            self._study(cards[cards.index(opened.bookmark) - 1])

    def _study(self, bookmark: Bookmark) -> None:
        review = self._scene.opened.review if self._scene.opened else ()
        self.context.send(Study(*bookmark, review))

    def _keep_place(self, opened: Opened) -> None:
        attempt, app = self._scene.attempt, self.context.app
        if app.live.page is Page.LEARN and not opened.review:
            is_passed = attempt and attempt.is_passed
            app.settings.choose(bookmark=_after(opened) if is_passed else opened.bookmark)

    def _cheer(self, opened: Opened) -> None:
        if opened.bookmark == _cards_with(opened)[-1]:
            self._confetti.throw()


def _cards_with(opened: Opened) -> list[Bookmark]:
    return list(opened.review or bookmarks(lesson_named(opened.lesson)))


def _after(opened: Opened) -> Bookmark | None:
    """The course runs on from one lesson to the next."""
    course = list(bookmarks(*lessons()))
    cards = course if opened.bookmark in course and not opened.review else _cards_with(opened)
    later = cards[cards.index(opened.bookmark) + 1 :] if opened.bookmark in cards else []
    return next(iter(later), None)
