"""Plans a solve by commutators, in any of the styles. The same cube always gets the same plan."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from smartcube.algs.sheet import OwnAlgorithms, Sheet
from smartcube.cube import Cube
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.solver import beam, stages
from smartcube.solver.blindfold import blindfold
from smartcube.solver.learn import learn
from smartcube.solver.openings import Openings
from smartcube.solver.plan import Options, Plan, Step, Style

_Stages = Callable[[Sheet], Sequence[beam.Stage]]


class _Recipe(NamedTuple):
    opening_turns: int
    """How many it may make freely. With none, it still makes one where parity is odd."""
    judges: _Stages
    """The best opening is the one that leaves these least to do."""
    openings_judged: int
    openings_kept: int
    stages: _Stages
    beam_width: int


_RECIPES = {
    Style.PAIRS: _Recipe(4, stages.together, 1600, 16, stages.together, 40),
    Style.GUIDED: _Recipe(4, stages.kind_by_kind, 700, 8, stages.kind_by_kind, 16),
    Style.PURE: _Recipe(0, stages.kind_by_kind, 700, 8, stages.kind_by_kind, 48),
    Style.STAGES: _Recipe(0, stages.kind_by_kind, 700, 8, stages.subgroups, 16),
}


def plan(
    cube: Cube,
    options: Options = Options(),  # noqa: B008
    own: OwnAlgorithms = (),
    begun: tuple[int, ...] = (),
) -> Plan:
    """Steps that solve the cube, named as a person who holds it in `options.frame` sees them.

    `own` is the notation of each of the user's algorithms. In 3-style they replace ours, and the
    memo opens with the targets that are `begun`.
    """
    sheet = options.sheet(own if options.style == Style.THREE_STYLE else ())
    return _planner(sheet).plan(cube, options, begun)


class Planner:
    """Plans with the algorithms of one sheet, for the least cost. It keeps what it builds."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._made = cache(lambda make, *more: make(sheet, *more))
        self._openings = cache(self._openings_of)

    def plan(self, cube: Cube, options: Options, begun: tuple[int, ...] = ()) -> Plan:
        # Reading the stickers again refuses an unsolvable cube, and says what is wrong with it.
        seen = Cube.from_facelets(cube.facelets).seen_from(options.frame)
        if options.style == Style.LEARN:
            return Plan(cube, learn(seen, options), options.frame)
        if options.style == Style.THREE_STYLE:
            turning = {kind: self._made(stages.orientations, kind) for kind in (CORNERS, EDGES)}
            steps, memo = blindfold(seen, options, self.sheet, turning, begun)
            return Plan(cube, steps, options.frame, memo)
        return Plan(cube, self._search(seen, _RECIPES[options.style]), options.frame)

    def _search(self, cube: Cube, recipe: _Recipe) -> tuple[Step, ...]:
        parity = cube.corners.permutation.parity
        openings = self._openings(recipe.judges, max(recipe.opening_turns, parity), parity)
        drafts = openings.best(cube, recipe.openings_judged, recipe.openings_kept)
        return beam.solve(drafts, self._made(recipe.stages), recipe.beam_width).steps

    def _openings_of(self, judges: _Stages, turns: int, parity: int) -> Openings:
        return Openings(self._made(judges), turns, parity, self.sheet.hands)


_planner = lru_cache(maxsize=8)(Planner)
