import io
import json
import sys

import pytest
from msgspec.structs import replace

from benchmarks.analysis import most_used
from smartcube.analysis.result import Method
from smartcube.cube import Cube, parse
from smartcube.cube.alg import spell, undo
from smartcube.lab.explore import explain
from smartcube.solves.solve import Solve, TimedTurn
from smartcube.storage.analyses import choose_method
from smartcube.storage.library import Library
from tests.analysis.people import reported, solve_of
from tests.analysis.test_staged import CFOP
from tests.people import timed_solves

START, TURNS = solve_of(CFOP)
TIMED = " ".join(f"{turn}@{100 * at}" for at, turn in enumerate(TURNS))


def line(turns=TIMED, scramble=START.facelets):
    return json.dumps({"scramble": scramble, "turns": turns, "anything": "else"})


@pytest.fixture
def batch(smartcube, monkeypatch):
    def run(text, *flags):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return smartcube("analyse", "--batch", "-", *flags)

    return run


def test_a_batch_gives_a_line_of_json_for_each_solve(batch):
    ran = batch(f"\ufeff{line()}\r\n\r\n{line(' '.join(TURNS).replace('D D', 'D2'))}", "--json")
    timed, untimed = map(json.loads, ran.out.splitlines())
    assert ran.code == 0
    assert (timed["method"], timed["solved"], timed["mistake"]) == ("cfop", True, None)
    assert timed["reconstruction"] == untimed["reconstruction"]
    last = {"name": "pll", "case": "T", "end": 47, "recognition_ms": 200, "execution_ms": 1500}
    assert last.items() <= timed["steps"][-1].items()
    assert untimed["steps"][-1]["execution_ms"] is None


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("R U R'", "JSON"),
        ('{"turns": "R"}', "scramble"),
        ('{"x": ' + "[" * 50_000, "JSON"),
        (line("R M"), "Turn 2 is 'M'"),
        (line("R@5 U"), "some have none"),
        (line("R@5 U@4"), "Turn 2 has an earlier time"),
        (line("R", "R Q"), "'Q' is not a move"),
        (line("R " * 5001), "5,000 turns"),
        ("x" * 2_500_000, "1,000,000 characters"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_line_is_named_and_costs_no_other(batch, bad, cause):
    ran = batch("\n".join([line(), bad, line()]), "--json")
    before, error, after = map(json.loads, ran.out.splitlines())
    assert ran.code == 1 and before == after
    assert error["line"] == 2 and cause in error["error"] and ran.err.startswith("Line 2: ")


def test_the_method_can_be_overruled_and_the_steps_read_as_text(batch):
    assert "// pll T" in batch(line()).out
    assert "// first-block" in batch(line(), "--method", "roux").out


def test_a_solve_of_the_history_is_split(smartcube):
    turns = tuple(TimedTurn(turn, 100 * at) for at, turn in enumerate(TURNS))
    with Library.open() as library:
        whole = library.add(Solve(4600, turns=turns, state=START.facelets))
        broken = library.add(Solve(4600, turns=turns[1:], state=START.facelets, has_gap=True))
    assert json.loads(smartcube("analyse", "--id", whole, "--json").out)["method"] == "cfop"
    gapped = json.loads(smartcube("analyse", "--id", broken, "--json").out)
    assert "were lost" in gapped["note"] and not gapped["solved"]
    assert Cube.of(gapped["reconstruction"]) == Cube.of(" ".join(TURNS[1:]))
    with Library.open() as library:
        choose_method(library, whole, Method.ROUX)
    assert json.loads(smartcube("analyse", "--id", whole, "--json").out)["method"] == "roux"


@pytest.mark.parametrize("ending", ["Rw Uw", "Fw' Uw2", "x"])
def test_a_reconstruction_goes_on_from_a_scramble_that_turns_the_cube_over(batch, ending):
    _, taken_back = solve_of([ending])
    turns = [*map(str, undo(parse(" ".join(taken_back)).expand())), *TURNS]
    scramble = f"{spell(undo(parse(' '.join(TURNS)).expand()))} {ending}"
    analysis = json.loads(batch(line(" ".join(turns), scramble), "--json").out)
    assert analysis["solved"] and Cube.of(f"{scramble} {analysis['reconstruction']}").is_solved


def test_a_request_for_nothing_is_refused(smartcube, batch, tmp_path):
    assert "exactly one" in smartcube("analyse").err
    assert "Cannot read" in smartcube("analyse", "--batch", tmp_path / "none").err
    assert "no solve" in batch("\n").err


def test_explain_and_analyse_give_an_algorithm_the_same_bracket_form(shared, smartcube, batch):
    algorithms = most_used()
    solves = (solve_of([algorithm]) for algorithm in algorithms)
    text = "\n".join(line(turns, start.facelets) for start, turns in solves)
    analyses = batch(text, "--json", "--method", "commutators").out.splitlines()
    for algorithm, analysis in zip(algorithms, map(json.loads, analyses), strict=True):
        (step,) = analysis["steps"]
        form = json.loads(smartcube("explain", algorithm, "--json").out)["brackets"]
        assert step["notation"] == (form or "")
        assert not form or Cube.of(form) == Cube.of(algorithm)
        assert not form or str(explain(form).brackets) == form


@pytest.mark.parametrize(
    "spelling",
    [
        "R@500 U'@800 F@900 F@900",
        "R@500,U'@800, F2@900,",
        "R@500;U'@800;\tF2'@900",
        "R[500] U'[800]F2[900]",
        "R @ 500 U' [ 800 ] F2@ 900",
        "R@500.25 U'@800. F2@0900.0",
        "R@500 U’@800 F'2@900",
        "R@500 U3@800 (F2)@900",
        '["R@500", "U\'@800", "F2@900"]',
        "# Three moves\r\nR@500 // first\r\n\r\nU'@800\nF2@900 # L@950",
    ],
)
def test_analyse_and_demo_read_the_same_spellings_of_turns(smartcube, batch, tmp_path, spelling):
    analysis = json.loads(batch(line(spelling, "F2 U R'"), "--json").out)
    assert analysis["solved"] and analysis["moves_per_second"] == 7.5
    (tmp_path / "turns.txt").write_text(spelling, encoding="utf-8")
    played = json.loads(smartcube("demo", "--play", tmp_path / "turns.txt", "--json").out)
    assert played["final"] == Cube.of("R U' F2").facelets


def test_the_cross_has_its_shortest_and_the_last_layer_its_looks(batch):
    cross, *pairs, oll, pll = json.loads(batch(line(), "--json").out)["steps"]
    assert len(cross["shortest"].split()) <= cross["move_count"]
    assert (oll["looks"], pll["looks"], pairs[0]["looks"], pll["shortest"]) == (1, 1, None, None)


def test_advice_is_of_a_session_and_an_event_and_does_not_guess(smartcube, shared):
    with Library.open() as library:
        for at, solve in enumerate(timed_solves(shared)):
            library.add(replace(solve, session="Evening" if at < 5 else "Morning"))
    advice = json.loads(smartcube("advice", "--json").out)
    assert all(list(each) == ["kind", "gain_ms", "text", "cases"] for each in advice)
    assert ["pll Gc"] in [each["cases"] for each in advice]
    assert advice[0]["text"] in smartcube("advice").out
    for flags in ("--session", "Evening"), ("--event", "blindfold"):
        ran = smartcube("advice", "--json", *flags)
        assert (ran.code, json.loads(ran.out)) == (0, []) and "needs 20 finished" in ran.err
    assert "no session 'Noon'" in smartcube("advice", "--session", "Noon").err


def test_a_blindfold_method_is_followed_from_the_plan_to_the_debrief(smartcube, batch):
    scramble, flags = "R U F' D L B' U R' D F", ("--edge-method", "M2", "--parity-swap", "uf,ur")
    planned = json.loads(smartcube("solve", scramble, "--style", "3style", *flags, "--json").out)
    steps = planned["steps"][:3]
    turns = reported(" ".join(step["moves"] for step in steps))
    answer = json.loads(
        batch(line(" ".join(turns), scramble), *flags, "--method=blind", "--json").out
    )
    ticked = [item["letters"] for item in answer["memo"] if item["judged"] == "right"]
    assert {step["kind"] for step in steps} == {"target"}
    assert ticked == [step["label"] for step in steps]
    assert (answer["mistake"]["kind"], answer["mistake"]["unsure"]) == ("unfinished", False)
