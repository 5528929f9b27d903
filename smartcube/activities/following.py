"""Following some moves from the lab, with no clock."""

from collections.abc import Sequence

from smartcube.activities.base import (
    PAUSE_MS,
    Action,
    Activity,
    Change,
    Decision,
    Left,
    Mark,
    Moment,
    Purpose,
    Scene,
    Settings,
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

    def scene(self, settings: Settings) -> FollowingScene:
        return FollowingScene(guide=self._guide, frame=self._guide.frame if self._guide else HOME)

    def see(self, change: Change, settings: Settings) -> Sequence[Mark]:
        before = self._guide
        self._guide = before and change.move(before)
        return wrong_turns(before, self._guide, change)

    def apply(self, decision: Decision, cube: Cube) -> None:
        if isinstance(decision, TookUp):
            self._guide = guide_for(decision.plan, cube)

    def act(self, action: Action, moment: Moment) -> Sequence[Decision]:
        if isinstance(action, Follow):
            self._task = action
            return [TookUp(None)]
        return ()

    def decide(self, moment: Moment) -> Sequence[Decision]:
        return [Left()] if self._guide and self._guide.done else []

    def wish(self, moment: Moment) -> Wish | None:
        has_way = self._guide is not None and bool(self._guide.upcoming)
        if self._task and not has_way and moment.has_rested(PAUSE_MS):
            return Wish(Purpose.ROUTE, moment.cube, goal=self._task.start, moves=self._task.moves)
        return None
