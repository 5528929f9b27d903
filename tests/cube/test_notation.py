import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smartcube.cube import Cube, Frame, ImpossibleCubeError, Move, NotationError, parse
from smartcube.cube.alg import htm, sequence, spell, stm
from smartcube.cube.facelets import join_states
from smartcube.cube.notation import TurnError, read_turns
from smartcube.solver.explain import Part, parts_of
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
        ("[R2 U' : [R2' , S]]", "[R2 U': [R2, S]]"),
        ("R2 U': R2, S", "[R2 U': [R2, S]]"),
        ("D'U' D+U' D + (U R)", "D' U' D U' D U R"),
        ("R D R': U/R D' R'", "[R D R': [U/R D' R']]"),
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
        ("U/", "both sides"),
        ("U/R/F", "position 4"),
        ("+U", "position 1"),
        ("U+", "both sides"),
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


@given(st.text("RUMxw23'()[],: -+*/@", max_size=20))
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


@pytest.mark.parametrize(
    ("typed", "moves"),
    [
        ("[U/R D R']", "U R D R' U2 R D' R' U"),
        ("U2: M/U2", "U2 M U2 M2 U2' M U2'"),
        ("[U'/R]'", "U R U2 R' U"),
        ("R U/F", "R U F R U R U F' R U"),
    ],
)
def test_a_slash_doubles_its_left_side(typed, moves):
    assert spell(parse(typed).expand(), directed=True) == moves


def test_a_slash_is_taken_apart_as_the_commutator_that_it_is():
    parts = parts_of(parse("D: U/R D R'"))
    named = Part.SETUP, Part.INSERTION, Part.INTERCHANGE
    assert [spell(parts[part]) for part in named] == ["D U", "R D R'", "U2"]
    assert sequence(sum(parts.values(), ())).moves == parse("D U R D R' U2 R D' R' U D'").moves


def test_a_half_turn_keeps_its_direction_and_is_the_same_move():
    back = parse("U2'")
    assert (back, hash(back), back.amount) == (Move("U", 2), hash(Move("U", 2)), 2)
    assert (str(back), back.written, spell(back.quarters())) == ("U2", "U2'", "U' U'")
    assert (str(parse("R2").inverse()), parse("R2").inverse().written) == ("R2", "R2'")
    assert pickle.loads(pickle.dumps(back)).written == "U2'"
    assert spell(parse("[R': [R', U2]]").moves, directed=True) == "R2' U2 R U2' R"


def test_a_cube_feels_a_half_turn_the_way_that_it_is_made():
    felt = [spell(Frame().sensed(parse(move)), directed=True) for move in ("M2", "M2'", "r2'")]
    assert felt == ["L2' R2", "L2 R2'", "L2'"]


@given(algs)
def test_directions_survive_being_written(alg):
    undone = alg.inverse()
    assert [m.turns for m in parse(undone.written).expand()] == [m.turns for m in undone.expand()]


@pytest.mark.parametrize(("size", "gap"), [(9, " "), (9, "\r\n"), (3, " "), (1, " "), (27, "\n")])
def test_a_spaced_state_is_never_moves(size, gap):
    cube = Cube.of("R U F2 D' L B")
    typed = gap.join(cube.facelets[at : at + size] for at in range(0, 54, size))
    assert Cube.read(typed) == Cube.read(typed.lower()) == Cube.from_facelets(typed) == cube
    with pytest.raises(NotationError, match="a state"):
        parse(typed)
    if size > 1:
        with pytest.raises(ImpossibleCubeError, match="has 53"):
            Cube.read(typed[1:])


@pytest.mark.parametrize("typed", ["R U F D L B " * 9, "Rw U F " * 18, "RUF " * 30, "RU FD " * 14])
def test_a_long_scramble_without_primes_is_moves(typed):
    assert Cube.read(typed) == Cube.of(typed)


@pytest.mark.parametrize("typed", ["R\nU Q", "U" * 53 + "R"])
def test_errors_cross_between_processes(typed):
    with pytest.raises((NotationError, ImpossibleCubeError)) as refusal:
        Cube.read(typed)
    sent, came = refusal.value, pickle.loads(pickle.dumps(refusal.value))
    assert (type(came), str(came), vars(came)) == (type(sent), str(sent), vars(sent))


@pytest.mark.parametrize("size", [3, 9, 27])
def test_a_state_over_several_lines_of_a_list_is_one_cube(size):
    cube = Cube.of("R U F2 D' L B")
    lines = ["R U F", *(cube.facelets[at : at + size] for at in range(0, 54, size)), "R U F D"]
    joined = join_states(lines)
    assert len(joined) == len(lines)
    assert [Cube.read(line) for line in joined if line] == [Cube.of("RUF"), cube, Cube.of("RUFD")]


def test_a_commutator_is_no_list_of_turns():
    assert read_turns('["R", "U"]') == (["R", "U"], None)
    assert read_turns("[R@1, U@2]") == (["R", "U"], [1, 2])
    with pytest.raises(TurnError, match=r"Turn 1 is '\[R', which is no turn"):
        read_turns("[R, U]")
