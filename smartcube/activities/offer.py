"""A scramble on offer, and the way to it from wherever the cube is. No pause withdraws it."""

from collections.abc import Callable
from difflib import SequenceMatcher
from random import Random

from smartcube.activities.base import (
    PAUSE_MS,
    Context,
    CubeChange,
    Decision,
    Request,
    WrittenPlan,
    guide_for,
)
from smartcube.algs.sheet import OwnAlgorithms
from smartcube.cube import SOLVED, Cube, Move, parse
from smartcube.cube.alg import cancel, spell
from smartcube.cube.frame import HOME
from smartcube.errors import SmartcubeError
from smartcube.solver.guide import Guide
from smartcube.solver.plan import plain_plan
from smartcube.solver.scramble import Scrambled, random_position, route

MAX_MOVES = 1000
LONGEST_WAY_BACK = 12
"""Beyond this many moves, a fresh route is shorter than going back and then on."""
FIRST_MOVES = 2
MOVES_IN_A_ROW = 4
EARLY_MOVES = 8
"""A person has begun a scramble who makes its first moves, or some in a row among its early ones.

Someone who scrambles by hand does either by chance about once in 200 times.
"""


class Offered(Decision, frozen=True, tag="offered"):
    scramble: str
    """Moves from a solved cube. With none, nothing is on offer."""

    def check(self) -> None:
        parse(self.scramble)


class Routed(Decision, frozen=True, tag="routed"):
    """Another way to the scramble that is on offer."""

    plan: WrittenPlan

    def check(self) -> None:
        self.plan.read()


class ScrambleRequest(Request, frozen=True):
    goal: str = ""
    """A scramble or a state, or nothing for a random one."""
    scrambled: Scrambled = Scrambled.WHOLE

    def answer(self, seed: int, own: Callable[[], OwnAlgorithms]) -> Offered:
        goal = self.goal or random_position(self.scrambled, Random(seed)).facelets
        return Offered(spell(route(SOLVED, goal).moves))


class RouteRequest(Request, frozen=True):
    cube: Cube
    goal: str

    def answer(self, seed: int, own: Callable[[], OwnAlgorithms]) -> Routed:
        return Routed(
            WrittenPlan.of(plain_plan(self.cube, {"Scramble": route(self.cube, self.goal)}))
        )


class Offer:
    def __init__(self) -> None:
        self.scramble = ""
        self.target: Cube | None = None
        self.guide: Guide | None = None
        self.goal: str | None = None
        """What the person has asked for, until it is on offer. Empty is any random state."""
        self.is_mixing = False
        """The cube has not begun the scramble since it was last solved."""
        self._early: list[Move] = []

    def see(self, change: CubeChange) -> None:
        if self.scramble and change.cube.is_solved:
            self._start(change.cube)
        elif self.guide:
            self.guide = change.move(self.guide)
            if change.turn and len(self._early) < 2 * EARLY_MOVES:
                self._early.append(change.turn)
            self.is_mixing = self.is_mixing and not self._is_begun(self.guide)

    def catch_up(self, cube: Cube) -> None:
        """An offer is not shown the turns of a solve."""
        self.guide = self.guide and self.guide.jumped(cube)
        self.is_mixing = cube.is_solved

    def apply(self, decision: Decision, cube: Cube) -> None:
        match decision:
            case Offered(""):
                self.scramble, self.target, self.guide = "", None, None
            case Offered(scramble):
                self.scramble, self.target, self.goal = scramble, Cube.of(scramble), None
                self._start(cube)
            case Routed(plan):
                self.guide = guide_for(plan, cube)

    def request(self, context: Context, scrambled: Scrambled) -> Request | None:
        if self.guide is None or self.target is None:
            return ScrambleRequest(self.goal or "", scrambled)
        has_way = self.guide.upcoming and len(self.guide.way_back) <= LONGEST_WAY_BACK
        if has_way or self.guide.done or self.is_mixing or not context.has_rested(PAUSE_MS):
            return None
        return RouteRequest(context.cube, self.target.facelets)

    def _start(self, cube: Cube) -> None:
        plan = plain_plan(SOLVED, {"Scramble": parse(self.scramble)})
        self.guide = Guide.start(plan).jumped(cube)
        self.is_mixing, self._early = cube.is_solved, []

    def _is_begun(self, guide: Guide) -> bool:
        if guide.on_route and (guide.move_index >= FIRST_MOVES or guide.done):
            return True
        meant = cancel(HOME.follow(guide.plan.moves[:EARLY_MOVES])[0])
        matcher = SequenceMatcher(None, meant, cancel(self._early)[:EARLY_MOVES])
        return matcher.find_longest_match().size >= MOVES_IN_A_ROW


def checked_scramble(text: str) -> str:
    """Text that a person gave as a scramble or a state, or SmartcubeError."""
    text = text.strip()
    if Cube.read(text).is_solved:
        raise SmartcubeError("That scramble leaves the cube solved." if text else "It is empty.")
    if not Cube.is_state(text) and len(parse(text).expand()) > MAX_MOVES:
        raise SmartcubeError(f"A scramble to follow has at most {MAX_MOVES:,} moves.")
    return text
