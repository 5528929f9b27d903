"""Scramble, ready, solve: the loop that guided and timed solves share.

| Phase      | When                                                  | Next              |
|------------|-------------------------------------------------------|-------------------|
| Scrambling | the scramble on offer is reached                      | Ready             |
| Scrambling | the cube rests, and that scramble was never begun     | Ready, by hand    |
| Scrambling | the cube is solved, and that was a solve after all    | Ready, by hand    |
| any        | the person says to start from here                    | Ready             |
| Ready      | the scramble's last turn goes too far                 | Scrambling        |
| Ready      | the cube was woken or corrected, and then rests       | Ready, Scrambling |
| Ready      | the person restarts inspection                        | Ready             |
| Ready      | any other turn                                        | Solving           |
| Solving    | a few turns are taken back, and the cube rests        | Ready             |
| Solving    | by hand, the scramble on offer is reached after all   | Ready             |
| Solving    | solved, given up, a +2 taken, or ten minutes of rest  | Scrambling        |
"""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from smartcube.activities import readiness
from smartcube.activities.attempt import (
    Origin,
    Ready,
    RoundPhase,
    Scrambling,
    SolveAttempt,
    Solving,
)
from smartcube.activities.base import (
    Action,
    Actions,
    Activity,
    Context,
    CubeChange,
    Decision,
    Finished,
    GiveUp,
    Leave,
    Mark,
    MarkKind,
    Noted,
    Request,
    Scene,
    SessionSettings,
    wrong_turns,
)
from smartcube.activities.offer import Offer, Offered, checked_scramble
from smartcube.cube import Cube
from smartcube.errors import SmartcubeError
from smartcube.solver.scramble import Scrambled
from smartcube.solves.solve import Penalty, Reason, Solve, is_mixed, is_one_short
from smartcube.tracking.log import turns_of

ONE_SHORT_MS = 1500
WALKED_AWAY_MS = 600_000
MAX_TURNS = 10_000
"""A solve that is not over after so many is left, as if the person had walked away."""
MIN_TURNS = 10
"""Fewer than this, on a cube that was not brought to a scramble, are fiddling."""
UNTIMED = "That solve is not saved: its start or its end was not seen, so it has no time."


class NewScramble(Action, frozen=True, tag="new-scramble"):
    text: str = ""
    """A scramble or a state to go to, or nothing for a random one."""

    def refusal(self) -> str:
        try:
            if self.text:
                checked_scramble(self.text)
        except SmartcubeError as error:
            return str(error)
        return ""


class SolveFromHere(Action, frozen=True, tag="solve-from-here"):
    """Take the cube as it is for the scramble."""


class TakePlusTwo(Action, frozen=True, tag="take-plus-two"):
    """End a solve that is one turn short."""

    label, key = "Stop here, with +2", "+"


class RestartInspection(Action, frozen=True):
    """A recording keeps only the `Ready` that this leads to."""

    label, key = "Restart inspection", "Space"


class RoundScene(Scene, frozen=True, kw_only=True):
    phase: RoundPhase | None = None
    ready: Ready | None = None
    scramble: str = ""
    """The one on offer, or being solved."""
    is_mixing: bool = False
    """The person has not begun that scramble, so other turns may be a scramble of their own."""


class Round(Activity):
    begun_by: ClassVar[Actions] = (NewScramble, SolveFromHere)
    waits_after_solve: ClassVar[bool] = False
    """Whether the next scramble waits for the person."""

    def __init__(self, before: Activity | None = None) -> None:
        self.phase: RoundPhase | None = None
        """None until the cube has been seen."""
        self.ready: Ready | None = None
        """The start, which is kept through the solve."""
        self.offer = Offer()
        self.was_guided = False
        self._said_ms: float | None = None
        """When the person said to start from here, until the cube's state is certain."""
        self._last_found: SolveAttempt | None = None
        """The attempt as it was last judged, since the log forgets the start of a long one."""
        if isinstance(before, Round):
            self.phase, self.ready, self.offer = before.phase, before.ready, before.offer
            self.was_guided, self._last_found = before.was_guided, before._last_found

    def scene(self, settings: SessionSettings) -> RoundScene:
        is_scrambling = isinstance(self.phase, Scrambling)
        is_hidden = self._is_waiting and self.offer.is_mixing
        guide = self.offer.guide if is_scrambling and not is_hidden else None
        actions: Actions = ()
        if isinstance(self.phase, Solving):
            actions = (GiveUp, TakePlusTwo) if self.phase.is_one_short else (GiveUp,)
        elif isinstance(self.phase, Ready) and self.phase.inspected_ms is not None:
            actions = (RestartInspection,)
        return RoundScene(
            actions=actions,
            guide=guide,
            frame=guide.frame if guide else settings.options.frame,
            phase=self.phase,
            ready=self.ready,
            scramble=self.offer.scramble,
            is_mixing=is_scrambling and (guide is None or self.offer.is_mixing),
        )

    def see(self, change: CubeChange, settings: SessionSettings) -> Sequence[Mark]:
        before = self.offer.guide
        if self.ready and self.ready.origin is not Origin.HAND and isinstance(self.phase, Solving):
            return ()
        self.offer.see(change)
        is_following = isinstance(self.phase, Scrambling) and not self.offer.is_mixing
        return wrong_turns(before, self.offer.guide, change) if is_following else ()

    def apply(self, decision: Decision, cube: Cube) -> None:
        self.offer.apply(decision, cube)
        if isinstance(decision, RoundPhase):
            self.phase = decision
        if isinstance(decision, Ready):
            self.ready = decision
        elif isinstance(decision, Scrambling):
            self.ready, self.was_guided = None, False
            self.offer.catch_up(cube)

    def request(self, context: Context) -> Request | None:
        if not isinstance(self.phase, Scrambling):
            return None
        was_asked = self.offer.goal is not None or bool(self.offer.scramble)
        is_due = context.settings.scrambles and not self.phase.waits
        return self.offer.request(context, Scrambled.WHOLE) if was_asked or is_due else None

    def act(self, action: Action, context: Context) -> Sequence[Decision]:
        match action:
            case GiveUp() if self.ready and context.cube.facelets == self.ready.state:
                return [replace(self.ready, index=context.log.end - 1)]
            case GiveUp():
                return self._end(context, Penalty.DNF)
            case TakePlusTwo() if is_one_short(context.cube):
                return self._end(context, Penalty.PLUS_TWO)
            case RestartInspection() if self.ready:
                return [replace(self.ready, inspected_ms=context.now)]
            case Leave():
                return self._abandon(context)
            case SolveFromHere():
                self._said_ms = context.now
                return self._abandon(context)
            case NewScramble("") if self._is_waiting and self.offer.scramble:
                return [Scrambling(context.log.end - 1)]
            case NewScramble(text):
                self.offer.goal = text.strip()
                abandoned = self._abandon(context)
                return [*abandoned, Offered(""), Scrambling(context.log.end - 1)]
        return ()

    def decide(self, context: Context) -> Sequence[Decision]:
        here, inspects = context.log.end - 1, self._inspects(context.settings)
        if (said_ms := self._said_ms) is not None:
            self._said_ms = None
            if not context.cube.is_solved:
                # Turns that were heard while the state was in doubt may be the solve's.
                last = context.log.entries[-1]
                is_late = readiness.was_reported(last) and last.ms > said_ms
                origin = Origin.OFFER if context.cube == self.offer.target else Origin.SAID
                return [_ready(Origin.HAND if is_late else origin, here, context, inspects)]
        if self.phase is None:
            is_solved = context.cube.is_solved
            return [Scrambling(here) if is_solved else _ready(Origin.HAND, here, context)]
        if self.ready is None or self.ready.origin is Origin.HAND:
            since = self.phase.index if isinstance(self.phase, Scrambling) else self._after_ready
            if (index := readiness.reached(self.offer, context.log, since)) is not None:
                return [_ready(Origin.OFFER, index, context, inspects, _made_by(index, context))]
        if isinstance(self.phase, Scrambling):
            return self._while_scrambling(self.phase, context)
        assert self.ready, "Solving follows Ready"
        attempt = self._attempt(self.ready, context)
        if isinstance(self.phase, Ready):
            return self._while_ready(attempt, context, inspects)
        return self._while_solving(self.phase, attempt, context)

    def _attempt(self, ready: Ready, context: Context) -> SolveAttempt:
        self._last_found = SolveAttempt.find(ready, context.log, self._last_found)
        return self._last_found

    @property
    def _after_ready(self) -> int:
        return self.ready.index + 1 if self.ready else 0

    @property
    def _is_waiting(self) -> bool:
        return isinstance(self.phase, Scrambling) and self.phase.waits

    def _while_scrambling(self, phase: Scrambling, context: Context) -> Sequence[Decision]:
        if readiness.is_scrambled_by_hand(self.offer, context, phase.index):
            return [_ready(Origin.HAND, context.log.end - 1, context)]
        index = readiness.overlooked_start(context.log, phase.index)
        return [] if index is None else [_ready(Origin.HAND, index, context)]

    def _while_ready(
        self, attempt: SolveAttempt, context: Context, inspects: bool
    ) -> Sequence[Decision]:
        ready, here = attempt.ready, context.log.end - 1
        if ready.inspected_ms is not None and (not inspects or context.slept_ms > ready.ms):
            return [replace(ready, inspected_ms=None)]
        is_offered = ready.origin is Origin.OFFER
        ends = context.log.since(attempt.index)[:2]
        if is_offered and ends[0].ms <= ready.ms and readiness.overshoots(ends):
            return [Scrambling(attempt.index + 1)]
        has_begun = readiness.has_begun(attempt, context)
        if has_begun is None:
            return []
        if has_begun:
            return [Mark(MarkKind.START, context.now), Solving(attempt.started_ms)]
        if is_offered or context.cube.is_solved:
            return [Scrambling(here)]
        return [replace(ready, state=context.cube.facelets, index=here, ms=context.now)]

    def _while_solving(
        self, phase: Solving, attempt: SolveAttempt, context: Context
    ) -> Sequence[Decision]:
        if not attempt.entries:
            return [attempt.ready]
        if (index := readiness.false_start(attempt, context)) is not None:
            return [replace(attempt.ready, index=index)]
        if attempt.is_solved:
            return self._end(context, Penalty.NONE)
        if len(attempt.entries) >= MAX_TURNS or context.has_rested(WALKED_AWAY_MS):
            return [*self._abandon(context), _ready(Origin.HAND, context.log.end - 1, context)]
        is_short = is_one_short(context.cube) and context.has_rested(ONE_SHORT_MS)
        return [] if is_short == phase.is_one_short else [Solving(phase.started_ms, is_short)]

    def _abandon(self, context: Context) -> list[Decision]:
        """The person has gone on to something else, which is no DNF unless they say so."""
        if not (isinstance(self.phase, Solving) and self.ready):
            return []
        if self.ready.origin is Origin.HAND or self.was_guided:
            return [Scrambling(context.log.end - 1)]
        return self._end(context, Penalty.DNF, is_left=True)

    def _end(self, context: Context, penalty: Penalty, is_left: bool = False) -> list[Decision]:
        assert self.ready, "Solving follows Ready"
        attempt = self._attempt(self.ready, context)
        solve = None
        if turns_of(attempt.entries):
            solve = attempt.result(self.offer.scramble, penalty, context)
            solve = replace(solve, counts=False, reason=Reason.UNSEEN) if is_left else solve
            solve = self._describe(solve, attempt, context)
        is_kept = solve is not None and _is_worth_keeping(solve, attempt)
        ended: list[Decision] = []
        if solve and is_kept:
            ended += [Mark(MarkKind.SOLVED, context.now), Finished(solve)]
        elif attempt.is_solved and not all(entry.turn for entry in attempt.entries):
            ended.append(Noted(UNTIMED))
        if self.ready.origin is Origin.OFFER:
            ended.append(Offered(""))
        has_recap = attempt.is_solved and (is_kept or bool(solve and solve.steps))
        return [*ended, Scrambling(attempt.end - 1, waits=self.waits_after_solve and has_recap)]

    def _inspects(self, settings: SessionSettings) -> bool:
        return settings.inspection

    def _describe(self, solve: Solve, attempt: SolveAttempt, context: Context) -> Solve:
        """Add what the turns alone do not tell."""
        solve = replace(solve, grip=context.settings.options.frame)
        if self.was_guided:
            reason = Reason.UNSEEN if solve.reason is Reason.UNSEEN else Reason.GUIDED
            return replace(solve, guided=True, counts=False, reason=reason)
        return solve


def _ready(
    origin: Origin, index: int, context: Context, inspects: bool = False, ms: float | None = None
) -> Ready:
    ms = context.now if ms is None else ms
    inspected_ms = ms if inspects and origin is not Origin.HAND else None
    return Ready(origin, context.log.since(index)[0].state.facelets, index, ms, inspected_ms)


def _made_by(index: int, context: Context) -> float:
    """The latest that this entry's turn can have been made, so that no inspection is too long."""
    heard = filter(readiness.was_reported, context.log.since(index))
    return next((entry.ms for entry in heard), context.now)


def _is_worth_keeping(solve: Solve, attempt: SolveAttempt) -> bool:
    """Fiddling with a solved cube is not."""
    origin = attempt.ready.origin
    is_unseen = solve.reason is Reason.UNSEEN or solve.has_gap
    if solve.counts or (origin is Origin.OFFER and not is_unseen):
        return True
    is_meant = origin is not Origin.HAND or bool(solve.steps) or is_mixed(attempt.start)
    return is_meant and len(solve.turns) >= MIN_TURNS
