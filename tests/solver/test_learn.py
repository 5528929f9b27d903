import re
from collections import Counter
from itertools import combinations, permutations, product
from random import Random
from statistics import mean

import pytest

from smartcube.algs.case import Case
from smartcube.cube import SOLVED, Commutator, Conjugate, Cube, Frame
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.solver.learn import learn, rules
from smartcube.solver.learn.method import next_step
from smartcube.solver.plan import Kind, Options, Plan

CUBES = [Cube.random(Random(seed)) for seed in range(30)]
SUPERFLIP = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"


def every_cycle(kind):
    for x, y, z in combinations(kind.stickers, 3):
        for b, c in product(y, z):
            yield from ((x[0], b, c), (x[0], c, b))


def unsolved(cube):
    return cube.stickers.support


def test_it_solves_random_cubes_with_the_commutators_that_are_taught():
    plans = [Plan(cube, learn(cube, Options())) for cube in CUBES]
    assert all(plan.goal.is_solved for plan in plans)
    assert mean(len(plan.steps) for plan in plans) <= 13
    assert not any(move.letter in "BS" for plan in plans for move in plan.moves)
    for step in (s for plan in plans for s in plan.steps if s.kind in (Kind.CORNERS, Kind.EDGES)):
        body = step.alg
        if isinstance(body, Conjugate):
            assert len(body.setup.expand()) <= 2
            body = body.body
        assert isinstance(body, Commutator)
        (_,), (x, _, x_back) = sorted((body.a.expand(), body.b.expand()), key=len)
        assert x_back == x.inverse()


def test_without_slices_it_turns_only_faces():
    for cube in [*CUBES[:10], Cube.of(SUPERFLIP)]:
        plan = Plan(cube, learn(cube, Options(slices=False)))
        assert plan.goal.is_solved
        assert {move.letter for move in plan.moves} <= set("URFDLB")


def test_the_rules_need_as_many_setups_as_a_full_search_found():
    needed = Counter(
        next((n for n in range(3) if rules.cycle(stickers, n, True)), 3)
        for stickers in every_cycle(CORNERS)
    )
    assert needed == {0: 328, 1: 568, 2: 96, 3: 16}


@pytest.mark.parametrize(("kind", "slices"), [(CORNERS, True), (EDGES, True), (EDGES, False)])
def test_the_last_pieces_always_have_a_step_that_solves_one(kind, slices):
    """The benchmark tries them all."""
    pairs = ((x[0], y[0]) for x, y in permutations(kind.stickers, 2))
    for case in Random(0).sample([*every_cycle(kind), *pairs], 80):
        cube = Cube(Case.of(*case).effect)
        assert unsolved(cube.after(next_step(cube, slices).alg.moves)) < unsolved(cube)


def test_parity_is_one_quarter_turn_that_comes_first():
    t_permutation = Cube.of("R U R' U' R' F R2 U' R' U' R U R' F'")
    first, *others = learn(t_permutation, Options())
    assert (first.kind, len(first.moves)) == (Kind.TURNS, 1)
    assert first.moves[0].amount != 2
    assert "parity" in first.reason
    assert Kind.TURNS not in [step.kind for step in others]


def test_a_cube_that_is_solved_or_one_turn_from_it_gets_no_commutator():
    assert learn(SOLVED, Options()) == ()
    assert [str(step.alg) for step in learn(Cube.of("B2"), Options())] == ["B2"]


def test_a_reason_follows_the_rules_in_plain_words():
    (step,) = learn(Cube.of("[D, R U R']"), Options())
    assert str(step.alg) == "[R U R', D]"
    assert "The interchange is D:" in step.reason
    assert "The insertion is R U R':" in step.reason
    assert "leaves the rest of the bottom layer alone" in step.reason
    assert "so the insertion goes first" in step.reason
    reasons = [step.reason for cube in CUBES[:5] for step in learn(cube, Options())]
    assert all(reasons)
    assert not re.search(r"\b[URFDLB]{2,3}\b", " ".join(reasons))


def test_twists_and_flips_have_reasons_of_their_own():
    (twist,) = learn(Cube.of("[R' D R F D F', U]"), Options())
    assert twist.kind == Kind.TWIST
    assert "No piece can twist alone" in twist.reason
    flips = learn(Cube.of(SUPERFLIP), Options())
    assert [step.kind for step in flips] == [Kind.FLIP] * 6
    assert "No piece can flip alone" in flips[0].reason


def test_pieces_are_named_by_the_colours_that_the_person_sees():
    on_top = Cube.of("[R' D R F D F', U]")
    (step,) = learn(on_top, Options(frame=Frame("D", "F")))
    assert "the yellow-green-orange corner" in step.reason
    assert "white" not in step.reason
