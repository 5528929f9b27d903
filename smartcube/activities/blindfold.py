"""Blindfold attempts: a round whose clock a key starts, and which shows nothing until it is over.

The first turn ends the memo. A solved cube ends the attempt, and so does the key.
"""

from collections.abc import Sequence
from dataclasses import replace as replace_options

from msgspec.structs import asdict, replace

from smartcube.activities.attempt import Origin, Ready, Scrambling, SolveAttempt, Solving
from smartcube.activities.base import (
    Action,
    Activity,
    Context,
    Decision,
    Finished,
    GiveUp,
    Preparation,
    SessionSettings,
    Visibility,
    Wish,
)
from smartcube.activities.offer import Offered
from smartcube.activities.readiness import LATE_TURN_MS, was_reported
from smartcube.activities.round import NewScramble, Round, RoundScene
from smartcube.algs.sheet import OwnAlgorithms
from smartcube.cube import Cube, Frame
from smartcube.solver.plan import Style
from smartcube.solver.scramble import Scrambled
from smartcube.solves.solve import Event, Penalty, Reason, Solve, is_full_scramble, is_one_short
from smartcube.training.records import Debrief, Material

BOUNCE_MS = 1000
"""The key again so soon after it began the memo is a bounce, and not a DNF."""
IN_FLIGHT_MS = 300
"""A turn that is heard this soon after the key was made before it."""


class GoBlind(Action, frozen=True, tag="go-blind"):
    scrambled: Scrambled = Scrambled.WHOLE


class WentBlind(Decision, frozen=True, tag="went-blind"):
    scrambled: Scrambled


class StartOrStop(Action, frozen=True, tag="start-or-stop"):
    """The key."""


class MemoBegan(Decision, frozen=True, tag="memo-began"):
    ms: float
    grip: Frame


class Stopped(Decision, frozen=True, tag="stopped"):
    """The result follows once a last turn that was lost has had time to come to light."""

    ms: float


class Debriefed(Decision, frozen=True, tag="debriefed"):
    debrief: Debrief


class DebriefWish(Preparation, frozen=True, kw_only=True):
    solve: Solve

    def prepare(self, seed: int, own: OwnAlgorithms) -> Debrief:
        from smartcube.training.debrief import debrief

        return debrief(self.solve, self.options, own)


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
    waits_after_solve = False

    def __init__(self, before: Activity | None = None) -> None:
        super().__init__(before)
        self._scrambled = Scrambled.WHOLE
        self._memo: MemoBegan | None = None
        self._stopped_ms: float | None = None
        self._result: Solve | None = None
        self._debrief: Debrief | None = None

    def scene(self, settings: SessionSettings) -> BlindfoldScene:
        visibility = Visibility.NONE if self.ready else Visibility.ALL
        if self._memo and isinstance(self.phase, Ready):
            visibility = Visibility.IN_HAND
        return BlindfoldScene(
            **asdict(replace(super().scene(settings), visibility=visibility, is_training=True)),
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
                self._stopped_ms = ms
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
            case StartOrStop() if self._memo and context.now < self._memo.ms + BOUNCE_MS:
                return ()
            case StartOrStop() | GiveUp():
                return [Stopped(context.now)] if is_running and self._stopped_ms is None else []
        return super().act(action, context)

    def decide(self, context: Context) -> Sequence[Decision]:
        if not self.ready or (stopped_ms := self._stopped_ms) is None:
            return super().decide(context)
        attempt = SolveAttempt.find(self.ready, context.log)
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

    def wish(self, context: Context) -> Wish | None:
        if self._result and self._result.penalty is Penalty.DNF and not self._debrief:
            options = replace_options(context.settings.options, style=Style.THREE_STYLE)
            return DebriefWish(options=options, solve=self._result)
        wish = self.offer.wish(context) if isinstance(self.phase, Scrambling) else None
        is_partial = self._scrambled is not Scrambled.WHOLE
        return replace(wish, only=self._scrambled) if wish and is_partial else wish

    def receive(self, material: Material, context: Context) -> Sequence[Decision]:
        assert isinstance(material, Debrief)
        return [Debriefed(material)]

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
        origin = attempt.ready.origin
        scramble = self.offer.scramble if origin is Origin.OFFER else ""
        reason = None if is_full_scramble(attempt.start, scramble) else Reason.SHORT_SCRAMBLE
        reason = Reason.HAND_SCRAMBLE if origin is Origin.HAND else reason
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
