from itertools import product
from random import Random

import pytest

from smartcube.algs.case import CaseKind
from smartcube.algs.sheet import OwnAlgorithm
from smartcube.cube import Cube, parse
from smartcube.cube.alg import spell
from smartcube.cube.frame import FRAMES
from smartcube.errors import SmartcubeError
from smartcube.solver.explain import explain_plan
from smartcube.solver.plan import BlindMethod, Options, Style
from smartcube.solver.planner import plan

THREE_STYLE, M2, POCHMANN = BlindMethod
T_PERM = "R U R' U' R' F R2 U' R' U' R U R' F'"
Y_PERM = "R U' R' U' R U R' F' R U R' U' R' F R"
J_PERM = "R U R' F' R U R' U' R' F R2 U' R' U'"


def blind(**changes):
    return Options(Style.THREE_STYLE, **changes)


def solved_by(*algorithms):
    return Cube.of(" ".join(algorithms)).inverse()


def labels(made):
    return [step.label for step in made.steps]


@pytest.mark.parametrize(("edges", "corners"), list(product(BlindMethod, (THREE_STYLE, POCHMANN))))
def test_every_way_of_solving_solves_the_cube_and_is_explained(edges, corners):
    rng = Random(1)
    for corners_first, swap, _ in product((False, True), ("", "UF UR", "UB UL"), range(3)):
        options = blind(
            frame=rng.choice(FRAMES),
            corner_buffer=rng.choice(("UFR", "LUB")),
            corners_first=corners_first,
            edge_method=edges,
            corner_method=corners,
            parity_swap=swap,
            floating_edges=rng.choice(("", "UB UR UL")),
        )
        made = plan(Cube.random(rng), options)
        assert made.goal.is_solved
        assert all(each.journeys for each in explain_plan(made))


def test_old_pochmann_has_the_usual_setups_and_its_parity_between_the_kinds():
    algorithms = [
        f"[d' L: {T_PERM}]",
        "R U' R' U' R U R D R' U' R D' R' U2 R' U'",
        f"[F: {Y_PERM}]",
    ]
    made = plan(solved_by(*algorithms), blind(edge_method=POCHMANN, corner_method=POCHMANN))
    assert (labels(made), made.memo) == (["F", "", "C"], "Edges: F. Corners: C.")
    assert [step.moves for step in made.steps] == [parse(each).moves for each in algorithms]


def test_m2_takes_the_opposite_algorithm_for_a_slice_target_that_comes_second():
    made = plan(solved_by("[U R U': M2]", "M U2 M U2"), blind(edge_method=M2))
    assert (labels(made), spell(made.steps[1].moves)) == (["J", "C"], "M U2 M U2")


def test_a_turned_piece_is_two_single_targets_unless_one_has_an_algorithm_for_it():
    twist = "[R' D' R D R' D' R, U2]"
    cube, options = solved_by(twist), blind(corner_method=POCHMANN)
    assert [step.kind for step in plan(cube, options).steps] == ["target", "target"]
    assert [step.alg.written for step in plan(cube, options, (twist,)).steps] == [twist]


def test_ones_own_twists_are_used_though_ours_would_do_both_corners_at_once():
    own = ("[R' D' R D R' D' R, U]", "[U2, R' D' R D R' D' R]")
    cube = solved_by(*own)
    assert len(plan(cube, blind()).steps) == 1
    assert {step.alg.written for step in plan(cube, blind(), own).steps} == set(own)


def test_with_a_parity_swap_the_edges_are_even_and_ones_own_parity_is_used():
    rng, own = Random(2), (OwnAlgorithm(CaseKind.PARITY, f"R R' {J_PERM}"),)
    cubes = [cube for _ in range(20) if (cube := Cube.random(rng)).corners.permutation.parity]
    for cube in cubes:
        made = plan(cube, blind(parity_swap="uf,ur"))
        (parity,) = (step for step in made.steps if step.kind == "parity")
        assert Cube.of(parity.alg).edges == Cube.of(J_PERM).edges
    (step,) = plan(solved_by(J_PERM), blind(parity_swap="UF UR"), own).steps
    assert (step.label, step.alg.written) == ("B", own[0].notation)


def test_a_solved_buffer_gives_way_to_the_next_that_is_not():
    cube = solved_by("[M, U' R U]", "[R2, S]")
    assert len(plan(cube, blind()).steps) == 3
    made = plan(cube, blind(floating_edges="DF UR UL"))
    assert labels(made)[0] == "JQ" and [label[:3] for label in labels(made)[1:]] == ["(B)"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"corner_method": M2}, "M2 is for edges"),
        ({"parity_swap": "UF"}, "two edges"),
        ({"parity_swap": "UF FU"}, "'FU' is named twice"),
        ({"floating_corners": "UFL UB"}, "There is no corner 'UB'"),
    ],
)
def test_a_way_that_cannot_be_is_refused(changes, message):
    with pytest.raises(SmartcubeError, match=message):
        blind(**changes)
