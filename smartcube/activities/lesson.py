"""A lesson of the course: its text, and then its exercises, each on a position of its own."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import TYPE_CHECKING

from smartcube.activities.base import (
    Action,
    Activity,
    AskForHint,
    Change,
    Context,
    Decision,
    ExercisePassed,
    Hinted,
    Mark,
    Preparation,
    Scene,
    SessionSettings,
    SolvedWithCoach,
    Visibility,
    Wish,
)
from smartcube.activities.position import (
    CarriedOn,
    CarryOn,
    PositionWatcher,
    Rested,
    Retraced,
    StartAgain,
    StartedAgain,
)
from smartcube.algs.sheet import OwnAlgorithms
from smartcube.cube import SOLVED, Cube, parse
from smartcube.cube.frame import HOME
from smartcube.solves.solve import is_mixed
from smartcube.training.records import Exercise, Material

if TYPE_CHECKING:
    from smartcube.training.course import Lesson
    from smartcube.training.exercises import ExerciseAttempt

READING_MS = 4000
"""The verdict on an exercise shows for this long, and then the lesson's next one follows."""


class Study(Action, frozen=True, tag="study"):
    """Have an exercise for this task of a lesson. With no task, read the lesson."""

    lesson: str
    task: int | None = None


class Opened(Decision, frozen=True, tag="opened"):
    lesson: str


class ExerciseSet(Decision, frozen=True, tag="exercise-set"):
    exercise: Exercise


class ExerciseWish(Preparation, frozen=True, kw_only=True):
    lesson: str
    task: int

    def prepare(self, seed: int, own: OwnAlgorithms) -> Exercise:
        from smartcube.training.course import lesson_named
        from smartcube.training.exercises import exercise_for

        return exercise_for(lesson_named(self.lesson), self.task, seed)


class LessonScene(Scene, frozen=True, kw_only=True):
    lesson: Lesson | None = None
    attempt: ExerciseAttempt | None = None
    """None while the lesson is being read."""


class LessonActivity(Activity):
    name = "lesson"
    begun_by = (Study,)

    def __init__(self, before: Activity | None = None) -> None:
        self._lesson: Lesson | None = None
        self._attempt: ExerciseAttempt | None = None
        self._watcher = PositionWatcher()
        self._wanted: ExerciseWish | None = None
        self._passed_ms: float | None = None

    def scene(self, settings: SessionSettings) -> LessonScene:
        lesson, attempt = self._lesson, self._attempt
        watched = Cube.of(lesson.watch.position) if lesson else SOLVED
        return LessonScene(
            lesson=lesson,
            attempt=attempt,
            frame=attempt.work.frame if attempt else HOME,
            position=(attempt.work.cube, attempt.work.frame) if attempt else (watched, HOME),
            visibility=Visibility.NONE if attempt and attempt.is_hidden else Visibility.ALL,
            can_hint=attempt is not None and attempt.work.has_more_hints,
            is_training=True,
            reads_slices=True,
        )

    def see(self, change: Change, settings: SessionSettings) -> Sequence[Mark]:
        self._watcher.see(change)
        if self._attempt and change.turn:
            self._attempt = self._attempt.turned(change.turn)
        return ()

    def apply(self, decision: Decision, cube: Cube) -> None:
        from smartcube.training.course import lesson_named
        from smartcube.training.exercises import ExerciseAttempt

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
        is_working = self._attempt is not None and not self._attempt.done
        match action:
            case Study(name, task):
                self._wanted = None if task is None else ExerciseWish(lesson=name, task=task)
                is_open = self._lesson is not None and self._lesson.name == name
                return [] if is_open and self._wanted else [Opened(name)]
            case AskForHint() if is_working:
                return [Hinted()]
            case CarryOn() if is_working:
                return [CarriedOn()]
            case StartAgain() if is_working:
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
            self._wanted = ExerciseWish(lesson=self._lesson.name, task=following)
        return ()

    def wish(self, context: Context) -> Wish | None:
        return self._wanted

    def receive(self, material: Material, context: Context) -> Sequence[Decision]:
        assert isinstance(material, Exercise)
        self._wanted = self._passed_ms = None
        self._watcher.begin(context)
        return [ExerciseSet(material)]


def _achievements(attempt: ExerciseAttempt) -> list[Decision]:
    from smartcube.training.coach import Coaching

    exercise, work = attempt.exercise, attempt.work
    passed = ExercisePassed(exercise.lesson, exercise.task, work.hints_used)
    if isinstance(work, Coaching) and is_mixed(Cube.from_facelets(exercise.position)):
        return [passed, SolvedWithCoach(work.hints_used, work.steps)]
    return [passed]
