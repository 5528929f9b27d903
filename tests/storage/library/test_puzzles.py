"""A csTimer session keeps only its latest type, so each solve in it is judged by its scramble."""

import json
from random import Random

import pytest

from smartcube.algs.last_layer import ALGORITHMS
from smartcube.cube import Cube
from smartcube.errors import SmartcubeError
from smartcube.solver.scramble import random_scramble, scramble_for
from tests.storage.library.helpers import stored

WHOLE = "F2 U' B2 D R2 D' L2 U2 F2 R' B' D2 L F' R2 U' L' D B2 U"


def mixed(pieces, seed=0):
    """A scramble as long as a whole solve's, which does what these pieces do in a random order."""

    return str(scramble_for(Cube.of(" ".join(Random(seed).choices(pieces, k=60)))))


INSERTS = ["R U R'", "R' U R", "L U L'", "L' U L", "F U F'", "B U B'", "U"]
MUCH = {
    "ll": ["U", "F R U R' U' F'", "R U R' U R U2 R'", ALGORITHMS["pll"]["T"]],
    "lsll2": ["U", "R U R'", "F' U F"],
    "cmll": ["M", "U", "R U R' U R U2 R'"],
    "edges": ["M", "E", "S", "U M U'", "R E R'", "F M F'"],
    "corners": ["[R U R', D]", "[R U R', D2]", "[L' U L, D]", "[F D F', U]", "[B D B', U2]"],
}
A_START = {
    "f2l": INSERTS,
    "sbrx": ["R", "U", "M", "U'"],
    "eoline": ["R", "U", "L"],
    "333drud": ["U", "D", "R2", "L2", "F2", "B2"],
}


@pytest.fixture
def kept(library, load):
    def scrambles_kept(kind, *scrambles, turns=()):
        solves = [[[0, 9000], each, "", 1_700_000_000, *turns] for each in scrambles]
        described = json.dumps({"1": {"opt": {"scrType": kind}}})
        load(json.dumps({"session1": solves, "properties": {"sessionData": described}}))
        return [solve.scramble for solve in stored(library)]

    return scrambles_kept


@pytest.mark.parametrize("grip", ["", " x2 y"])
@pytest.mark.parametrize("kind", MUCH | A_START)
def test_a_session_left_on_a_trainer_keeps_its_whole_solves_only(kept, kind, grip):
    cases = [mixed((MUCH | A_START)[kind], seed) + grip for seed in range(2)]
    assert kept(kind, cases[0], WHOLE, cases[1], "") == [WHOLE]


@pytest.mark.parametrize("kind", MUCH | A_START)
def test_a_session_set_back_to_the_whole_cube_loses_its_trainers_cases(kept, kind):
    cases = [mixed((MUCH | A_START)[kind], seed) for seed in range(3)]
    assert kept("333", WHOLE, *cases, WHOLE) == [WHOLE] * 2


def test_two_lucky_crosses_are_solves_but_one_last_layer_is_not(kept):
    solves = [mixed(INSERTS), WHOLE, mixed(INSERTS, 1), mixed(INSERTS, 2)]
    assert kept("333", *solves, ALGORITHMS["pll"]["T"]) == solves


def test_random_moves_that_cancel_are_no_trainers_case(kept):
    weak = "F L L' F' R U R' D2 D2 U B B' R U2 R'"
    assert kept("333", weak) == [weak]


def test_a_smart_cubes_turns_do_not_make_a_case_a_whole_solve(kept):
    assert kept("pll", WHOLE, ALGORITHMS["pll"]["T"], turns=[["R@0", "333"]]) == [WHOLE]


def test_fair_scrambles_are_kept_in_a_trainers_session(kept):
    scrambles = [str(random_scramble(Random(seed))) for seed in range(50)]
    assert kept("pll", *scrambles) == scrambles


@pytest.mark.parametrize(
    ("kind", "scramble"),
    [
        ("333fm", f"R' U' F {WHOLE} R' U' F"),
        ("333", f"R' U' F {WHOLE} R' U' F"),
        ("r3ni", f"1) {WHOLE}\n2) {WHOLE}"),
        ("2gen", "R U2 R' U R2 U' R U R2 U2 R' U' R U2 R U' R2 U"),
        ("ftoso", "U L' R B' D F' U' R L D' B F R' U L' D B' F R U'"),
        ("444wca", f"{WHOLE} Rw2 U Fw2 D' Uw2 L Rw F2 Uw' B Fw R2 D Rw' U2 Fw' L2 Uw B'"),
        ("222so", "R U2 F' R2 U' F R' U R2 F2"),
        ("rediso", "F l R b' L f' B r U l' F' b R' f L' B' r'"),
    ],
)
def test_other_puzzles_and_events_are_skipped_beside_whole_solves(kept, kind, scramble):
    assert kept(kind, WHOLE, scramble) == [WHOLE]


@pytest.mark.parametrize("kind", ["easyc", "mrbl"])
def test_a_type_that_looks_like_whole_solves_gets_a_remedy_and_no_guess(kept, kind):
    with pytest.raises(SmartcubeError, match="set the session to 3×3×3 in csTimer"):
        kept(kind, WHOLE)


def test_one_lucky_scramble_tried_three_times_is_no_trainers_case(kept):
    assert kept("333", *[mixed(INSERTS)] * 3) == [mixed(INSERTS)] * 3


def test_a_blindfold_session_left_on_a_trainer_stays_blindfold(library, kept):
    scrambles = [f"{WHOLE} Rw Uw'", f"{WHOLE} Fw", WHOLE, f"{WHOLE} Uw2"]
    assert kept("edges", *scrambles) == scrambles
    assert {solve.event for solve in stored(library)} == {"blindfold"}
