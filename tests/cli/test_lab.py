import json
import subprocess
import sys
from math import factorial

import pytest

from smartcube.cube import SOLVED, Cube, parse
from smartcube.lab.pocket import corners_solved
from smartcube.lab.shapes import SQUARE, read_position

SCRAMBLE = "D2 U R2 D2 U' B2 R2 B2 R D' B2 D B2 R B2 F L'"


@pytest.fixture
def result(smartcube):
    def run(*arguments):
        ran = smartcube(*arguments, "--json")
        assert (ran.code, ran.err) == (0, "")
        return json.loads(ran.out)

    return run


def test_explain(result, smartcube):
    found = result("explain", "[R U R', D]")
    assert (found["moves"], found["order"]) == ("R U R' D R U' R' D'", 3)
    assert found["state"] == Cube.of(found["moves"]).facelets
    assert found["overlap"]["shared"] == ["DFR"]
    assert result("explain", "R U")["brackets"] is None
    assert "Bracket form       [R U R', D]" in smartcube("explain", found["moves"]).out


def test_explain_takes_a_plain_permutation(result, smartcube):
    assert result("explain", "(1 2 3)(4 5)") == {
        "cycles": [[1, 2, 3], [4, 5]],
        "order": 6,
        "parity": 1,
        "inverse": "(1 3 2)(4 5)",
        "split": [[1, 2, 3], [4, 5]],
    }
    assert "Swap left over  (4 5)" in smartcube("explain", "(1 2 3)(4 5)").out


def test_cycle(result):
    found = result("lab", "cycle", "UF", "UB", "DF")
    assert found["edges"] == [{"stickers": ["UF", "UB", "DF"], "twist": 0}]
    assert len(found["moves"].split()) == 4
    assert "M" not in result("lab", "cycle", "UF", "UB", "DF", "--no-slices")["moves"]


def test_count(result, smartcube):
    found = result("lab", "count")
    assert found["order"] == found["schreier_sims"] == 43_252_003_274_489_856_000
    assert found["steps"][0]["value"] == factorial(54)
    assert "73,483,200" in smartcube("lab", "count", "R", "U").out


def test_count_names_the_orbit_of_an_unsolvable_cube(result):
    flipped = list(SOLVED.facelets)
    flipped[7], flipped[19] = flipped[19], flipped[7]
    found = result("lab", "count", "R", "--state", "".join(flipped))
    assert found == {"order": 4, "orbit": {"twist": 0, "flip": 1, "swap": 0}}


def test_shape(result, smartcube, tmp_path):
    assert result("lab", "shape", 3, 3).items() >= {"order": 60, "complete": False}.items()
    assert result("lab", "shape", 4, 4, 4)["order"] == factorial(10)
    file = tmp_path / "shape.txt"
    file.write_bytes(b"\xef\xbb\xbf1, 2, 3, 4\r\n2, 1, 5, 6\r\n")
    assert result("lab", "shape", "--file", file)["order"] == 120
    shown = smartcube("lab", "shape", "--swap", 2, 11).out
    assert "(1 8)(2 6)(3 4) by 1 3 1 2" in shown and "(2 11) by" in shown


def test_a_scrambled_square_is_solved(result):
    found = result("lab", "shape", "--scramble", "--seed", 3)
    position = read_position(SQUARE, " ".join(map(str, found["position"])))
    word = [-int(t[:-1]) if "'" in t else int(t) for t in found["solution"].split()]
    assert word and SQUARE.is_solved(position * SQUARE.effect(word))


def test_anneal(result, smartcube):
    found = result("lab", "anneal", SCRAMBLE, "--seed", 2)
    assert found["solved"]
    assert all(corners_solved(Cube.of(f"{SCRAMBLE} {found[k]}")) for k in ("moves", "optimum"))
    shown = smartcube("lab", "anneal", SCRAMBLE, "--energy", "distance", "--steps", 5).out
    assert "Not solved" in shown and "up to rotation" in shown


def test_evolve(result):
    cube = Cube.of(SCRAMBLE)
    found = result("lab", "evolve", cube.facelets)
    assert found["solved"] and cube.after(parse(found["moves"]).moves).is_solved
    found = result("lab", "evolve", SCRAMBLE, "--mutation", "turns", "--generations", 2)
    assert (found["solved"], found["generations"]) == (False, 2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["explain", "R Q"], "'Q' is not a move"),
        (["lab", "evolve", "U" * 54], "9 stickers"),
        (["lab", "cycle", "UF", "UB", "UFR"], "not a mix"),
        (["lab", "shape", 4, 2], "at least 3 sides"),
        (["lab", "shape", 10**12], "at most 64 edges"),
        (["lab", "shape", "--file", "absent"], "Cannot read absent"),
        (["lab", "shape", 3, "--file", "x"], "not both"),
        (["lab", "shape", 3, 3, "--position", "2 1 3 4 5"], "it is odd"),
        (["lab", "shape", 3, 3, "--swap", 1, 2], "even polygon"),
    ],
)
def test_a_mistake_gets_one_sentence(smartcube, arguments, cause):
    ran = smartcube(*arguments)
    assert (ran.code, ran.out, ran.err.count("\n")) == (1, "", 1) and cause in ran.err


def test_the_commands_load_nothing_slow_until_they_run():
    check = "import sys, smartcube.cli.lab; print({'numpy', 'sympy', 'PySide6'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"
