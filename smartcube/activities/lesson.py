"""A lesson of the course, one card at a time. Each exercise is on a position of its own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

from smartcube.activities.base import (
    Action,
    Actions,
    Activity,
    AskForHint,
    Context,
    CubeChange,
    Decision,
    ExercisePassed,
    Hinted,
    Leave,
    Mark,
    Request,
    Scene,
    SessionSettings,
    SolvedWithCoach,
    Visibility,
)
from smartcube.activities.position import (
    CarriedOn,
    CarryOn,
    PositionWatcher,
    Rested,
    Retraced,
    StartAgain,
    StartedAgain,
    offered_in,
)
from smartcube.algs.sheet import OwnAlgorithms
from smartcube.cube import SOLVED, Cube, Move, parse
from smartcube.cube.frame import HOME
from smartcube.solves.solve import is_mixed
from smartcube.training.attempt import ExerciseAttempt
from smartcube.training.coach import Coaching
from smartcube.training.course import Bookmark, Show, Task, card_at
from smartcube.training.examples import Example, example_at
from smartcube.training.exercises import Exercise, exercise_for
from smartcube.training.questions import Question


class Study(Action, frozen=True, tag="study"):
    """Go to this card of a lesson. A task gives a new exercise each time."""

    lesson: str
    card: int = 0
    review: tuple[Bookmark, ...] = ()
    """The cards of the short review that it is one of, if it is."""


class Opened(Decision, frozen=True, tag="opened"):
    lesson: str
    card: int = 0
    review: tuple[Bookmark, ...] = ()

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self.lesson, self.card)

    def check(self) -> None:
        for bookmark in (self.bookmark, *self.review):
            card_at(bookmark)


class ExerciseSet(Decision, frozen=True, tag="exercise-set"):
    exercise: Exercise

    def check(self) -> None:
        ExerciseAttempt.start(self.exercise)


class Choose(Action, frozen=True, tag="choose"):
    """Answer a question, with the name of a sticker's place or of a commutator's part."""

    choice: str


class Chose(Decision, frozen=True, tag="chose"):
    choice: str


class ExerciseRequest(Request, frozen=True):
    bookmark: Bookmark

    def answer(self, seed: int, own: Callable[[], OwnAlgorithms]) -> ExerciseSet:
        return ExerciseSet(exercise_for(self.bookmark, seed))


class LessonScene(Scene, frozen=True, kw_only=True):
    opened: Opened | None = None
    attempt: ExerciseAttempt | None = None
    example: Example | None = None
    """A card has this or an attempt."""

    def follows(self, move: Move) -> bool:
        """A lesson sets the grip, so nothing else may change it."""
        return True


class LessonActivity(Activity):
    name = "lesson"
    begun_by = (Study,)

    def __init__(self, before: Activity | None = None) -> None:
        self._opened: Opened | None = None
        self._attempt: ExerciseAttempt | None = None
        self._watcher = PositionWatcher()
        self._wanted: Opened | None = None
        """A task, until its exercise is made."""
        self._is_reported = False

    def scene(self, settings: SessionSettings) -> LessonScene:
        opened, attempt = self._opened, self._attempt
        if attempt is None:
            is_shown = opened and isinstance(card_at(opened.bookmark), Show)
            example = example_at(opened.bookmark) if opened and is_shown else None
            position = example.position if example else (SOLVED, HOME)
            return LessonScene(actions=(Leave,), opened=opened, example=example, position=position)
        work = attempt.work
        actions: Actions = *offered_in(work), Choose if isinstance(work, Question) else StartAgain
        return LessonScene(
            actions=(Leave,) if attempt.done else (*actions, Leave),
            opened=opened,
            attempt=attempt,
            frame=work.frame,
            position=(work.cube, work.frame),
            visibility=Visibility.NONE if attempt.is_hidden else Visibility.ALL,
        )

    def see(self, change: CubeChange, settings: SessionSettings) -> Sequence[Mark]:
        self._watcher.see(change)
        if self._attempt and change.turn:
            self._attempt = self._attempt.turned(change.turn)
        return ()

    def apply(self, decision: Decision, cube: Cube) -> None:
        attempt = self._attempt
        match decision:
            case Opened():
                self._opened, self._attempt = decision, None
            case ExerciseSet(exercise):
                self._attempt = ExerciseAttempt.start(exercise)
            case Hinted() if attempt:
                self._attempt = replace(attempt, work=attempt.work.hinted())
            case Rested() if attempt:
                self._attempt = replace(attempt, work=attempt.work.rested())
            case Chose(choice) if attempt:
                self._attempt = replace(attempt, work=attempt.work.answered(choice))
            case CarriedOn() if attempt:
                self._attempt = attempt.carried_on()
            case StartedAgain() if attempt:
                self._attempt = attempt.again()
            case Retraced(turns) if attempt and not isinstance(attempt.work, Question):
                moves = parse(turns).expand()
                self._attempt = reduce(ExerciseAttempt.turned, moves, attempt.again())

    def act(self, action: Action, context: Context) -> Sequence[Decision]:
        match action:
            case Study(lesson, card, review):
                opened = Opened(lesson, card, review)
                self._wanted = opened if isinstance(card_at(opened.bookmark), Task) else None
                return [] if self._wanted else [opened]
            case AskForHint():
                return [Hinted()]
            case Choose(choice):
                return [Chose(choice)]
            case CarryOn():
                return [CarriedOn()]
            case StartAgain():
                self._watcher.begin(context)
                return [StartedAgain()]
        return ()

    def decide(self, context: Context) -> Sequence[Decision]:
        if not (attempt := self._attempt) or self._is_reported:
            return ()
        if not attempt.done:
            return self._watcher.mend(context) or self._watcher.rest(context)
        self._is_reported = True
        return _achievements(attempt)

    def request(self, context: Context) -> Request | None:
        return ExerciseRequest(self._wanted.bookmark) if self._wanted else None

    def receive(self, answer: Decision, context: Context) -> Sequence[Decision]:
        assert self._wanted, "An answer comes only while it is wanted"
        opened, self._wanted, self._is_reported = self._wanted, None, False
        self._watcher.begin(context)
        return [opened, answer]


def _achievements(attempt: ExerciseAttempt) -> list[Decision]:
    exercise, work = attempt.exercise, attempt.work
    done: list[Decision] = []
    if attempt.is_passed:
        done.append(ExercisePassed(exercise.lesson, exercise.task, work.hints_used))
    is_whole = work.cube.is_solved and is_mixed(Cube.from_facelets(exercise.position))
    if isinstance(work, Coaching) and is_whole:
        done.append(SolvedWithCoach(work.hints_used, work.steps))
    return done
