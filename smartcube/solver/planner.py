"""Plans a solve by commutators, in any of the styles. The same cube always gets the same plan."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from smartcube.cube.pieces import CORNERS, EDGES, PieceKind
from smartcube.cube.state import Cube
from smartcube.solver import beam, phases
from smartcube.solver.blindfold import three_style
from smartcube.solver.openings import Openings
from smartcube.solver.plan import Options, Plan, Style


class _Recipe(NamedTuple):
    opening_turns: int
    """How many it may make freely. With none, it still makes one where parity is odd."""
    stages: tuple[Callable[[PieceKind, bool], beam.Phase], ...]
    """Done for the corners, and then for the edges."""
    beam_width: int


_RECIPES = {
    Style.GUIDED: _Recipe(4, (phases.everything,), 16),
    Style.PURE: _Recipe(0, (phases.everything,), 48),
    Style.STAGES: _Recipe(0, (phases.positions, phases.orientations), 16),
}


def plan(cube: Cube, options: Options = Options()) -> Plan:  # noqa: B008 (it is frozen)
    """Steps that solve the cube, named as a person who holds it in `options.frame` sees them."""
    # Reading the stickers again refuses an unsolvable cube, and says what is wrong with it.
    seen = Cube.from_facelets(cube.facelets).seen_from(options.frame)
    if options.style == Style.THREE_STYLE:
        steps, memo = three_style(seen, options)
        return Plan(cube, steps, options.frame, memo)
    turns, stages, width = _RECIPES[options.style]
    parity = seen.corners.permutation.parity
    routes = _openings(max(turns, parity), parity, options.slices).best(seen)
    in_order = [stage(kind, options.slices) for kind in (CORNERS, EDGES) for stage in stages]
    return Plan(cube, beam.solve(routes, in_order, width).steps, options.frame)


@cache
def _openings(turns: int, parity: int, slices: bool) -> Openings:
    return Openings([phases.view_of(kind, slices) for kind in (CORNERS, EDGES)], turns, parity)
