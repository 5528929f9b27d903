"""Drills: one case after another, each on a position of its own, with no hand on the keyboard."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from smartcube.activities.base import (
    Action,
    Actions,
    Activity,
    AskForHint,
    Context,
    CubeChange,
    Decision,
    DrillResult,
    GiveUp,
    Hinted,
    Leave,
    Left,
    Mark,
    Noted,
    Request,
    Scene,
    SessionSettings,
    Visibility,
)
from smartcube.activities.position import PositionWatcher, Retraced, StartAgain, StartedAgain
from smartcube.algs.case import Case, Showing
from smartcube.algs.sheet import OwnAlgorithms
from smartcube.cube import SOLVED, Cube, Frame, parse
from smartcube.cube.frame import FRAMES
from smartcube.cube.geometry import FACES
from smartcube.solver.plan import Options, Style
from smartcube.training.drills import Drill, DrillAttempt, drill_for

BETWEEN_MS = 600
"""The cube rests this long before the next case, so that no stray turn is its first."""
GONE_MS = 300_000
"""Whoever makes no turn for this long has gone, and the case gets no time or grade."""
NO_DRILL = "There is no drill for that case."


class StartDrills(Action, frozen=True, tag="practise"):
    """Drill these cases in order. One that fails comes again at the end."""

    cases: tuple[str, ...]
    showing: Showing = Showing.BOTH
    tops: str = FACES
    """The centres that the picture of a last layer may have on top."""


class DrillSet(Decision, frozen=True, tag="drill-set"):
    drill: Drill
    ms: float = 0
    to_come: int = 0
    is_first: bool = False

    def check(self) -> None:
        drill = self.drill
        if not Case.named(drill.case):
            raise ValueError(f"There is no case {drill.case[:40]!r}")
        Cube.from_facelets(drill.position).after(parse(drill.algorithm).moves, Frame(*drill.grip))
        Frame(*drill.colours)


class DrillSkipped(Decision, frozen=True, tag="skipped"):
    ms: float


class DrillsOver(Decision, frozen=True, tag="drills-over"):
    pass


class DrillRequest(Request, frozen=True):
    case: Case
    options: Options
    showing: Showing
    tops: str

    def answer(self, seed: int, own: Callable[[], OwnAlgorithms]) -> DrillSet:
        return DrillSet(drill_for(self.case, seed, self.options, own(), self.showing, self.tops))


class FinishedDrill(NamedTuple):
    drill: Drill
    result: DrillResult


class DrillScene(Scene, frozen=True, kw_only=True):
    attempt: DrillAttempt | None = None
    finished: tuple[FinishedDrill, ...] = ()
    to_come: int = 0
    is_over: bool = False


class DrillActivity(Activity):
    name = "drills"
    begun_by = (StartDrills,)

    def __init__(self, before: Activity | None = None) -> None:
        self._attempt: DrillAttempt | None = None
        self._finished: tuple[FinishedDrill, ...] = ()
        self._to_come, self._is_over = 0, False
        self._asked = StartDrills(())
        self._queue: deque[Case] = deque()
        self._is_new = True
        """None of what was asked for has been shown yet."""
        self._is_under_way = False
        """A case is on show, and has no result yet."""
        self._watcher = PositionWatcher()

    def scene(self, settings: SessionSettings) -> DrillScene:
        attempt, hand = self._attempt, settings.options.frame
        actions: Actions = (StartAgain,) if self._is_over else (AskForHint, StartAgain, GiveUp)
        return DrillScene(
            actions=(*actions, Leave),
            attempt=attempt,
            finished=self._finished,
            to_come=self._to_come,
            is_over=self._is_over,
            frame=hand,
            position=(attempt.cube, _pictured(attempt, hand)) if attempt else (SOLVED, hand),
            visibility=Visibility.ALL if attempt and _is_pictured(attempt) else Visibility.NONE,
        )

    def see(self, change: CubeChange, settings: SessionSettings) -> Sequence[Mark]:
        self._watcher.see(change)
        if self._attempt and change.turn and not self._is_over:
            self._attempt = self._attempt.turned(change.turn, round(change.ms))
        return ()

    def apply(self, decision: Decision, cube: Cube) -> None:
        attempt = self._attempt
        match decision:
            case DrillSet(drill, ms, to_come, is_first):
                self._finished = () if is_first else self._finished
                self._attempt = DrillAttempt(drill, round(ms))
                self._to_come, self._is_over = to_come, False
            case DrillsOver():
                self._is_over = True
            case DrillResult() if attempt:
                self._finished += (FinishedDrill(attempt.drill, decision),)
            case Hinted() if attempt:
                self._attempt = attempt.revealed()
            case DrillSkipped(ms) if attempt:
                self._attempt = attempt.given_up(round(ms))
            case StartedAgain() if attempt:
                self._attempt = attempt.again()
            case Retraced(turns) if attempt:
                self._attempt = attempt.retraced(parse(turns).expand())

    def act(self, action: Action, context: Context) -> Sequence[Decision]:
        match action:
            case StartDrills():
                self._begin(action)
            case StartAgain() if self._is_over:
                self._begin(self._asked)
            case StartAgain() if self._is_under_way:
                self._watcher.begin(context)
                return [StartedAgain()]
            case AskForHint() if self._is_under_way:
                return [Hinted()]
            case GiveUp() if self._is_under_way:
                return [DrillSkipped(context.now)]
        return ()

    def decide(self, context: Context) -> Sequence[Decision]:
        attempt = self._attempt
        if attempt and self._is_under_way:
            if attempt.done:
                return self._finish(attempt)
            if not context.has_passed((attempt.last_ms or attempt.shown_ms) + GONE_MS):
                return self._watcher.mend(context)
            self._is_under_way = False
            self._queue.clear()
        if self._queue or self._is_over:
            return ()
        return [DrillsOver()] if attempt else [Noted(NO_DRILL), Left()]

    def request(self, context: Context) -> Request | None:
        if self._is_under_way or not self._queue or not context.has_rested(BETWEEN_MS):
            return None
        options, asked = replace(context.settings.options, style=Style.THREE_STYLE), self._asked
        return DrillRequest(self._queue[0], options, asked.showing, asked.tops)

    def receive(self, answer: Decision, context: Context) -> Sequence[Decision]:
        assert isinstance(answer, DrillSet)
        self._queue.popleft()
        is_first, self._is_new, self._is_under_way = self._is_new, False, True
        self._watcher.begin(context)
        return [DrillSet(answer.drill, context.now, len(self._queue), is_first)]

    def _begin(self, asked: StartDrills) -> None:
        self._asked, self._is_new, self._is_under_way = asked, True, False
        self._queue = deque(filter(None, map(Case.named, asked.cases)))

    def _finish(self, attempt: DrillAttempt) -> list[Decision]:
        self._is_under_way = False
        review = attempt.review(0)
        if review.failed and not attempt.was_given_up:
            self._queue.append(attempt.case)
        times = review.recognition_ms, review.execution_ms
        return [DrillResult(review.case, *times, review.slips, review.failed)]


def _is_pictured(attempt: DrillAttempt) -> bool:
    return attempt.drill.showing is not Showing.LETTERS or attempt.is_revealed


def _pictured(attempt: DrillAttempt, hand: Frame) -> Frame:
    """The picture turns as the cube has in the hand, which a slice of the simulated one does."""
    turn = Frame(*attempt.drill.grip).rotation.inverse() * hand.rotation
    rotation = attempt.frame.rotation * turn
    return next(frame for frame in FRAMES if frame.rotation == rotation)
