import pytest
from hypothesis import given
from hypothesis import strategies as st

from smartcube.cube import Commutator, Conjugate, Cube, Move, parse
from smartcube.cube.alg import motion, sequence
from smartcube.cube.brackets import bracket_form, bracket_form_of_turns
from smartcube.cube.frame import HOME

T_PERM = "R U R' U' R' F R2 U' R' U' R U R' F'"
MOVES = st.builds(Move, st.sampled_from("RLUDFBMESrux"), st.sampled_from((1, 2, 3)))
PARTS = st.lists(MOVES, max_size=4).map(sequence)


@pytest.mark.parametrize(
    "notation",
    ["[R U R', D]", "[R' F: [R2, E]]", "[R: [R U R', D]]", "[U D: [R' D' R, U2]]", "[M', U2]"],
)
def test_a_bracket_form_expands_to_the_moves(notation):
    moves = parse(notation).moves
    found = bracket_form(sequence(moves)).moves
    assert (motion(found), len(found)) == (motion(moves), len(moves))


def test_a_bracket_form_sees_through_wide_turns_and_is_not_made_up():
    moves = parse("r U R' U' M U R U' R'").moves
    assert motion(bracket_form(sequence(moves)).moves) == motion(moves)
    assert bracket_form(parse(T_PERM)) is None and bracket_form(parse("")) is None


@given(PARTS, PARTS, PARTS)
def test_any_commutator_is_found_however_its_parts_merge(setup, a, b):
    moves = Conjugate(setup, Commutator(a, b)).moves
    form = bracket_form(sequence(moves))
    assert motion(form.expand() if form else ()) == motion(moves)


@pytest.mark.parametrize(
    "notation", ["[R U, U F]", "[R U F, R D]", "[R U R, U F U]", "[R F U, U D F R]"]
)
def test_a_commutator_whose_parts_merge_is_found(notation):
    assert Cube.of(bracket_form(sequence(parse(notation).moves))) == Cube.of(notation)


@pytest.mark.parametrize(
    "notation", ["[M', U2]", "[R' F: [R2, E]]", "[F R' F', L]", "[R B2 R', F]", "[r, U]"]
)
def test_reported_turns_get_the_form_that_people_write(notation):
    turns, _ = HOME.follow(parse(notation).moves)
    assert str(bracket_form_of_turns(turns)) == notation


@pytest.mark.parametrize("notation", ["[U2: [R B' R', F']]", "[D' B2 U: [D B' D, R']]"])
def test_no_rare_wide_turn_is_made_up_to_avoid_a_b(notation):
    assert str(bracket_form_of_turns(parse(notation).moves)) == notation
