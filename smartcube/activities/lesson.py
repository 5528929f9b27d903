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
    Coached,
    Decision,
    Hinted,
    Mark,
    Moment,
    Passed,
    Preparation,
    Scene,
    Settings,
    Sight,
    Wish,
)
from smartcube.activities.position import (
    CarriedOn,
    CarryOn,
    Rested,
    Retraced,
    StartAgain,
    StartedAgain,
    Trail,
)
from smartcube.algs.sheet import OwnAlgorithms
from smartcube.cube import SOLVED, Cube, parse
from smartcube.cube.frame import HOME
from smartcube.solves.solve import is_mixed
from smartcube.training.records import Exercise, Material

if TYPE_CHECKING:
    from smartcube.training.course import Lesson
    from smartcube.training.exercises import Trial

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
    trial: Trial | None = None
    """None while the lesson is being read."""


class Studying(Activity):
    name = "lesson"
    begun_by = (Study,)

    def __init__(self, before: Activity | None = None) -> None:
        self._lesson: Lesson | None = None
        self._trial: Trial | None = None
        self._trail = Trail()
        self._wanted: ExerciseWish | None = None
        self._passed_ms: float | None = None

    def scene(self, settings: Settings) -> LessonScene:
        lesson, trial = self._lesson, self._trial
        watched = Cube.of(lesson.watch.position) if lesson else SOLVED
        return LessonScene(
            lesson=lesson,
            trial=trial,
            frame=trial.work.frame if trial else HOME,
            position=(trial.work.cube, trial.work.frame) if trial else (watched, HOME),
            sight=Sight.NONE if trial and trial.is_veiled else Sight.ALL,
            can_hint=trial is not None and trial.work.has_more_hints,
            is_training=True,
            reads_slices=True,
        )

    def see(self, change: Change, settings: Settings) -> Sequence[Mark]:
        self._trail.see(change)
        if self._trial and change.turn:
            self._trial = self._trial.turned(change.turn)
        return ()

    def apply(self, decision: Decision, cube: Cube) -> None:
        from smartcube.training.course import lesson_named
        from smartcube.training.exercises import Trial

        trial = self._trial
        match decision:
            case Opened(name):
                self._lesson, self._trial = lesson_named(name), None
            case ExerciseSet(exercise):
                self._trial = Trial.start(exercise)
            case Hinted() if trial:
                self._trial = trial.hinted()
            case Rested() if trial:
                self._trial = trial.rested()
            case CarriedOn() if trial:
                self._trial = trial.carried_on()
            case StartedAgain() if trial:
                self._trial = trial.again()
            case Retraced(turns) if trial:
                self._trial = reduce(Trial.turned, parse(turns).expand(), trial.again())

    def act(self, action: Action, moment: Moment) -> Sequence[Decision]:
        is_working = self._trial is not None and not self._trial.done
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
                self._trail.begin(moment)
                return [StartedAgain()]
        return ()

    def decide(self, moment: Moment) -> Sequence[Decision]:
        if not (self._lesson and (trial := self._trial)):
            return ()
        if not trial.done:
            return self._trail.mend(moment) or self._trail.rest(moment)
        if self._passed_ms is None:
            self._passed_ms = moment.now
            return _achievements(trial)
        following = trial.exercise.task + 1
        has_more = self._wanted is None and following < len(self._lesson.tasks)
        if has_more and moment.has_passed(self._passed_ms + READING_MS):
            self._wanted = ExerciseWish(lesson=self._lesson.name, task=following)
        return ()

    def wish(self, moment: Moment) -> Wish | None:
        return self._wanted

    def receive(self, material: Material, moment: Moment) -> Sequence[Decision]:
        assert isinstance(material, Exercise)
        self._wanted = self._passed_ms = None
        self._trail.begin(moment)
        return [ExerciseSet(material)]


def _achievements(trial: Trial) -> list[Decision]:
    from smartcube.training.coach import Coaching

    exercise, work = trial.exercise, trial.work
    passed = Passed(exercise.lesson, exercise.task, work.hints_used)
    if isinstance(work, Coaching) and is_mixed(Cube.from_facelets(exercise.position)):
        return [passed, Coached(work.hints_used, work.steps)]
    return [passed]
