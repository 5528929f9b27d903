"""Answers a session's wish for a plan. It is slow, so drivers run it where it holds up nothing."""

from random import Random

from smartcube.cube import Alg, Cube, parse
from smartcube.cube.alg import Sequence
from smartcube.session.effects import WantPlan
from smartcube.session.inputs import Planned, Purpose
from smartcube.solver.plan import Kind, Plan, Step


def fulfil(want: WantPlan, seed: int) -> Planned:
    if want.purpose is Purpose.SOLVE:
        from smartcube.solver.planner import plan

        return Planned.of(want.purpose, plan(want.cube, want.options))
    route = _route(want.cube, want.goal, Random(seed))
    parts = {"Scramble": route, "Solution": parse(want.moves)}
    steps = tuple(Step(Kind.TURNS, alg, label) for label, alg in parts.items() if alg.moves)
    return Planned.of(want.purpose, Plan(want.cube, steps))


def _route(cube: Cube, goal: str, rng: Random) -> Alg:
    """Moves from `cube` to the goal: a typed scramble as it is, where the cube is solved."""
    from smartcube.solver.scramble import scramble_for

    target = Cube.read(goal) if goal else Cube.random(rng)
    if target == cube:
        return Sequence()
    if cube.is_solved and goal and not Cube.is_state(goal):
        return parse(goal)
    return scramble_for(cube.inverse() * target)
