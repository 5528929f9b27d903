import pytest
from hypothesis import given
from hypothesis import strategies as st

from smartcube.cube import Cube, NotationError, parse
from smartcube.cube.alg import htm, sequence, spell, stm
from tests.strategies import algs


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("R’ R′ Rʼ R`", "R' R' R' R'"),
        ("U2' U'2 U3 U4", "U2 U2 U'"),
        ("RUR'U'", "R U R' U'"),
        ("R\tU  R'\u00a0U'\r\n", "R U R' U'"),
        ("r Rw 2-2Lw 2-2Rw 2L2 3Rw'", "r r M M' M2 x'"),
        ("(U' D') (R U)3 (R U)*3 (R U)' (R U)2'", "U' D' (R U)3 (R U)3 U' R' (U' R')2"),
        ("R U // note", "R U"),
        ("R /*123*/ U", "R U"),
        ("R@0 U@120", "R U"),
        ("R[0] U[120]", "R U"),
        ("U':[R' D R,U']", "[U': [R' D R, U']]"),
        ("[U': R' D R, U']", "[U': [R' D R, U']]"),
        ("R U R', D", "[R U R', D]"),
        ("[[R2 U: R2], D]'", "[D, [R2 U: R2]]"),
        ("", ""),
    ],
)
def test_forms_that_people_type(typed, meant):
    assert str(parse(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("R U Q", "position 5: 'Q' is not a move"),
        ("R\nU m", "line 2, position 3"),
        ("R [U, F", "position 3: '[' is never closed"),
        ("(R U]", "position 5"),
        ("R U)", "position 4"),
        ("[R, U, F]", "position 6"),
        ("[R,]", "both sides"),
        ("R''", "position 3"),
        ("R /* open", "position 3"),
        ("(" * 10_000, "nested"),
        ("R:" * 10_000, "nested"),
        ("((R U)9999)9999", "100,000 moves"),
        ("(R)" + "9" * 5000, "100,000 moves"),
        ("[" * 30 + "R" + ", U]" * 30, "100,000 moves"),
    ],
    ids=lambda value: value[:20],
)
def test_an_error_points_at_its_place(typed, message):
    with pytest.raises(NotationError) as refusal:
        parse(typed)
    assert message in str(refusal.value)


@given(st.text("RUMxw23'()[],: -*/@", max_size=20))
def test_any_text_is_read_or_refused(text):
    try:
        alg = parse(text)
    except NotationError as error:
        assert 0 <= error.position <= len(text)
    else:
        assert parse(str(alg)).expand() == alg.expand()


@given(algs)
def test_printing_round_trips(alg):
    assert parse(str(alg)) == alg


@given(algs)
def test_inverting_and_cancelling_keep_the_meaning(alg):
    assert (alg * alg.inverse()).moves == ()
    assert Cube.of(sequence(alg.moves)) == Cube.of(alg)


def test_cancelling_looks_past_turns_on_the_same_axis():
    assert spell(parse("R L R' U D U2 [R: [R, F]]").moves) == "L U' D R2 F R' F' R'"


def test_metrics():
    moves = parse("R2 M' r x").moves
    assert (stm(moves), htm(moves)) == (3, 4)
