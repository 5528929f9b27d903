"""Answers a session's wish for a plan. It is slow, so drivers run it where it holds up nothing."""

from random import Random

from smartcube.activities.messages import Purpose, Wish, WrittenPlan
from smartcube.cube import Alg, Cube, parse
from smartcube.cube.alg import Sequence
from smartcube.session.effects import WantPlan
from smartcube.session.inputs import Planned
from smartcube.solver.plan import Kind, Plan, Step


def fulfil(want: WantPlan, seed: int, own: tuple[str, ...] = ()) -> Planned:
    """`own` has the user's own algorithms."""
    return Planned(want.id, WrittenPlan.of(_plan(want.wish, Random(seed), own)))


def _plan(wish: Wish, rng: Random, own: tuple[str, ...]) -> Plan:
    if wish.purpose is Purpose.SOLVE:
        from smartcube.solver.planner import plan

        return plan(wish.cube, wish.options, own)
    parts = {"Scramble": _route(wish.cube, wish.goal, rng), "Solution": parse(wish.moves)}
    steps = tuple(Step(Kind.TURNS, alg, label) for label, alg in parts.items() if alg.moves)
    return Plan(wish.cube, steps)


def _route(cube: Cube, goal: str, rng: Random) -> Alg:
    """Moves from `cube` to the goal: a typed scramble as it is, where the cube is solved."""
    from smartcube.solver.scramble import scramble_for

    target = Cube.read(goal) if goal else Cube.random(rng)
    if target == cube:
        return Sequence()
    if cube.is_solved and goal and not Cube.is_state(goal):
        return parse(goal)
    return scramble_for(cube.inverse() * target)
