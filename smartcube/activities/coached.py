"""The coached solve: a round in which each step gets a verdict, and hints come one at a time."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace as replace_fields
from typing import TYPE_CHECKING

from msgspec.structs import asdict, replace

from smartcube.activities.base import (
    Action,
    Activity,
    AskForHint,
    Change,
    Coached,
    Decision,
    Hinted,
    Mark,
    MarkKind,
    Moment,
    Settings,
)
from smartcube.activities.position import CarriedOn, CarryOn, Rested, Trail
from smartcube.activities.round import Round, RoundScene
from smartcube.cube import Cube, Frame
from smartcube.solves.solve import is_mixed

if TYPE_CHECKING:
    from smartcube.training.coach import Coaching


class Held(Decision, frozen=True, tag="held"):
    """A step begins from this state, in this grip."""

    state: str
    grip: Frame
    slices: bool
    is_new_solve: bool


class CoachedScene(RoundScene, frozen=True, kw_only=True):
    coaching: Coaching | None = None
    """Of the solve under way, or else of the last."""


class CoachedSolve(Round):
    name = "coached"
    waits_after_solve = True

    def __init__(self, before: Activity | None = None) -> None:
        super().__init__(before)
        self._coaching: Coaching | None = None
        self._trail = Trail()
        self._is_whole = False
        """It began from a full scramble, and has not been reported yet."""

    def scene(self, settings: Settings) -> CoachedScene:
        coaching = self._coaching
        scene = CoachedScene(**asdict(super().scene(settings)), coaching=coaching)
        if self.ready and coaching:
            can_hint = coaching.has_more_hints
            return replace(scene, frame=coaching.frame, can_hint=can_hint, reads_slices=True)
        return scene

    def see(self, change: Change, settings: Settings) -> Sequence[Mark]:
        marks = [*super().see(change, settings)]
        if self.ready and (before := self._coaching):
            self._trail.see(change)
            after = before.turned(change.turn) if change.turn else before.afresh(change.cube)
            self._coaching = after
            if after.steps > before.steps:
                marks.append(Mark(MarkKind.STEP, change.ms))
            elif after.verdict.is_mistake and not before.verdict.is_mistake:
                self.was_guided = True  # It comes with the way back.
                marks.append(Mark(MarkKind.WRONG_TURN, change.ms))
        return marks

    def apply(self, decision: Decision, cube: Cube) -> None:
        from smartcube.training.coach import Coaching

        super().apply(decision, cube)
        coaching = self._coaching
        match decision:
            case Held(state, grip, slices, is_new_solve=False) if coaching:
                afresh = coaching.afresh(Cube.from_facelets(state))
                self._coaching = replace_fields(afresh, grip=grip, slices=slices)
            case Held(state, grip, slices):
                self._coaching = Coaching(Cube.from_facelets(state), grip, slices)
            case Hinted() if coaching:
                self._coaching, self.was_guided = coaching.hinted(), True
            case Rested() if coaching:
                self._coaching = coaching.rested()
                self.was_guided |= self._coaching.verdict.is_mistake
            case CarriedOn() if coaching:
                self._coaching = coaching.afresh(cube)

    def act(self, action: Action, moment: Moment) -> Sequence[Decision]:
        match action:
            case AskForHint() if self.ready:
                return [Hinted()]
            case CarryOn() if self.ready:
                return [CarriedOn()]
        return super().act(action, moment)

    def decide(self, moment: Moment) -> Sequence[Decision]:
        coaching, options = self._coaching, moment.settings.options
        if coaching and coaching.done and self._is_whole:
            self._is_whole = False
            return [Coached(coaching.hints_used, coaching.steps)]
        if (decisions := super().decide(moment)) or not self.ready:
            return decisions
        # A round ends after a long rest. The learner's solve does not, if the cube is as it was.
        if coaching is None or coaching.cube != moment.cube:
            self._is_whole = is_mixed(moment.cube)
            return [Held(moment.cube.facelets, options.frame, options.slices, is_new_solve=True)]
        if (coaching.grip, coaching.slices) != (options.frame, options.slices):
            return [Held(moment.cube.facelets, options.frame, options.slices, is_new_solve=False)]
        return self._trail.rest(moment)

    def _inspects(self, settings: Settings) -> bool:
        return False
