"""Drills: one case after another, each on a position of its own, with no hand on the keyboard."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from smartcube.activities.base import (
    Action,
    Activity,
    AskForHint,
    Change,
    Context,
    Decision,
    DrillResult,
    GiveUp,
    Hinted,
    Left,
    Mark,
    Noted,
    Preparation,
    Scene,
    SessionSettings,
    Visibility,
    Wish,
)
from smartcube.activities.position import PositionWatcher, Retraced, StartAgain, StartedAgain
from smartcube.algs.case import Case, Showing
from smartcube.algs.sheet import OwnAlgorithms
from smartcube.cube import SOLVED, Cube, Frame, parse
from smartcube.cube.frame import FRAMES
from smartcube.cube.geometry import FACES
from smartcube.solver.plan import Style
from smartcube.training.records import Drill, Material

if TYPE_CHECKING:
    from smartcube.training.drills import DrillAttempt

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
    ms: float
    to_come: int
    is_first: bool


class DrillSkipped(Decision, frozen=True, tag="skipped"):
    ms: float


class DrillsOver(Decision, frozen=True, tag="drills-over"):
    pass


class DrillWish(Preparation, frozen=True, kw_only=True):
    case: Case
    showing: Showing
    tops: str

    def prepare(self, seed: int, own: OwnAlgorithms) -> Drill:
        from smartcube.training.drills import drill_for

        return drill_for(self.case, seed, self.options, own, self.showing, self.tops)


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
        is_open = attempt is not None and not (attempt.done or self._is_over)
        return DrillScene(
            attempt=attempt,
            finished=self._finished,
            to_come=self._to_come,
            is_over=self._is_over,
            frame=hand,
            position=(attempt.cube, _pictured(attempt, hand)) if attempt else (SOLVED, hand),
            visibility=Visibility.ALL if attempt and _is_pictured(attempt) else Visibility.NONE,
            can_hint=is_open,
            can_give_up=is_open,
            is_training=True,
        )

    def see(self, change: Change, settings: SessionSettings) -> Sequence[Mark]:
        self._watcher.see(change)
        if self._attempt and change.turn and not self._is_over:
            self._attempt = self._attempt.turned(change.turn, round(change.ms))
        return ()

    def apply(self, decision: Decision, cube: Cube) -> None:
        from smartcube.training.drills import DrillAttempt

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

    def wish(self, context: Context) -> Wish | None:
        if self._is_under_way or not self._queue or not context.has_rested(BETWEEN_MS):
            return None
        options, asked = replace(context.settings.options, style=Style.THREE_STYLE), self._asked
        return DrillWish(
            options=options, case=self._queue[0], showing=asked.showing, tops=asked.tops
        )

    def receive(self, material: Material, context: Context) -> Sequence[Decision]:
        assert isinstance(material, Drill)
        self._queue.popleft()
        is_first, self._is_new, self._is_under_way = self._is_new, False, True
        self._watcher.begin(context)
        return [DrillSet(material, context.now, len(self._queue), is_first)]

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
