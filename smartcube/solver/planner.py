"""Plans a solve by commutators, in any of the styles. The same cube always gets the same plan."""

from functools import cache

from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.cube.state import Cube
from smartcube.solver import beam, phases
from smartcube.solver.blindfold import three_style
from smartcube.solver.openings import Openings
from smartcube.solver.plan import Options, Plan, Style

OPENING_TURNS = 4
OPENINGS_TRIED = 12
BEAM_WIDTH = 16


def plan(cube: Cube, options: Options = Options()) -> Plan:  # noqa: B008 (it is frozen)
    """Steps that solve the cube, named as a person who holds it in `options.frame` sees them."""
    if not cube.orbit.is_solvable:
        Cube.from_facelets(cube.facelets)  # raises, with what is wrong and what to do about it
    seen, slices = cube.seen_from(options.frame), options.slices
    if options.style == Style.THREE_STYLE:
        steps, memo = three_style(seen, options)
        return Plan(cube, steps, options.frame, memo)
    stages = (
        (phases.positions, phases.orientations)
        if options.style == Style.STAGES
        else (phases.everything,)
    )
    parity = seen.corners.permutation.parity
    turns = OPENING_TURNS if options.style == Style.GUIDED else parity
    routes = (
        _openings(turns, parity, slices).best(seen, OPENINGS_TRIED)
        if turns
        else [beam.Route(seen.stickers, 0)]
    )
    all_phases = [stage(kind, slices) for kind in (CORNERS, EDGES) for stage in stages]
    return Plan(cube, beam.solve(routes, all_phases, BEAM_WIDTH).steps, options.frame)


@cache
def _openings(turns: int, parity: int, slices: bool) -> Openings:
    return Openings([phases.view_of(kind, slices) for kind in (CORNERS, EDGES)], turns, parity)
