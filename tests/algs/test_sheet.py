import pytest

from smartcube.algs.case import Case, CaseKind
from smartcube.algs.cost import Hands
from smartcube.algs.sheet import OwnAlgorithm, built_in
from smartcube.cube import Cube, parse
from smartcube.cube.frame import HOME
from smartcube.cube.pieces import EDGES
from smartcube.solver.plan import Options, Style
from smartcube.solver.planner import plan

U_PERMUTATION = "R U' R U R U R U' R' U' R2"


def case(notation):
    return Case.done_by(Cube.of(notation).stickers)


def test_an_own_algorithm_takes_its_case_and_the_inverse_and_no_other():
    sheet = built_in().with_own([U_PERMUTATION, "R U", ""])
    there = case(U_PERMUTATION)
    assert sheet[there].alg == parse(U_PERMUTATION)
    assert sheet[there.inverse()].alg.moves == parse(U_PERMUTATION).inverse().moves
    assert sum(algorithm.own for algorithm in sheet.algorithms(EDGES).values()) == 2
    assert not built_in()[there].own


@pytest.mark.parametrize("together", [True, False])
def test_an_inverse_that_is_given_beats_one_that_is_implied(together):
    back = "M2 U' M U2 M' U' M2"
    assert Cube.of(f"{U_PERMUTATION} {back}").is_solved
    sheet = built_in().with_own([back, U_PERMUTATION] if together else [back])
    sheet = sheet if together else sheet.with_own([U_PERMUTATION])
    assert [str(sheet[case(each)].alg) for each in (back, U_PERMUTATION)] == [back, U_PERMUTATION]


def test_an_own_algorithm_is_made_to_end_in_the_grip_that_it_began_in():
    written = "x R' U R' D2 R U' R' D2 R2"
    alg = built_in().with_own([written])[case(written)].alg
    assert str(alg) == f"{written} x'"
    assert HOME.follow(alg.moves)[1] == HOME


def test_a_sheet_without_slices_takes_none_from_the_user():
    sheet = built_in(Hands.FAST, slices=False).with_own(["[M', U2]", U_PERMUTATION])
    assert (sheet[case("[M', U2]")].own, sheet[case(U_PERMUTATION)].own) == (False, True)


def test_own_algorithms_drive_3style_and_no_other_style():
    cube = Cube.of(U_PERMUTATION).inverse()
    (step,) = plan(cube, Options(Style.THREE_STYLE), (U_PERMUTATION,)).steps
    assert str(step.alg) == U_PERMUTATION
    assert plan(cube, Options(Style.PURE), (U_PERMUTATION,)) == plan(cube, Options(Style.PURE))


def test_a_last_layer_or_parity_has_an_own_algorithm_apart_from_the_letter_pairs():
    parity = "R U R' F' R U R' U' R' F R2 U' R' U'"
    own = OwnAlgorithm(CaseKind.PLL, U_PERMUTATION), OwnAlgorithm(CaseKind.PARITY, parity)
    sheet = built_in(Hands.FEWEST).with_own(own)
    assert str(sheet[Case.named("pll Ua")].alg) == U_PERMUTATION
    assert not (sheet[Case.named("pll Ub")].own or sheet[case(U_PERMUTATION)].own)
    options = Options(Style.THREE_STYLE, hands=Hands.FEWEST)
    assert [str(step.alg) for step in plan(Cube.of(parity), options, own).steps] == [parity]
