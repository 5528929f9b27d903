"""The coached solve: a round in which each step gets a verdict, and hints come one at a time."""

from collections.abc import Sequence
from dataclasses import replace as replace_fields

from msgspec.structs import asdict, replace

from smartcube.activities.base import (
    Action,
    Activity,
    AskForHint,
    Context,
    CubeChange,
    Decision,
    Hinted,
    Mark,
    MarkKind,
    SessionSettings,
    SolvedWithCoach,
)
from smartcube.activities.position import CarriedOn, CarryOn, PositionWatcher, Rested, offered_in
from smartcube.activities.round import Round, RoundScene
from smartcube.cube import Cube, Frame, Move
from smartcube.solves.solve import is_mixed
from smartcube.training.coach import Coaching


class StepBegan(Decision, frozen=True, tag="held"):
    """A step begins from this state, in this grip."""

    state: str
    grip: Frame
    slices: bool
    is_new_solve: bool

    def check(self) -> None:
        Cube.from_facelets(self.state)


class CoachedScene(RoundScene, frozen=True, kw_only=True):
    coaching: Coaching | None = None
    """Of the solve under way, or else of the last."""

    def follows(self, move: Move) -> bool:
        return bool(self.guide or (self.ready and self.coaching)) and not move.is_rotation


class CoachedSolve(Round):
    name = "coached"
    waits_after_solve = True

    def __init__(self, before: Activity | None = None) -> None:
        super().__init__(before)
        self._coaching: Coaching | None = None
        self._watcher = PositionWatcher()
        self._is_whole = False
        """The solve began from a full scramble, and has not been reported yet."""

    def scene(self, settings: SessionSettings) -> CoachedScene:
        coaching = self._coaching
        scene = CoachedScene(**asdict(super().scene(settings)), coaching=coaching)
        if self.ready and coaching:
            actions = offered_in(coaching) + scene.actions
            return replace(scene, actions=actions, frame=coaching.frame)
        return scene

    def see(self, change: CubeChange, settings: SessionSettings) -> Sequence[Mark]:
        marks = [*super().see(change, settings)]
        if self.ready and (before := self._coaching):
            self._watcher.see(change)
            after = before.turned(change.turn) if change.turn else before.afresh(change.cube)
            self._coaching = after
            if after.steps > before.steps:
                marks.append(Mark(MarkKind.STEP, change.ms))
            elif after.verdict.is_mistake and not before.verdict.is_mistake:
                self.was_guided = True  # It comes with the way back.
                marks.append(Mark(MarkKind.WRONG_TURN, change.ms))
        return marks

    def apply(self, decision: Decision, cube: Cube) -> None:
        super().apply(decision, cube)
        coaching = self._coaching
        match decision:
            case StepBegan(state, grip, slices, is_new_solve=False) if coaching:
                afresh = coaching.afresh(Cube.from_facelets(state))
                self._coaching = replace_fields(afresh, grip=grip, slices=slices)
            case StepBegan(state, grip, slices):
                self._coaching = Coaching(Cube.from_facelets(state), grip, slices)
            case Hinted() if coaching:
                self._coaching, self.was_guided = coaching.hinted(), True
            case Rested() if coaching:
                self._coaching = coaching.rested()
                self.was_guided |= self._coaching.verdict.is_mistake
            case CarriedOn() if coaching:
                self._coaching = coaching.afresh(cube)

    def act(self, action: Action, context: Context) -> Sequence[Decision]:
        match action:
            case AskForHint():
                return [Hinted()]
            case CarryOn():
                return [CarriedOn()]
        return super().act(action, context)

    def decide(self, context: Context) -> Sequence[Decision]:
        coaching, options = self._coaching, context.settings.options
        if coaching and coaching.done and self._is_whole:
            self._is_whole = False
            return [SolvedWithCoach(coaching.hints_used, coaching.steps)]
        if (decisions := super().decide(context)) or not self.ready:
            return decisions
        # A round ends after a long rest. The learner's solve does not, if the cube is as it was.
        if coaching is None or coaching.cube != context.cube:
            self._is_whole = is_mixed(context.cube)
            return [
                StepBegan(context.cube.facelets, options.frame, options.slices, is_new_solve=True)
            ]
        if (coaching.grip, coaching.slices) != (options.frame, options.slices):
            return [
                StepBegan(context.cube.facelets, options.frame, options.slices, is_new_solve=False)
            ]
        return self._watcher.rest(context)

    def _inspects(self, settings: SessionSettings) -> bool:
        return False
