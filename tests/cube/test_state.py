from collections import Counter
from random import Random

import pytest
from hypothesis import given

from smartcube.cube import SOLVED, Cube, Frame, ImpossibleCubeError, parse
from smartcube.cube.alg import spell
from smartcube.cube.frame import FRAMES
from smartcube.cube.geometry import sticker_name, sticker_named
from tests.strategies import algs, cubes, frames, moves

# Kociemba's definitions of the turns, which GAN's firmware also uses.
TURNS = {
    "U": ("30124567", "00000000", "3012456789ab", "000000000000"),
    "R": ("41207563", "20011002", "8123b56749a0", "000000000000"),
    "F": ("15230467", "12002100", "0923486715ab", "010001001100"),
    "D": ("01235674", "00000000", "0123567489ab", "000000000000"),
    "L": ("02634157", "01200210", "01a34597826b", "000000000000"),
    "B": ("01374526", "00120021", "012b456a8937", "000100010011"),
}


@pytest.mark.parametrize("face", TURNS)
def test_turns_match_the_published_tables(face):
    corners, edges = Cube.of(face).corners, Cube.of(face).edges
    found = (corners.occupants, corners.orientations, edges.occupants, edges.orientations)
    assert tuple("".join(f"{n:x}" for n in row) for row in found) == TURNS[face]


def test_facelets_match_a_real_cube():
    assert Cube.of("R U").facelets == "UUUUUUFFFUBBRRRRRRRRRFFDFFDDDBDDBDDBFFDLLLLLLLLLUBBUBB"


@pytest.mark.parametrize(("alg", "order"), [("R U", 105), ("[R, U]", 6), ("R U2 D' B D'", 1260)])
def test_known_orders(alg, order):
    assert Cube.of(alg).order == order


@given(cubes, cubes)
def test_the_cube_group_is_corners_times_edges(a, b):
    assert a * b == Cube.from_pieces(a.corners * b.corners, a.edges * b.edges)
    assert a.inverse() == Cube.from_pieces(a.corners.inverse(), a.edges.inverse())
    assert (a * a.inverse()).is_solved


@given(cubes)
def test_facelets_round_trip(cube):
    assert Cube.from_facelets(cube.facelets) == cube == Cube.read(cube.facelets.lower())


def test_random_cubes_are_spread_evenly():
    rng = Random(1)
    seen = Counter(Cube.random(rng).stickers(sticker_named("DRB")) for _ in range(2400))
    assert len(seen) == 24
    assert 65 < min(seen.values()) <= max(seen.values()) < 135


def with_swapped(*pairs):
    letters = list(SOLVED.facelets)
    for pair in pairs:
        a, b = map(sticker_named, pair.split())
        letters[a], letters[b] = letters[b], letters[a]
    return "".join(letters)


@pytest.mark.parametrize(
    ("facelets", "reason"),
    [
        (SOLVED.facelets[1:], "this one has 53"),
        ("X" + SOLVED.facelets[1:], "Letter 1 of the state is 'X'"),
        ("R" + SOLVED.facelets[1:], r"8 U \(white\) and 10 R \(red\)"),
        (with_swapped("U F"), "centres"),
        (with_swapped("UFR FUR"), "corner at URF is green-red-white, which no cube has"),
        (with_swapped("FU RD"), "white-red edge appears twice"),
        (with_swapped("UFR FUR", "UFR RUF"), "a corner is twisted"),
        (with_swapped("UF FU"), "an edge is flipped"),
        (with_swapped("FU RU"), "two pieces are swapped"),
    ],
)
def test_an_impossible_cube_is_refused_with_the_reason(facelets, reason):
    with pytest.raises(ImpossibleCubeError, match=reason):
        Cube.read(facelets)


def test_the_remedy_undoes_the_twist():
    # Seen from outside, U, R and F go clockwise, and white has moved from U to R.
    twisted = Cube.assembled(with_swapped("UFR RUF", "UFR FUR"))
    assert twisted.facelets[sticker_named("RUF")] == "U"
    assert twisted.orbit.faults == [("a corner is twisted", "twist any one corner anticlockwise")]


def test_sticker_names_round_trip():
    assert [sticker_named(sticker_name(number)) for number in range(54)] == list(range(54))


@pytest.mark.parametrize(
    ("made", "sensed"), [("M' U M U'", "L R' F L' R U'"), ("F U Rw Uw", "F U L B"), ("x y", "")]
)
def test_what_a_cube_senses(made, sensed):
    assert spell(Frame().follow(parse(made).expand())[0]) == sensed


@given(cubes, frames, moves)
def test_the_picture_moves_as_the_plastic_does(cube, frame, move):
    after = cube.after([move], frame).picture(frame.after(move))
    assert after == "".join(move.permutation.apply(cube.picture(frame)))


@given(frames, algs)
def test_a_frame_renames_moves_and_states_alike(frame, alg):
    assert SOLVED.after(alg.expand(), frame).seen_from(frame) == Cube.of(alg)
    assert SOLVED.after(map(frame.shown, alg.expand()), frame) == Cube.of(alg)


def test_there_are_24_frames():
    assert len(set(FRAMES)) == 24
    assert str(Frame().after(parse("x"))) == "green up, yellow front"
