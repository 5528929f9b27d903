"""Following some moves from the lab, with no clock."""

from collections.abc import Sequence

from smartcube.activities.base import (
    PAUSE_MS,
    Action,
    Activity,
    Change,
    Context,
    Decision,
    Left,
    Mark,
    Purpose,
    Scene,
    SessionSettings,
    TookUp,
    Wish,
    guide_for,
    wrong_turns,
)
from smartcube.cube import Cube
from smartcube.cube.frame import HOME
from smartcube.solver.guide import Guide


class Follow(Action, frozen=True, tag="follow"):
    """Guide the cube to `start`, and then through these moves."""

    start: str
    moves: str


class FollowingScene(Scene, frozen=True):
    pass


class Following(Activity):
    name = "following"
    begun_by = (Follow,)

    def __init__(self, before: Activity | None = None) -> None:
        self._task: Follow | None = None
        self._guide: Guide | None = None

    def scene(self, settings: SessionSettings) -> FollowingScene:
        return FollowingScene(guide=self._guide, frame=self._guide.frame if self._guide else HOME)

    def see(self, change: Change, settings: SessionSettings) -> Sequence[Mark]:
        before = self._guide
        self._guide = before and change.move(before)
        return wrong_turns(before, self._guide, change)

    def apply(self, decision: Decision, cube: Cube) -> None:
        if isinstance(decision, TookUp):
            self._guide = guide_for(decision.plan, cube)

    def act(self, action: Action, context: Context) -> Sequence[Decision]:
        if isinstance(action, Follow):
            self._task = action
            return [TookUp(None)]
        return ()

    def decide(self, context: Context) -> Sequence[Decision]:
        return [Left()] if self._guide and self._guide.done else []

    def wish(self, context: Context) -> Wish | None:
        has_way = self._guide is not None and bool(self._guide.upcoming)
        if self._task and not has_way and context.has_rested(PAUSE_MS):
            return Wish(Purpose.ROUTE, context.cube, goal=self._task.start, moves=self._task.moves)
        return None
