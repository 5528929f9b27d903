"""A lesson of the course: its text, and then its exercises, each on a position of its own."""

from collections.abc import Callable, Sequence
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
from smartcube.training.coach import Coaching
from smartcube.training.course import Lesson, lesson_named
from smartcube.training.exercises import Exercise, ExerciseAttempt, exercise_for

READING_MS = 4000
"""The verdict on an exercise shows for this long, and then the lesson's next one follows."""


class Study(Action, frozen=True, tag="study"):
    """Have an exercise for this task of a lesson. With no task, read the lesson."""

    lesson: str
    task: int | None = None


class Opened(Decision, frozen=True, tag="opened"):
    lesson: str

    def check(self) -> None:
        lesson_named(self.lesson)


class ExerciseSet(Decision, frozen=True, tag="exercise-set"):
    exercise: Exercise

    def check(self) -> None:
        ExerciseAttempt.start(self.exercise)


class ExerciseRequest(Request, frozen=True):
    lesson: str
    task: int

    def answer(self, seed: int, own: Callable[[], OwnAlgorithms]) -> ExerciseSet:
        return ExerciseSet(exercise_for(lesson_named(self.lesson), self.task, seed))


class LessonScene(Scene, frozen=True, kw_only=True):
    lesson: Lesson | None = None
    attempt: ExerciseAttempt | None = None
    """None while the lesson is being read."""

    def follows(self, move: Move) -> bool:
        """A lesson sets the grip, so nothing else may change it."""
        return True


class LessonActivity(Activity):
    name = "lesson"
    begun_by = (Study,)

    def __init__(self, before: Activity | None = None) -> None:
        self._lesson: Lesson | None = None
        self._attempt: ExerciseAttempt | None = None
        self._watcher = PositionWatcher()
        self._wanted: ExerciseRequest | None = None
        self._passed_ms: float | None = None

    def scene(self, settings: SessionSettings) -> LessonScene:
        lesson, attempt = self._lesson, self._attempt
        watched = Cube.of(lesson.watch.position) if lesson else SOLVED
        actions: Actions = ()
        if attempt and not attempt.done:
            actions = *offered_in(attempt.work), StartAgain
        return LessonScene(
            actions=(*actions, Leave),
            lesson=lesson,
            attempt=attempt,
            frame=attempt.work.frame if attempt else HOME,
            position=(attempt.work.cube, attempt.work.frame) if attempt else (watched, HOME),
            visibility=Visibility.NONE if attempt and attempt.is_hidden else Visibility.ALL,
        )

    def see(self, change: CubeChange, settings: SessionSettings) -> Sequence[Mark]:
        self._watcher.see(change)
        if self._attempt and change.turn:
            self._attempt = self._attempt.turned(change.turn)
        return ()

    def apply(self, decision: Decision, cube: Cube) -> None:
        attempt = self._attempt
        match decision:
            case Opened(name):
                self._lesson, self._attempt = lesson_named(name), None
            case ExerciseSet(exercise):
                self._attempt = ExerciseAttempt.start(exercise)
            case Hinted() if attempt:
                self._attempt = attempt.hinted()
            case Rested() if attempt:
                self._attempt = attempt.rested()
            case CarriedOn() if attempt:
                self._attempt = attempt.carried_on()
            case StartedAgain() if attempt:
                self._attempt = attempt.again()
            case Retraced(turns) if attempt:
                self._attempt = reduce(
                    ExerciseAttempt.turned, parse(turns).expand(), attempt.again()
                )

    def act(self, action: Action, context: Context) -> Sequence[Decision]:
        match action:
            case Study(name, task):
                self._wanted = None if task is None else ExerciseRequest(lesson=name, task=task)
                is_open = self._lesson is not None and self._lesson.name == name
                return [] if is_open and self._wanted else [Opened(name)]
            case AskForHint():
                return [Hinted()]
            case CarryOn():
                return [CarriedOn()]
            case StartAgain():
                self._watcher.begin(context)
                return [StartedAgain()]
        return ()

    def decide(self, context: Context) -> Sequence[Decision]:
        if not (self._lesson and (attempt := self._attempt)):
            return ()
        if not attempt.done:
            return self._watcher.mend(context) or self._watcher.rest(context)
        if self._passed_ms is None:
            self._passed_ms = context.now
            return _achievements(attempt)
        following = attempt.exercise.task + 1
        has_more = self._wanted is None and following < len(self._lesson.tasks)
        if has_more and context.has_passed(self._passed_ms + READING_MS):
            self._wanted = ExerciseRequest(lesson=self._lesson.name, task=following)
        return ()

    def request(self, context: Context) -> Request | None:
        return self._wanted

    def receive(self, answer: Decision, context: Context) -> Sequence[Decision]:
        self._wanted = self._passed_ms = None
        self._watcher.begin(context)
        return [answer]


def _achievements(attempt: ExerciseAttempt) -> list[Decision]:
    exercise, work = attempt.exercise, attempt.work
    passed = ExercisePassed(exercise.lesson, exercise.task, work.hints_used)
    if isinstance(work, Coaching) and is_mixed(Cube.from_facelets(exercise.position)):
        return [passed, SolvedWithCoach(work.hints_used, work.steps)]
    return [passed]
