"""Blindfold attempts: a round whose clock a key starts, and which shows nothing until it is over.

The first turn ends the memo. A solved cube ends the attempt, and so does the key.
"""

from collections.abc import Sequence
from math import inf

from msgspec import Struct
from msgspec.structs import asdict, replace

from smartcube.activities.attempt import Origin, Ready, Scrambling, SolveAttempt, Solving
from smartcube.activities.base import (
    Action,
    Actions,
    Activity,
    Context,
    Decision,
    Finished,
    GiveUp,
    Leave,
    Noted,
    Request,
    SessionSettings,
    Visibility,
)
from smartcube.activities.offer import Offered
from smartcube.activities.readiness import LATE_TURN_MS, was_reported
from smartcube.activities.round import NewScramble, Round, RoundScene
from smartcube.cube import Cube, Frame
from smartcube.solver.scramble import Scrambled
from smartcube.solves.solve import Event, Penalty, Reason, Solve, is_one_short

BOUNCE_MS = 1000
"""The key again so soon after it began or ended an attempt is a bounce."""
IN_FLIGHT_MS = 300
"""A turn that is heard this soon after the key was made before it."""
NOT_SCRAMBLED = "The cube is solved. Scramble it first, and then start the memo."
NOT_SEEN = "The memo cannot start until the cube has sent its state."


class GoBlind(Action, frozen=True, tag="go-blind"):
    scrambled: Scrambled = Scrambled.WHOLE


class WentBlind(Decision, frozen=True, tag="went-blind"):
    scrambled: Scrambled


class StartOrStop(Action, frozen=True, tag="start-or-stop"):
    label, key = "Start the memo, or stop", "Space"


class MemoBegan(Decision, frozen=True, tag="memo-began"):
    ms: float
    grip: Frame


class Stopped(Decision, frozen=True, tag="stopped"):
    """The result follows once a last turn that was lost has had time to come to light."""

    ms: float


class Debrief(Struct, frozen=True, tag="debrief"):
    """What went wrong, as 37f89e1 recorded it. Now it is worked out from the solve, when asked."""

    mistake: str
    """The first, in a sentence or two."""
    memo: str
    """As it should have been."""
    made: str = ""
    """The letters of the algorithms that were made."""
    case: str = ""
    """The one to drill, if there is one."""
    letters: str = ""


class Debriefed(Decision, frozen=True, tag="debriefed"):
    debrief: Debrief


class BlindfoldScene(RoundScene, frozen=True, kw_only=True):
    scrambled: Scrambled = Scrambled.WHOLE
    memo_began_ms: float | None = None
    stopped_ms: float | None = None
    result: Solve | None = None
    """Of the last attempt."""
    debrief: Debrief | None = None


class Blindfold(Round):
    name = "blindfold"
    begun_by = (GoBlind, *Round.begun_by)

    def __init__(self, before: Activity | None = None) -> None:
        super().__init__(before)
        self._scrambled = Scrambled.WHOLE
        self._memo: MemoBegan | None = None
        self._stopped_ms: float | None = None
        self._result: Solve | None = None
        self._debrief: Debrief | None = None
        self._asked_ms: float | None = None
        """When the key was pressed on a cube that was not ready, until its state is certain."""
        self._last_stop_ms = -inf

    def scene(self, settings: SessionSettings) -> BlindfoldScene:
        visibility = Visibility.NONE if self.ready else Visibility.ALL
        if self._memo and isinstance(self.phase, Ready):
            visibility = Visibility.IN_HAND
        actions: Actions = StartOrStop, Leave
        if self._memo or isinstance(self.phase, Solving):
            actions += (GiveUp,)
        return BlindfoldScene(
            **asdict(replace(super().scene(settings), actions=actions, visibility=visibility)),
            scrambled=self._scrambled,
            memo_began_ms=self._memo.ms if self._memo else None,
            stopped_ms=self._stopped_ms,
            result=self._result,
            debrief=self._debrief,
        )

    def apply(self, decision: Decision, cube: Cube) -> None:
        super().apply(decision, cube)
        match decision:
            case WentBlind(scrambled):
                self._scrambled = scrambled
            case MemoBegan():
                self._memo = decision
            case Stopped(ms):
                self._stopped_ms = self._last_stop_ms = ms
            case Scrambling():
                self._memo = self._stopped_ms = None
            case Finished(solve):
                self._result, self._debrief = solve, None
            case Debriefed(debrief):
                self._debrief = debrief

    def act(self, action: Action, context: Context) -> Sequence[Decision]:
        is_running = self._memo is not None or isinstance(self.phase, Solving)
        match action:
            case GoBlind(scrambled):
                return [WentBlind(scrambled), *super().act(NewScramble(), context)]
            case StartOrStop() if self.ready and not is_running:
                return [MemoBegan(context.now, context.settings.options.frame)]
            case StartOrStop() if self.phase is None:
                return [Noted(NOT_SEEN)]
            case StartOrStop() if not is_running:
                if context.now >= self._last_stop_ms + BOUNCE_MS:
                    self._asked_ms = context.now
                return ()
            case StartOrStop() if self._memo and context.now < self._memo.ms + BOUNCE_MS:
                return ()
            case StartOrStop() | GiveUp():
                return [Stopped(context.now)] if is_running and self._stopped_ms is None else []
        return super().act(action, context)

    def decide(self, context: Context) -> Sequence[Decision]:
        if not self.ready or (stopped_ms := self._stopped_ms) is None:
            return super().decide(context) or self._begin_as_it_is(context)
        attempt = self._attempt(self.ready, context)
        if not attempt.entries:
            return self._end_in_memo(attempt, stopped_ms, context)
        heard_ms = stopped_ms + IN_FLIGHT_MS
        made = [it for it in attempt.entries if it.ms <= heard_ms or not was_reported(it)]
        left = made[-1].state if made else attempt.start
        if left.is_solved:
            return self._end(context, Penalty.NONE)
        if made == attempt.entries and not context.has_rested(LATE_TURN_MS):
            return ()
        return self._end(context, Penalty.PLUS_TWO if is_one_short(left) else Penalty.DNF)

    def request(self, context: Context) -> Request | None:
        is_scrambling = isinstance(self.phase, Scrambling)
        return self.offer.request(context, self._scrambled) if is_scrambling else None

    def _begin_as_it_is(self, context: Context) -> Sequence[Decision]:
        """Unless a late turn has completed the scramble, the attempt is practice."""
        asked_ms, self._asked_ms = self._asked_ms, None
        if asked_ms is None or self._memo:
            return ()
        if context.cube.is_solved:
            # Someone who cannot see that the cube has stopped the clock presses the key too.
            is_untouched = self.phase == Scrambling(context.log.end - 1)
            return [] if self._result and is_untouched else [Noted(NOT_SCRAMBLED)]
        memo = MemoBegan(asked_ms, context.settings.options.frame)
        if self.ready:
            return [memo]
        return [Ready(Origin.HAND, context.cube.facelets, context.log.end - 1, context.now), memo]

    def _inspects(self, settings: SessionSettings) -> bool:
        return False

    def _describe(self, solve: Solve, attempt: SolveAttempt, context: Context) -> Solve:
        solve = replace(super()._describe(solve, attempt, context), event=Event.BLINDFOLD)
        if self._memo is None:
            return replace(solve, counts=False, reason=Reason.UNSEEN)
        if solve.penalty is Penalty.DNF and solve.reason is Reason.UNSURE:
            # A DNF has no time to doubt, and leaving it out would flatter the success rate.
            solve = replace(solve, counts=True, reason=None)
        if self._memo.ms < context.slept_ms:
            solve = replace(solve, counts=False, reason=Reason.INTERRUPTED)
        memo_ms = max(0, round(attempt.entries[0].ms - self._memo.ms)) if solve.turns else solve.ms
        return replace(
            solve,
            ms=memo_ms + solve.ms if solve.turns else memo_ms,
            memo_ms=memo_ms,
            turns=tuple(replace(turn, ms=memo_ms + turn.ms) for turn in solve.turns),
            grip=self._memo.grip,
        )

    def _end_in_memo(
        self, attempt: SolveAttempt, stopped_ms: float, context: Context
    ) -> list[Decision]:
        """A memo that is given up is a DNF like any other."""
        onwards = [Offered(""), Scrambling(context.log.end - 1)]
        if self._memo is None:
            return onwards
        scramble = self.offer.scramble if attempt.ready.origin is Origin.OFFER else ""
        reason = attempt.unfair(scramble)
        solve = Solve(
            ms=round(stopped_ms - self._memo.ms),
            scramble=scramble,
            penalty=Penalty.DNF,
            state=attempt.start.facelets,
            recording_ms=round(self._memo.ms),
            counts=reason is None,
            reason=reason,
        )
        return [Finished(self._describe(solve, attempt, context)), *onwards]
