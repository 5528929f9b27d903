"""Drills: one case after another, each on a position of its own, with no hand on the keyboard."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace as changed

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
from smartcube.activities.position import (
    PositionWatcher,
    Rested,
    Retraced,
    StartAgain,
    StartedAgain,
)
from smartcube.algs.case import Case, Showing
from smartcube.algs.sheet import OwnAlgorithms
from smartcube.cube import SOLVED, Cube, Frame, parse
from smartcube.cube.frame import FRAMES
from smartcube.cube.geometry import FACES
from smartcube.solver.plan import Options, Style
from smartcube.training.drill_attempt import DrillAttempt
from smartcube.training.drills import Drill, drill_for
from smartcube.training.rounds import Prompt, Rounds

BETWEEN_MS = 600
"""The cube rests this long before the next case, so that no stray turn is its first."""
GONE_MS = 300_000
"""Whoever makes no turn for this long has gone, and the case gets no time or grade."""
NO_DRILL = "There is no drill for that case."


class StartDrills(Action, frozen=True, tag="practise"):
    """Drill these cases in order, and then again and again in any order."""

    cases: tuple[str, ...]
    showing: Showing = Showing.BOTH
    tops: str = FACES
    """The centres that the picture of a last layer may have on top."""
    new: tuple[tuple[str, ...], ...] = ()
    """Groups of cases to learn first, with their algorithms on show."""
    is_on_screen: bool = False
    """The cube is a simulated one, whose grip is never in doubt."""


class EndDrills(Action, frozen=True, tag="end-drills"):
    label = "Finish the drill"


class DrillSet(Decision, frozen=True, tag="drill-set"):
    drill: Drill
    ms: float = 0
    to_come: int = 0
    is_first: bool = False
    round: int = 1

    def check(self) -> None:
        drill = self.drill
        if not Case.named(drill.case):
            raise ValueError(f"There is no case {drill.case[:40]!r}")
        Cube.from_facelets(drill.position).after(parse(drill.algorithm).moves, Frame(*drill.grip))
        Frame(*drill.colours)
        Frame(*(drill.last_grip or drill.grip))


class DrillSkipped(Decision, frozen=True, tag="skipped"):
    ms: float


class DrillsOver(Decision, frozen=True, tag="drills-over"):
    pass


class DrillRequest(Request, frozen=True):
    prompt: Prompt
    options: Options
    showing: Showing
    tops: str

    def answer(self, seed: int, own: Callable[[], OwnAlgorithms]) -> DrillSet:
        case, is_shown = self.prompt
        return DrillSet(
            drill_for(case, seed, self.options, own(), self.showing, self.tops, is_shown)
        )


class FinishedDrill(NamedTuple):
    drill: Drill
    result: DrillResult
    wrong: Case | None
    """A case that was made instead."""


class DrillScene(Scene, frozen=True, kw_only=True):
    attempt: DrillAttempt | None = None
    finished: tuple[FinishedDrill, ...] = ()
    round: int = 1
    done_in_round: int = 0
    to_come: int = 0
    is_over: bool = False
    is_stuck: bool = False
    """The person has rested with the case unsolved."""


class DrillActivity(Activity):
    name = "drills"
    begun_by = (StartDrills,)

    def __init__(self, before: Activity | None = None) -> None:
        self._scene = DrillScene()
        self._asked = StartDrills(())
        self._rounds: Rounds | None = None
        self._is_new = True
        """None of what was asked for has been shown yet."""
        self._is_under_way = False
        """A case is on show, and has no result yet."""
        self._watcher = PositionWatcher()

    def scene(self, settings: SessionSettings) -> DrillScene:
        attempt, hand = self._scene.attempt, settings.options.frame
        during: Actions = (AskForHint, StartAgain, GiveUp)
        if self._scene.finished or (attempt and attempt.failed):
            during += (EndDrills,)  # Before that, there is nothing to sum up.
        return changed(
            self._scene,
            actions=(StartAgain, Leave) if self._scene.is_over else (*during, Leave),
            frame=attempt.grip if attempt and attempt.grip != Frame(*attempt.drill.grip) else hand,
            position=(attempt.cube, _pictured(attempt, hand)) if attempt else (SOLVED, hand),
            visibility=Visibility.ALL if attempt and _is_pictured(attempt) else Visibility.NONE,
        )

    def see(self, change: CubeChange, settings: SessionSettings) -> Sequence[Mark]:
        self._watcher.see(change)
        if (attempt := self._scene.attempt) and change.turn and not self._scene.is_over:
            self._change(attempt=attempt.turned(change.turn, round(change.ms)))
        return ()

    def apply(self, decision: Decision, cube: Cube) -> None:
        scene, attempt = self._scene, self._scene.attempt
        match decision:
            case DrillSet(drill, ms, to_come, is_first, number):
                self._scene = DrillScene(
                    attempt=DrillAttempt.of(drill, round(ms)),
                    finished=() if is_first else scene.finished,
                    round=number,
                    done_in_round=0 if is_first or number != scene.round else scene.done_in_round,
                    to_come=to_come,
                )
            case DrillsOver():
                self._change(is_over=True)
            case DrillResult() if attempt:
                finished = (*scene.finished, FinishedDrill(attempt.drill, decision, attempt.wrong))
                self._change(finished=finished, done_in_round=scene.done_in_round + 1)
            case Rested() if attempt:
                self._change(is_stuck=attempt.is_begun)
            case Hinted() if attempt:
                self._change(attempt=attempt.revealed())
            case DrillSkipped(ms) if attempt:
                self._change(attempt=attempt.given_up(round(ms)))
            case StartedAgain() if attempt:
                self._change(attempt=attempt.again(), is_stuck=False)
            case Retraced(turns) if attempt:
                self._change(attempt=attempt.retraced(parse(turns).expand()))

    def act(self, action: Action, context: Context) -> Sequence[Decision]:
        match action:
            case StartDrills():
                self._begin(action, context)
            case StartAgain() if self._scene.is_over:
                cases = tuple(chain(self._asked.cases, *self._asked.new))
                self._begin(changed(self._asked, cases=cases, new=()), context)
            case StartAgain() if self._is_under_way:
                self._watcher.begin(context)
                return [StartedAgain()]
            case AskForHint() if self._is_under_way:
                return [Hinted()]
            case GiveUp() if self._is_under_way:
                return [DrillSkipped(context.now)]
            case EndDrills():
                attempt = self._scene.attempt if self._is_under_way else None
                self._rounds, self._is_under_way = None, False
                return [_result(attempt)] if attempt and attempt.failed else []
        return ()

    def decide(self, context: Context) -> Sequence[Decision]:
        attempt = self._scene.attempt
        if attempt and self._rounds and self._is_under_way:
            if attempt.done:
                return self._finish(attempt, self._rounds)
            if not context.has_passed((attempt.last_ms or attempt.shown_ms) + GONE_MS):
                return self._watcher.mend(context) or self._watcher.rest(context)
            self._rounds, self._is_under_way = None, False
        if self._rounds or self._scene.is_over:
            return ()
        return [DrillsOver()] if attempt else [Noted(NO_DRILL), Left()]

    def request(self, context: Context) -> Request | None:
        if self._is_under_way or not self._rounds or not context.has_rested(BETWEEN_MS):
            return None
        options, asked = replace(context.settings.options, style=Style.THREE_STYLE), self._asked
        return DrillRequest(self._rounds.coming, options, asked.showing, asked.tops)

    def receive(self, answer: Decision, context: Context) -> Sequence[Decision]:
        assert isinstance(answer, DrillSet) and self._rounds
        drill, last = answer.drill, self._scene.attempt
        if self._asked.is_on_screen:
            drill = changed(drill, is_on_screen=True)
        elif last and last.done and not last.was_given_up:
            drill = changed(drill, last_grip=(last.grip.up, last.grip.front))
        elif last:
            drill = changed(drill, last_grip=last.drill.last_grip)
        self._rounds.take()
        is_first, self._is_new, self._is_under_way = self._is_new, False, True
        self._watcher.begin(context)
        return [DrillSet(drill, context.now, self._rounds.left, is_first, self._rounds.number)]

    def _change(self, **changes: object) -> None:
        self._scene = changed(self._scene, **changes)

    def _begin(self, asked: StartDrills, context: Context) -> None:
        self._asked, self._is_new, self._is_under_way = asked, True, False
        cases, *groups = (
            [case for key in keys if (case := Case.named(key))]
            for keys in (asked.cases, *asked.new)
        )
        self._rounds = Rounds(cases, groups, round(context.now)) if cases else None

    def _finish(self, attempt: DrillAttempt, rounds: Rounds) -> list[Decision]:
        self._is_under_way = False
        is_missed = attempt.failed and not attempt.was_given_up
        rounds.end(Prompt(attempt.case, attempt.drill.is_shown), is_missed)
        return [_result(attempt)]


def _result(attempt: DrillAttempt) -> DrillResult:
    review = attempt.review(0)
    times = review.recognition_ms, review.execution_ms
    return DrillResult(review.case, *times, review.slips, review.failed, attempt.drill.is_shown)


def _is_pictured(attempt: DrillAttempt) -> bool:
    return attempt.drill.showing is not Showing.LETTERS or attempt.is_revealed


def _pictured(attempt: DrillAttempt, hand: Frame) -> Frame:
    """The picture turns as the cube has in the hand, which a slice of the simulated one does."""
    turn = Frame(*attempt.drill.grip).rotation.inverse() * hand.rotation
    rotation = attempt.frame.rotation * turn
    return next(frame for frame in FRAMES if frame.rotation == rotation)
