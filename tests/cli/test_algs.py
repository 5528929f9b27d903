import csv
import json

import pytest
from typer.testing import CliRunner

from smartcube.cli.algs import commands
from smartcube.cube import Cube, Frame, parse
from smartcube.cube.geometry import sticker_named
from smartcube.solver.plan import Options, Style
from smartcube.solver.planner import plan
from smartcube.storage.sheets import own_algorithms

A_PERMUTATION = "x R' U R' D2' R U' R' D2 R2"
MINE = [A_PERMUTATION, "M2: U/M", "[R2, E]", "[R' E2 R2 E' R', U']", "[U2, R' D R D' R' D R]"]


def algs(*arguments):
    words = ["algs", *map(str, arguments), "--json"]
    return json.loads(CliRunner().invoke(commands, words, catch_exceptions=False).stdout)


@pytest.fixture
def imported(tmp_path):
    (tmp_path / "mine.txt").write_text("\n".join([*MINE, "[R U R', D"]))
    return algs("import", tmp_path / "mine.txt")


def test_import_says_what_it_took_and_what_it_doubts(imported):
    assert imported["imported"] == len(MINE)
    assert [doubt["where"] for doubt in imported["doubtful"]] == ["line 6"]


@pytest.mark.parametrize(("buffer", "count"), [("UFR", 378), ("uf", 440)])
def test_every_listed_algorithm_does_its_case_and_keeps_the_grip(imported, buffer, count):
    listed = algs("list", "--buffer", buffer)
    assert len({each["letters"] for each in listed}) == count
    assert sum(each["source"] == "own" for each in listed) == 2
    for each in listed:
        start, first, second = map(sticker_named, each["stickers"])
        effect = Cube.of(each["moves"]).stickers
        assert (effect(start), effect(first), effect(second)) == (first, second, start)
        assert Frame().follow(parse(each["moves"]).moves)[1] == Frame()


def test_own_algorithms_drive_the_three_style_plan(imported, smartcube):
    cube = Cube.of(A_PERMUTATION).inverse()
    (step,) = plan(cube, Options(Style.THREE_STYLE), own_algorithms()).steps
    assert step.alg == parse(f"{A_PERMUTATION} x'")
    printed = smartcube("solve", "--style", "3style", "--state", cube.facelets, "--json").out
    assert [each["moves"] for each in json.loads(printed)["steps"]] == [f"{A_PERMUTATION} x'"]


@pytest.mark.parametrize("name", ["out.xlsx", "out.csv", "out.tsv"])
def test_an_export_imports_again(imported, tmp_path, monkeypatch, name):
    before = own_algorithms()
    assert algs("export", tmp_path / name) == {"exported": len(MINE)}
    monkeypatch.setenv("SMARTCUBE_HOME", str(tmp_path / "other"))
    assert algs("import", tmp_path / name)["doubtful"] == []
    assert own_algorithms() == before


def test_no_exported_cell_is_a_formula(tmp_path):
    assert algs("export", tmp_path / "a.csv", "--letters", "=+-@EFGHIJKLMNOPQRSTUVWX") == {
        "exported": 378 + 440
    }
    rows = list(csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    assert rows[0][:3] == ["Buffer UF", "UB (=)", "UR (+)"]
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
