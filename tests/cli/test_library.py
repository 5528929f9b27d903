import json
import sys

import pytest

from smartcube.cube import Cube
from smartcube.solves.solve import Cause, Event, Penalty, Reason, Solve
from smartcube.storage.library import Library
from tests.storage.library.helpers import CSTIMER, CUBEAST, FULL


def test_blindfold_history_has_causes_and_both_averages(smartcube):
    with Library.open() as library:
        for seconds in 50, 60, 70, 80:
            library.add(Solve(1000 * seconds, event=Event.BLINDFOLD))
        library.add(Solve(1, penalty=Penalty.DNF, event=Event.BLINDFOLD, cause=Cause.TRACING))
    history = json.loads(smartcube("history", "--json").out)
    assert [solve["cause"] for solve in history["solves"][-2:]] == [None, "tracing"]
    assert (history["mo3"], history["ao5"]) == ("DNF", 70_000)
    text = smartcube("history").out
    assert "(cause: tracing)" in text and "ao5     1:10.00" in text


def test_scrambles_follow_their_seed(smartcube):
    lines = smartcube("scramble", "-n", 3, "--seed", 7).out.splitlines()
    assert len(set(lines)) == 3
    first = json.loads(smartcube("scramble", "--seed", 7, "--json").out)
    assert first == {"scramble": lines[0], "state": Cube.of(lines[0]).facelets}


def test_import_then_history(smartcube):
    assert "No solves yet" in smartcube("history").out
    report = json.loads(smartcube("import", CSTIMER, "--json").out)
    assert (report["imported"], report["duplicates"]) == (6, 0)
    assert set(report["skipped"][0]) == {"where", "reason"}
    again = smartcube("import", CSTIMER).out
    assert "Skipped session 1, solve 4: Its scramble is for a 2×2×2." in again
    assert "Imported 0 solves; 6 already in the library; 3 skipped." in again

    history = json.loads(smartcube("history", "--json").out)
    results = [solve["result"] for solve in history["solves"]]
    assert results == [61_000, 1500, 14_345, None, 2200, 15_000]
    assert (history["best"], history["ao5"], history["ao12"]) == (1500, 10_510, None)
    assert (history["count"], history["counted"], history["event"]) == (6, 5, "two-handed")
    blind = json.loads(smartcube("history", "--event", "blindfold", "--json").out)
    assert (blind["best"], blind["success_rate"], blind["mo3"]) == (61_000, 1, None)
    latest = smartcube("history", "-n", 4).out
    assert "14.34+" in latest
    assert "1:01.00" not in latest.split("\n\n")[0]
    assert json.loads(smartcube("history", "--session", "Blind", "--json").out)["count"] == 1


def test_an_import_that_skips_every_solve_fails_and_still_lists_them(smartcube, tmp_path):
    (path := tmp_path / "a.csv").write_text("date,dnf,time,scramble\n" + "1/2/2025,0,9000,R\n" * 2)
    ran = smartcube("import", path, "--json")
    assert ran.code == 1
    assert "all 2 solves were skipped. At line 2: The date '1/2/2025'" in ran.err
    assert [each["where"] for each in json.loads(ran.out)["skipped"]] == ["line 2", "line 3"]


def test_one_solve(smartcube):
    with Library.open() as library:
        library.add(FULL)
    out = smartcube("history", "--id", 1).out
    for part in "≈4.50+", "U2 // top", "2 moves, 0.8 TPS", "2.00 thinking", "?setup=R_U2&":
        assert part in out


def test_text_cannot_steer_the_terminal(smartcube):
    with Library.open() as library:
        library.add(Solve(1000, comment="\x1b[2J[bold]x"))
    assert " [2J[bold]x" in smartcube("history").out


def test_export(smartcube, tmp_path):
    smartcube("import", CUBEAST)
    assert "Exported 3 solves" in smartcube("export", tmp_path / "all.csv").err
    assert "from other timers" in smartcube("export", tmp_path / "all.txt").err
    assert (tmp_path / "all.csv").read_text("utf-8-sig").startswith("date,dnf,time,")
    assert len(json.loads(smartcube("export", "--session", "Main").out)["session1"]) == 2


def test_a_terminal_gets_a_progress_bar(smartcube, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    ran = smartcube("import", CUBEAST, "--json")
    assert "Importing" in ran.err
    assert json.loads(ran.out)["imported"] == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["import", "missing.txt"], "Cannot read missing.txt"),
        (["history", "--id", 5], "no solve with the id 5"),
        (["import", CUBEAST, "--session", "x"], "no session 'x'; it has 'Main', 'Évening'"),
        (["export", "--session", "x"], "no session 'x'"),
    ],
)
def test_mistakes(smartcube, arguments, cause):
    ran = smartcube(*arguments)
    assert (ran.code, ran.out) == (1, "")
    assert cause in ran.err


def test_practice_is_marked_and_guided_solves_have_their_own_figures(smartcube):
    with Library.open() as library:
        library.add(Solve(9000))
        library.add(Solve(5000, guided=True, counts=False, reason=Reason.GUIDED))
    out = smartcube("history").out
    for part in "does not count: the guide", "best       9.00", "guide: 1 solve, best 5.00":
        assert part in out
