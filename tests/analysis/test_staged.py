from itertools import cycle

import pytest

from smartcube.algs.case import CaseKind
from smartcube.algs.last_layer import ALGORITHMS
from smartcube.algs.sheet import OwnAlgorithm, built_in
from smartcube.analysis.analyse import analyse, analyse_solve
from smartcube.cube import SOLVED, Cube, parse
from smartcube.cube.frame import FRAMES
from smartcube.solves.solve import Solve, TimedTurn
from tests.analysis.people import reported, solve_of

CFOP = [
    "F R' D2",
    "U R U' R'",
    "U' L' U L",
    "U R' U' R",
    "U2 L U L'",
    "U r U R' U' r' F R F'",
    "U' R U R' U' R' F R2 U' R' U' R U R' F' U",
]
ROUX = [
    "F' R U' F2 D R' B",
    "r U R' U' M2 U2 R U' r' U R",
    "R U R' U R U2 R'",
    "M' U M U' M' U2 M' U M2 U2 M",
]


def names(analysis):
    return [step.name for step in analysis.steps]


@pytest.mark.parametrize("frame", FRAMES)
def test_cfop_reads_the_same_in_any_colours(frame):
    turns = reported(" ".join(CFOP), frame)
    start = Cube.of(" ".join(turns)).inverse()
    analysis = analyse(start, turns)
    assert (analysis.method, analysis.solved, analysis.mistake) == ("cfop", True, None)
    assert [step.end for step in analysis.steps] == [4, 8, 12, 16, 21, 30, 47]
    assert [step.case for step in analysis.steps[-2:]] == ["24", "T"]
    assert analysis.steps[5].moves.endswith("U r U R' U' r' F R F'")
    assert analysis.move_count == 44
    assert start.after(parse(analysis.commented).expand()).is_solved


@pytest.mark.parametrize("frame", FRAMES[::5])
def test_roux_is_written_with_its_blocks_down(frame):
    turns = reported(" ".join(ROUX), frame)
    analysis = analyse(Cube.of(" ".join(turns)).inverse(), turns)
    assert names(analysis) == ["first-block", "second-block", "cmll", "lse"]
    assert [step.moves for step in analysis.steps[1:]] == ROUX[1:]


def test_recognition_runs_to_the_first_move_that_is_not_of_the_top():
    start, turns = solve_of(CFOP)
    analysis = analyse(start, turns, [1000 + 100 * at for at in range(len(turns))])
    times = [(step.recognition_ms, step.execution_ms) for step in analysis.steps]
    assert (times[0], times[1], times[4]) == ((0, 300), (200, 200), (300, 200))
    assert analysis.moves_per_second == round(44 / 4.6, 2)
    assert analyse(start, turns).steps[1].recognition_ms is None


def test_skips_and_extended_crosses_are_listed():
    start, turns = solve_of([CFOP[0], *CFOP[2:5], "U"])
    steps = analyse(start, turns, list(range(len(turns))), method="cfop").steps
    assert [step.note for step in steps] == ["xcross", "skip", "", "", "", "skip", "skip"]
    assert (steps[1].moves, steps[1].end, steps[1].execution_ms) == ("", 4, 0)
    assert (steps[6].moves, steps[6].recognition_ms, steps[6].execution_ms) == ("U", 1, 0)


def test_an_unfinished_solve_says_where_it_stopped():
    start, turns = solve_of(CFOP)
    mistake = analyse(start, turns[:-6]).mistake
    assert (mistake.kind, mistake.case, mistake.turn) == ("unfinished", "T", 40)
    assert analyse(start, turns[:-1]).mistake.note == "The solve stops one move from solved."
    assert analyse(start, [*turns, "R"]).mistake.turn == len(turns)


def test_a_solve_that_fits_no_method_is_not_forced_unless_asked():
    start, turns = solve_of(["R2 B' R' D2 B' R' F U' F' L' B2 D' B2 R2 U F2 L2 D2 F2 R2 U"])
    analysis = analyse(start, turns)
    assert (analysis.method, analysis.solved, names(analysis)) == (None, True, ["unexplained"])
    assert "fits neither" in analysis.note
    assert len(analyse(start, turns, method="cfop").steps) == 7
    assert analyse(SOLVED, []).steps == ()


def test_a_stored_solve_is_split_unless_it_has_a_gap_or_cannot_be_read():
    start, turns = solve_of(CFOP)
    timed = tuple(TimedTurn(turn, 100 * at) for at, turn in enumerate(turns))
    assert analyse_solve(Solve(5000, turns=timed, state=start.facelets)).method == "cfop"
    for solve, reason in [
        (Solve(5000, turns=timed, state=start.facelets, has_gap=True), "were lost"),
        (Solve(5000, "R U"), "Only the time"),
        (Solve(5000, turns=timed), "scramble"),
        (Solve(5000, "R Q", turns=timed), "'Q' is not a move"),
    ]:
        analysis = analyse_solve(solve)
        assert (analysis.method, analysis.steps) == (None, ()) and reason in analysis.note


def test_roux_that_chances_on_a_cross_is_still_roux():
    solve = [
        "R D' F' r U2 B2 r2 F' F",
        "U' R2 U R' r U' R' U2 r U r' M U' M' r2 U2 M2 r' U R U U R",
        "U' M U R U R' U' M2 U R U' r'",
        "U' M2 U2 M2 U M' U M2 U' M U2 M U M",
    ]
    assert analyse(*solve_of(solve)).method == "roux"


@pytest.mark.parametrize("frame", FRAMES[::3])
@pytest.mark.parametrize("after", ["", "U2", "R U R' U R U2 R' L' U' L U' L' U2 L"])
def test_a_skip_does_not_change_the_colour_of_the_cross(frame, after):
    """One turn before the last pair is in, the first two layers of a side are whole too."""
    analysis = analyse(*solve_of([*CFOP[:5], after], frame))
    assert analysis.method == "cfop"
    assert [step.end for step in analysis.steps[:5]] == [4, 8, 12, 16, 21]


def test_a_solve_of_the_last_layer_alone_is_cfop():
    for algorithms in (CFOP[5:], CFOP[6:], ["M2 U M U2 M' U M2"]):
        analysis = analyse(*solve_of(algorithms))
        assert analysis.method == "cfop" and analysis.steps[-1].case


def test_a_left_hand_pair_is_not_turned_round_for_the_right_hand():
    pair = "U' L U' L' U2 L U L' U2 L U' L'"
    assert analyse(*solve_of([*CFOP[:4], pair, *CFOP[5:]])).steps[4].moves == pair


FELT_ALIKE = {
    "f R U R' U' f'": "F U R U' R' F'",
    "f U R U' R' U R U' R' f'": "F R U R' U' R U R' U' F'",
    "r' U2 R U R' U r": "l' U2 L U L' U l",
}
"""After a y2, no cube can tell the one from the other."""


@pytest.mark.parametrize("algorithm", [*FELT_ALIKE, *FELT_ALIKE.values()])
def test_of_two_spellings_that_feel_alike_the_one_without_a_rotation_is_written(algorithm):
    written = {
        analyse(*solve_of([*CFOP[:5], f"{rotation} {algorithm}"])).steps[5].moves
        for rotation in ("", "y2")
    }
    assert algorithm in written and not any("y" in moves for moves in written)


@pytest.mark.parametrize("rotation", ["", "y", "y2", "y'"])
@pytest.mark.parametrize("kind", ["oll", "pll"])
def test_a_known_algorithm_is_written_as_it_is_after_an_unseen_rotation(kind, rotation):
    for frame, algorithm in zip(cycle(FRAMES), ALGORITHMS[kind].values()):
        start, turns = solve_of([*CFOP[:5], f"U {rotation} {algorithm} U'"], frame)
        analysis = analyse(start, turns, [100 * at for at in range(len(turns))])
        moves = next(step.moves for step in analysis.steps if step.name == kind)
        assert algorithm in moves or f"U {FELT_ALIKE[algorithm]}" == moves
        assert start.after(parse(analysis.reconstruction).expand()).is_solved


def test_each_look_is_known_whichever_way_its_half_turns_go():
    looks = ["F R U R' U' F'", "U y R U R' U R U2' R'", "y2 R2' D R' U2 R D' R' U2' R'"]
    moves = analyse(*solve_of([*CFOP[:5], *looks])).steps[5].moves
    assert moves.endswith("F R U R' U' F' y U R U R' U R U2 R' y2 R2 D R' U2 R D' R' U2 R'")


@pytest.mark.parametrize(
    "own", ["L' U' L U L F' L2 U L U L' U' L F", "x' R2 D2 R' U' R D2 R' U l'", "L U L' U L U2 L'"]
)
def test_ones_own_algorithm_is_written_as_it_is(own):
    kinds = (CaseKind.OLL, CaseKind.PLL)
    sheet = built_in().with_own(OwnAlgorithm(kind, f"U {own} U2") for kind in kinds)
    start, turns = solve_of([*CFOP[:5], f"y {own}"])
    analysis = analyse(start, turns, sheet=sheet)
    assert own in analysis.reconstruction and own not in analyse(start, turns).steps[5].moves
    assert start.after(parse(analysis.reconstruction).expand()).is_solved


def test_a_pll_that_passes_through_a_whole_first_two_layers_is_one_algorithm():
    e_perm = "l U' R' D R U R' D2 L' U L D L' U' r"
    step = analyse(*solve_of([*CFOP[:5], e_perm])).steps[-1]
    assert (step.case, step.move_count) == ("E", 15)


def test_rotations_in_a_row_are_written_as_the_fewest():
    start, turns = (
        Cube.of("R2 D2 R U R' D2 R U' R"),
        ["R'", "U", "R'", "D", "D", "R", "U'", "R'", "D", "D", "R", "R"],
    )
    assert analyse(start, turns).steps[-1].moves == "R' U R' D2 R U' R' D2 R2 x'"
