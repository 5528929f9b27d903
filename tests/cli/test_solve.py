import json
import os
import subprocess
import sys

import pytest

from smartcube.cli.arguments import MAX_BATCH_CHARACTERS
from smartcube.cube import SOLVED, Cube, Frame, parse

SCRAMBLE = "F2 D' L2 U B2 R' D F' L U2 B R2 D' F U' R B' L2 D2"
STATE = Cube.of(SCRAMBLE).facelets


def moves_of(answer):
    return " ".join(step["moves"] for step in answer["steps"])


def states_in(out):
    return [json.loads(line)["state"] for line in out.splitlines()]


@pytest.mark.parametrize("style", ["guided", "pairs", "pure", "stages", "3style", "learn"])
def test_the_json_solves_the_cube(smartcube, style):
    answer = json.loads(smartcube("solve", SCRAMBLE, "--style", style, "--json").out)
    moves = moves_of(answer).split()
    assert answer["state"] == STATE
    assert Cube.of(f"{SCRAMBLE} {moves_of(answer)}").is_solved
    assert answer["stm"] == len(moves)
    assert answer["htm"] == len(moves) + sum(move[0] in "MES" for move in moves)
    assert answer["seconds"] > 0
    assert bool(answer["memo"]) == (style == "3style")
    for step in answer["steps"]:
        assert Cube.of(step["notation"]) == Cube.of(step["moves"])


@pytest.mark.parametrize(
    "arguments", [SCRAMBLE.split(), [STATE], ["--state", f"{STATE[:9]} {STATE[9:].lower()}"]]
)
def test_a_cube_can_be_given_in_several_ways(smartcube, arguments):
    assert states_in(smartcube("solve", *arguments, "--json").out) == [STATE]


def test_no_slices_gives_face_turns(smartcube):
    answer = json.loads(smartcube("solve", "[M', U2]", "--no-slices", "--json").out)
    assert answer["stm"] == answer["htm"] == 8


def test_hands_choose_the_algorithms(smartcube):
    def notation(*options):
        answer = json.loads(smartcube("solve", "[R U': [U2, R' D R]]", "--json", *options).out)
        return answer["steps"][0]["notation"]

    assert notation("--style", "pure") == "[L: [L B L', F2]]"
    assert notation("--style", "3style", "--hands", "fewest") == "[L: [L B L', F2]]"
    assert parse(notation("--style", "3style")).moves == parse("[R U': [R' D R, U2]]").moves
    assert "B" not in notation("--style", "pure", "--hands", "easy")


def test_the_taught_method_gives_its_reasons(smartcube):
    steps = json.loads(smartcube("solve", SCRAMBLE, "--style", "learn", "--json").out)["steps"]
    out = smartcube("solve", SCRAMBLE, "--style", "learn").out
    assert all(step["reason"] and step["reason"] in out for step in steps)
    assert "reason" not in smartcube("solve", SCRAMBLE, "--json").out


@pytest.mark.parametrize(
    ("options", "memo"),
    [
        (["--letters", "chichu"], "Edges: IE. Corners: GZ."),
        (["--edge-letters", "Chichu", "--corners-first"], "Corners: BP. Edges: IE."),
    ],
)
def test_the_blindfold_settings_shape_the_memo(smartcube, options, memo):
    out = smartcube("solve", "[U, R' D' R] [U2, M']", "--style", "3style", *options).out
    assert f"Memo. {memo}\n" in out
    assert "DF (I)" in out


def test_moves_are_named_as_the_cube_is_held(smartcube):
    assert moves_of(json.loads(smartcube("solve", "R U", "--json").out)) == "U' R'"
    held = smartcube("solve", "R U", "--hold", "Yellow, green", "--json")
    assert moves_of(json.loads(held.out)) == "D' L'"
    held = smartcube("solve", SCRAMBLE, "--hold", "red blue", "--json")
    moves = parse(moves_of(json.loads(held.out))).moves
    assert Cube.of(SCRAMBLE).after(moves, Frame("R", "B")).is_solved


def test_each_step_is_explained(smartcube):
    out = smartcube("solve", "[U2, M']", "--style", "3style", "--edge-buffer", "DF").out
    assert out.startswith("Hold the cube with white up, green front.\nMemo. Edges: AC.\n")
    assert "[M', U2] = M' U2 M U2" in out
    assert "white-blue edge" in out
    assert out.endswith("Solved in 4 STM, 6 HTM.\n")


def test_a_solved_cube_says_so(smartcube):
    assert smartcube("solve", "R R'").out == "This cube is already solved.\n"
    assert json.loads(smartcube("solve", "", "--json").out)["steps"] == []


def test_a_batch_is_read_as_people_save_it(smartcube, tmp_path):
    path = tmp_path / "cubes.txt"
    text = f"1. R U\r\n\r\n# Tuesday\r\n2)F’\r\n3\t{STATE} \r\n// done\r\n2R"
    path.write_bytes(text.encode("utf-8-sig"))
    expected = [Cube.of("R U").facelets, Cube.of("F'").facelets, STATE, Cube.of("M'").facelets]
    assert states_in(smartcube("solve", "--batch", path, "--json").out) == expected
    assert "\nCube 4 of 4\n" in smartcube("solve", "--batch", path).out


def test_standard_input_gets_the_same_plan_in_every_process(smartcube):
    command = [sys.executable, "-c", "from gui.main import main; main()", "solve", "--batch", "-"]
    ran = subprocess.run(
        [*command, "--json"],
        input=f"{SCRAMBLE}\r\n".encode("utf-8-sig"),
        capture_output=True,
        check=True,
        env=os.environ | {"PYTHONHASHSEED": "1"},
    )
    here = smartcube("solve", SCRAMBLE, "--json")
    assert json.loads(ran.stdout)["steps"] == json.loads(here.out)["steps"]


def assert_refused(ran, message):
    assert (ran.code, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert message in ran.err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"R U\n\n3. R Q\n", "Line 3: Cannot read the moves at position 6"),
        (STATE[1:].encode(), "Line 1: A state has 54 letters"),
        (b"\n\n", "no scramble or state"),
        ("R U".encode("utf-16"), "save it as UTF-8"),
        pytest.param(b"R" * (MAX_BATCH_CHARACTERS + 1), "at most", id="huge"),
    ],
)
def test_a_bad_batch_gets_one_sentence(smartcube, tmp_path, content, message):
    path = tmp_path / "cubes.txt"
    path.write_bytes(content)
    assert_refused(smartcube("solve", "--batch", path), message)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "exactly one"),
        (["R", "--state", SOLVED.facelets], "exactly one"),
        (["R Q"], "position 3"),
        (["--state", "UUU"], "54 letters"),
        (["--batch", "missing.txt"], "Cannot read missing.txt"),
        (["--batch", "."], "Cannot read ."),
        (["R", "--hold", "white yellow"], "neighbouring"),
        (["R", "--hold", "pink"], "'pink'"),
        (["R", "--corner-buffer", "UF"], "corner buffer"),
        (["R", "--letters", "ABC"], "24 letters"),
    ],
)
def test_a_mistake_gets_one_sentence(smartcube, arguments, message):
    assert_refused(smartcube("solve", *arguments), message)


def test_a_state_on_six_lines_of_a_batch_is_one_cube(smartcube, tmp_path):
    state = Cube.of("R U F'").facelets
    faces = [state[at : at + 9] for at in range(0, 54, 9)]
    (tmp_path / "cubes.txt").write_text("\n".join(["R U", *faces]), encoding="utf-8")
    lines = smartcube("solve", "--batch", tmp_path / "cubes.txt", "--json").out.splitlines()
    assert [json.loads(line)["state"] for line in lines] == [Cube.of("R U").facelets, state]
