"""Answers a session's wish for a plan. It is slow, so drivers run it where it holds up nothing."""

from random import Random

from smartcube.activities.base import Message, Preparation, Purpose, Wish, WrittenPlan
from smartcube.algs.sheet import OwnAlgorithms
from smartcube.cube import Alg, Cube, parse
from smartcube.cube.alg import Sequence
from smartcube.session.messages import Planned, WantPlan
from smartcube.solver.plan import Kind, Plan, Step
from smartcube.solver.scramble import Scrambled, random_position
from smartcube.training.records import Material


class Prepared(Message, frozen=True, tag="prepared"):
    """The answer to the `WantPlan` with this id, where its wish was a `Preparation`."""

    id: int
    material: Material


def fulfil(want: WantPlan, seed: int, own: OwnAlgorithms = ()) -> Planned | Prepared:
    """`own` has the user's own algorithms."""
    if isinstance(want.wish, Preparation):
        return Prepared(want.id, want.wish.prepare(seed, own))
    return Planned(want.id, WrittenPlan.of(_plan(want.wish, Random(seed), own)))


def _plan(wish: Wish, rng: Random, own: OwnAlgorithms) -> Plan:
    if wish.purpose is Purpose.SOLVE:
        from smartcube.solver.planner import plan

        return plan(wish.cube, wish.options, own)
    parts = {"Scramble": _route(wish, rng), "Solution": parse(wish.moves)}
    steps = tuple(Step(Kind.TURNS, alg, label) for label, alg in parts.items() if alg.moves)
    return Plan(wish.cube, steps)


def _route(wish: Wish, rng: Random) -> Alg:
    """Moves from the cube to the goal: a typed scramble as it is, where the cube is solved."""
    from smartcube.solver.scramble import scramble_for

    cube, goal, scrambled = wish.cube, wish.goal, Scrambled(wish.only or Scrambled.WHOLE)
    target = Cube.read(goal) if goal else random_position(scrambled, rng)
    if target == cube:
        return Sequence()
    if cube.is_solved and goal and not Cube.is_state(goal):
        return parse(goal)
    return scramble_for(cube.inverse() * target)
