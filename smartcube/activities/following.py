"""Following some moves from the lab, with no clock."""

from collections.abc import Callable, Sequence

from smartcube.activities.base import (
    PAUSE_MS,
    Action,
    Activity,
    Context,
    CubeChange,
    Decision,
    Leave,
    Left,
    Mark,
    Request,
    Scene,
    SessionSettings,
    TookUp,
    WrittenPlan,
    guide_for,
    wrong_turns,
)
from smartcube.algs.sheet import OwnAlgorithms
from smartcube.cube import Cube, parse
from smartcube.cube.frame import HOME
from smartcube.solver.guide import Guide
from smartcube.solver.plan import plain_plan
from smartcube.solver.scramble import route


class Follow(Action, frozen=True, tag="follow"):
    """Guide the cube to `start`, and then through these moves."""

    start: str
    moves: str


class FollowRequest(Request, frozen=True):
    cube: Cube
    task: Follow

    def answer(self, seed: int, own: Callable[[], OwnAlgorithms]) -> TookUp:
        parts = {"Scramble": route(self.cube, self.task.start), "Solution": parse(self.task.moves)}
        return TookUp(WrittenPlan.of(plain_plan(self.cube, parts)))


class FollowingScene(Scene, frozen=True):
    pass


class Following(Activity):
    name = "following"
    begun_by = (Follow,)

    def __init__(self, before: Activity | None = None) -> None:
        self._task: Follow | None = None
        self._guide: Guide | None = None

    def scene(self, settings: SessionSettings) -> FollowingScene:
        frame = self._guide.frame if self._guide else HOME
        return FollowingScene(actions=(Leave,), guide=self._guide, frame=frame)

    def see(self, change: CubeChange, settings: SessionSettings) -> Sequence[Mark]:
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

    def request(self, context: Context) -> Request | None:
        has_way = self._guide is not None and bool(self._guide.upcoming)
        if self._task and not has_way and context.has_rested(PAUSE_MS):
            return FollowRequest(context.cube, self._task)
        return None
