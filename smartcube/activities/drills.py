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
    Decision,
    Drilled,
    GiveUp,
    Hinted,
    Left,
    Mark,
    Moment,
    Noted,
    Preparation,
    Scene,
    Settings,
    Sight,
    Wish,
)
from smartcube.activities.position import Retraced, StartAgain, StartedAgain, Trail
from smartcube.algs.case import Case, Showing
from smartcube.algs.sheet import OwnAlgorithms
from smartcube.cube import SOLVED, Cube, Frame, parse
from smartcube.cube.frame import FRAMES
from smartcube.cube.geometry import FACES
from smartcube.solver.plan import Style
from smartcube.training.records import Drill, Material

if TYPE_CHECKING:
    from smartcube.training.drills import Drilling

BETWEEN_MS = 600
"""The cube rests this long before the next case, so that no stray turn is its first."""
GONE_MS = 300_000
"""Whoever makes no turn for this long has gone, and the case gets no time or grade."""
NO_DRILL = "There is no drill for that case."


class Practise(Action, frozen=True, tag="practise"):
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


class Skipped(Decision, frozen=True, tag="skipped"):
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


class Try(NamedTuple):
    drill: Drill
    result: Drilled


class DrillScene(Scene, frozen=True, kw_only=True):
    drilling: Drilling | None = None
    tries: tuple[Try, ...] = ()
    to_come: int = 0
    is_over: bool = False


class Drills(Activity):
    name = "drills"
    begun_by = (Practise,)

    def __init__(self, before: Activity | None = None) -> None:
        self._drilling: Drilling | None = None
        self._tries: tuple[Try, ...] = ()
        self._to_come, self._is_over = 0, False
        self._asked = Practise(())
        self._queue: deque[Case] = deque()
        self._is_new = True
        """None of what was asked for has been shown yet."""
        self._is_under_way = False
        """A case is on show, and has no result yet."""
        self._trail = Trail()

    def scene(self, settings: Settings) -> DrillScene:
        drilling, hand = self._drilling, settings.options.frame
        is_open = drilling is not None and not (drilling.done or self._is_over)
        return DrillScene(
            drilling=drilling,
            tries=self._tries,
            to_come=self._to_come,
            is_over=self._is_over,
            frame=hand,
            position=(drilling.cube, _pictured(drilling, hand)) if drilling else (SOLVED, hand),
            sight=Sight.ALL if drilling and _is_pictured(drilling) else Sight.NONE,
            can_hint=is_open,
            can_give_up=is_open,
            is_training=True,
        )

    def see(self, change: Change, settings: Settings) -> Sequence[Mark]:
        self._trail.see(change)
        if self._drilling and change.turn and not self._is_over:
            self._drilling = self._drilling.turned(change.turn, round(change.ms))
        return ()

    def apply(self, decision: Decision, cube: Cube) -> None:
        from smartcube.training.drills import Drilling

        drilling = self._drilling
        match decision:
            case DrillSet(drill, ms, to_come, is_first):
                self._tries = () if is_first else self._tries
                self._drilling = Drilling(drill, round(ms))
                self._to_come, self._is_over = to_come, False
            case DrillsOver():
                self._is_over = True
            case Drilled() if drilling:
                self._tries += (Try(drilling.drill, decision),)
            case Hinted() if drilling:
                self._drilling = drilling.revealed()
            case Skipped(ms) if drilling:
                self._drilling = drilling.given_up(round(ms))
            case StartedAgain() if drilling:
                self._drilling = drilling.again()
            case Retraced(turns) if drilling:
                self._drilling = drilling.retraced(parse(turns).expand())

    def act(self, action: Action, moment: Moment) -> Sequence[Decision]:
        match action:
            case Practise():
                self._begin(action)
            case StartAgain() if self._is_over:
                self._begin(self._asked)
            case StartAgain() if self._is_under_way:
                self._trail.begin(moment)
                return [StartedAgain()]
            case AskForHint() if self._is_under_way:
                return [Hinted()]
            case GiveUp() if self._is_under_way:
                return [Skipped(moment.now)]
        return ()

    def decide(self, moment: Moment) -> Sequence[Decision]:
        drilling = self._drilling
        if drilling and self._is_under_way:
            if drilling.done:
                return self._finish(drilling)
            if not moment.has_passed((drilling.last_ms or drilling.shown_ms) + GONE_MS):
                return self._trail.mend(moment)
            self._is_under_way = False
            self._queue.clear()
        if self._queue or self._is_over:
            return ()
        return [DrillsOver()] if drilling else [Noted(NO_DRILL), Left()]

    def wish(self, moment: Moment) -> Wish | None:
        if self._is_under_way or not self._queue or not moment.has_rested(BETWEEN_MS):
            return None
        options, asked = replace(moment.settings.options, style=Style.THREE_STYLE), self._asked
        return DrillWish(
            options=options, case=self._queue[0], showing=asked.showing, tops=asked.tops
        )

    def receive(self, material: Material, moment: Moment) -> Sequence[Decision]:
        assert isinstance(material, Drill)
        self._queue.popleft()
        is_first, self._is_new, self._is_under_way = self._is_new, False, True
        self._trail.begin(moment)
        return [DrillSet(material, moment.now, len(self._queue), is_first)]

    def _begin(self, asked: Practise) -> None:
        self._asked, self._is_new, self._is_under_way = asked, True, False
        self._queue = deque(filter(None, map(Case.named, asked.cases)))

    def _finish(self, drilling: Drilling) -> list[Decision]:
        self._is_under_way = False
        review = drilling.review(0)
        if review.failed and not drilling.was_given_up:
            self._queue.append(drilling.case)
        times = review.recognition_ms, review.execution_ms
        return [Drilled(review.case, *times, review.slips, review.failed)]


def _is_pictured(drilling: Drilling) -> bool:
    return drilling.drill.showing is not Showing.LETTERS or drilling.is_revealed


def _pictured(drilling: Drilling, hand: Frame) -> Frame:
    """The picture turns as the cube has in the hand, which a slice of the simulated one does."""
    turn = Frame(*drilling.drill.grip).rotation.inverse() * hand.rotation
    rotation = drilling.frame.rotation * turn
    return next(frame for frame in FRAMES if frame.rotation == rotation)
