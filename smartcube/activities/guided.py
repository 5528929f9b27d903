"""The guided solve: a round in which a plan is shown, all the time or a step on request."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace as replace_options
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import asdict, replace

from smartcube.activities.attempt import Origin, Ready, Scrambling, SolveAttempt, Solving
from smartcube.activities.base import (
    PAUSE_MS,
    Action,
    Activity,
    AskForHint,
    Context,
    CubeChange,
    Decision,
    Guidance,
    Hinted,
    Mark,
    MarkKind,
    Request,
    SessionSettings,
    TookUp,
    WrittenPlan,
    guide_for,
    wrong_turns,
)
from smartcube.activities.readiness import OWN_SCRAMBLE_MS
from smartcube.activities.round import Round, RoundScene
from smartcube.algs.sheet import OwnAlgorithms
from smartcube.cube import Cube
from smartcube.solver.guide import Guide
from smartcube.solver.guide_breaks import own_targets
from smartcube.solver.plan import Options, Plan, Style
from smartcube.solves.solve import Solve, StepTime

REPLAN_MS = 3000
"""Someone off the route may be making the step their own way, and stop to think in it."""
OWN_WAY = "own way"


class PlanRequest(Request, frozen=True):
    cube: Cube
    options: Options
    begun: tuple[int, ...] = ()
    """The targets that a blindfold solver has chosen so far."""

    def answer(self, seed: int, own: Callable[[], OwnAlgorithms]) -> TookUp:
        return TookUp(WrittenPlan.of(self.plan(own)))

    def plan(self, own: Callable[[], OwnAlgorithms]) -> Plan:
        from smartcube.solver.planner import plan  # numpy is slow to import

        algorithms = own() if self.options.style is Style.THREE_STYLE else ()
        return plan(self.cube, self.options, algorithms, self.begun)


class Portion(NamedTuple):
    """Some of the solve, up to `ms`: a step of the plan, or turns that followed none."""

    ms: float
    plan: Plan | None
    """Of that one step."""


class GuidedScene(RoundScene, frozen=True, kw_only=True):
    is_wanted: bool = False
    """A plan is on show, or on its way."""
    recap: tuple[Plan, ...] = ()
    """The steps of the solve that has just ended, each as a plan of its own."""


class GuidedSolve(Round):
    name = "guided"
    waits_after_solve = True

    def __init__(self, before: Activity | None = None) -> None:
        super().__init__(before)
        self._guide: Guide | None = None
        self._is_hinting = False
        self._portions: list[Portion] = []
        self._changed_ms = 0.0
        self._planned: tuple[Options, float] | None = None
        """The options that the plan was last asked for with, and when."""
        self._replanning: PlanRequest | None = None
        """Asked for until it comes, since the person may not wait for it."""
        self._begun: tuple[int, ...] = ()
        """The targets that were last planned for. They are not asked for twice."""

    def scene(self, settings: SessionSettings) -> GuidedScene:
        steps = tuple(portion.plan for portion in self._portions if portion.plan)
        scene = GuidedScene(**asdict(super().scene(settings)), recap=() if self.ready else steps)
        if self.ready:
            scene = replace(scene, actions=(AskForHint, *scene.actions))
        if self.ready and self._is_shown(settings):
            frame = self._guide.frame if self._guide else scene.frame
            return replace(scene, guide=self._guide, frame=frame, is_wanted=True)
        return scene

    def see(self, change: CubeChange, settings: SessionSettings) -> Sequence[Mark]:
        marks = [*super().see(change, settings)]
        before, self._changed_ms = self._guide, change.ms
        if before is None:
            return marks
        self._guide = after = change.move(before)
        is_shown = self._is_shown(settings)
        if is_shown and not self._is_still_mixing(change.ms):
            marks += wrong_turns(before, after, change)
        if after.step_index > before.step_index:
            is_followed = after.step_index == before.step_index + 1
            self._portions.append(Portion(change.ms, before.step_alone if is_followed else None))
            self._is_hinting = False
            marks.append(Mark(MarkKind.STEP, change.ms))
        return marks

    def apply(self, decision: Decision, cube: Cube) -> None:
        if isinstance(decision, Ready) and self.ready is None:
            self._portions = []
        super().apply(decision, cube)
        match decision:
            case TookUp(plan):
                self._guide, self._replanning = guide_for(plan, cube), None
                self._portions.append(Portion(self._changed_ms, None))
                self.was_guided |= plan is not None
            case Hinted():
                self._is_hinting = True
            case Scrambling():
                self._guide, self._replanning, self._is_hinting = None, None, False
                self._begun = ()

    def act(self, action: Action, context: Context) -> Sequence[Decision]:
        if isinstance(action, AskForHint):
            return [Hinted()]
        return super().act(action, context)

    def decide(self, context: Context) -> Sequence[Decision]:
        decisions = super().decide(context)
        if not decisions and self._guide and self._is_outdated(self._guide, context):
            return [TookUp(None)]
        return decisions

    def request(self, context: Context) -> Request | None:
        if not (self.ready and self._is_shown(context.settings)):
            return super().request(context)
        guide, options = self._guide, context.settings.options
        begun = own_targets(guide, options) if guide and not self._replanning else ()
        if guide and begun and begun != self._begun:
            self._replanning, self._begun = PlanRequest(guide.plan.start, options, begun), begun
        if self._replanning:
            return self._replanning
        if guide and not guide.lost:
            return None
        if isinstance(self.phase, Solving) and not context.has_rested(self._patience(context)):
            return None
        self._planned = options, context.now
        # A blindfold solver's letters belong to one grip. Anyone else keeps the one they have.
        if guide and options.style is not Style.THREE_STYLE:
            options = replace_options(options, frame=guide.frame)
        return PlanRequest(context.cube, options)

    def _is_shown(self, settings: SessionSettings) -> bool:
        return self._is_hinting or settings.guidance is Guidance.ON

    def _inspects(self, settings: SessionSettings) -> bool:
        return settings.inspection and not self._is_shown(settings)

    def _is_still_mixing(self, turned_ms: float) -> bool:
        """Whether a turn comes too soon after a pause in mixing for the plan to have been read."""
        ready = self.ready
        if ready is None or ready.origin is not Origin.HAND or ready.index == 0:
            return False
        return turned_ms < ready.ms + OWN_SCRAMBLE_MS

    def _is_outdated(self, guide: Guide, context: Context) -> bool:
        if self._planned is None or self._planned[0] != context.settings.options:
            return True
        if guide.on_route:
            return False
        turned_ms = context.log.entries[-1].ms
        was_disturbed = (
            self._planned[1] <= context.resynced_ms and turned_ms <= context.resynced_ms + 500
        )
        return was_disturbed or self._is_still_mixing(turned_ms)

    def _patience(self, context: Context) -> float:
        """How long the cube must rest before it gets a new plan."""
        follows_turn = context.log.entries[-1].turn is not None
        return REPLAN_MS if self._guide and follows_turn and not self._is_hinting else PAUSE_MS

    def _describe(self, solve: Solve, attempt: SolveAttempt, context: Context) -> Solve:
        arrivals = [entry.ms for entry in attempt.entries if entry.turn]
        steps = tuple(self._step_times(arrivals, solve, context.settings.options))
        spans = zip(steps, pairwise([0, *(step.end for step in steps)]), strict=True)
        followed = sum(end - begin for step, (begin, end) in spans if step.label != OWN_WAY)
        solve = super()._describe(solve, attempt, context)
        # Someone who ignores the guide can still end one of its steps by chance.
        return replace(solve, steps=steps) if 2 * followed > len(solve.turns) else solve

    def _step_times(
        self, arrivals: Sequence[float], solve: Solve, options: Options
    ) -> Iterator[StepTime]:
        begin, times = 0, [turn.ms for turn in solve.turns]
        for ms, plan in [*self._portions, Portion(arrivals[-1], None)]:
            step = plan.steps[0] if plan else None
            if (end := bisect_right(arrivals, ms)) > begin:
                yield StepTime(
                    label=step.kind.value if step else OWN_WAY,
                    thinking_ms=times[begin] - times[max(0, begin - 1)],
                    turning_ms=times[end - 1] - times[begin],
                    end=end,
                    letters=step.label if step and options.style is Style.THREE_STYLE else "",
                )
                begin = end
