"""Files that ca7a3c5 made, and what it showed of them."""

from pathlib import Path

import pytest

from smartcube.activities.base import Finished
from smartcube.cube import Cube
from smartcube.session.timeline import Timeline
from smartcube.storage.library import Library
from smartcube.storage.recording import read_inputs
from tests.rig import replayed

FOLDER = Path(__file__).parent


def solves_in(messages):
    return [message.solve for _, message in messages if isinstance(message, Finished)]


@pytest.fixture
def messages(monkeypatch):
    monkeypatch.setattr("smartcube.activities.readiness.OWN_SCRAMBLE_MS", 4000)
    return read_inputs(FOLDER / "version-1.jsonl")


def test_its_turns():
    report = replayed(read_inputs(FOLDER / "version-1-short.jsonl"))
    assert " ".join(move["move"] for move in report["moves"]) == "U' F F' R'"
    assert Cube.from_facelets(report["final"]).is_solved


def test_its_solves_and_steps(messages):
    guided, timed, fiddled = solves = solves_in(messages)
    assert [(s.ms, s.penalty, s.counts) for s in solves] == [
        (13_010, "none", False),
        (1808, "+2", True),
        (992, "none", True),
    ]
    assert [s.scramble for s in solves] == ["R U F' D L B'", "F R' U B L D' R F' L U'", ""]
    assert [(step.label, step.thinking_ms, step.turning_ms) for step in guided.steps] == [
        ("turns", 0, 200),
        ("corners", 149, 3862),
        ("edges", 200, 2200),
        ("edges", 200, 2199),
        ("edges", 200, 1800),
        ("edges", 200, 1800),
    ]
    assert (len(timed.turns), len(fiddled.turns)) == (10, 15)


def test_its_marks_and_plans(messages):
    timeline, marks = Timeline(messages), {}
    for mark in timeline.marks:
        marks.setdefault(mark.kind, []).append(mark.ms)
    assert marks == {
        "solve started": [3710.8, 34412.9, 41265.3],
        "step done": [3909.0, 7917.3, 10312.6, 12709.7, 14717.6, 16709.2],
        "resync": [5346.5],
        "wrong turn": [5346.5, 36417.9],
        "solved": [16709.2, 36226.1, 42251.4],
    }
    shown = {ms: timeline.seek(ms)[1].guide for ms in (600, 8000, 13_000, 30_000)}
    steps = {ms: guide and str(guide.step.alg) for ms, guide in shown.items()}
    assert steps == {
        600: "R U F' D L B'",
        8000: "[M' U: [U2, M']]",
        13_000: "[D', R S R']",
        30_000: None,
    }


def test_a_damaged_line_costs_only_that_line(tmp_path, messages):
    lines = (FOLDER / "version-1.jsonl").read_bytes().split(b"\n")
    at = next(at for at, line in enumerate(lines) if b"Tick" in line)
    lines[at] = lines[at][:9] + b"\x00\xff"
    (tmp_path / "damaged.jsonl").write_bytes(b"\n".join(lines))
    warnings = []
    found = solves_in(read_inputs(tmp_path / "damaged.jsonl", warnings.append))
    assert found == solves_in(messages)
    assert [f"Line {at + 1} " in warning for warning in warnings] == [True]


def test_the_released_data_folder_replays_the_solves_in_its_library(unpack_release, home):
    unpack_release("ca7a3c5", home)
    with Library.open() as library:
        stored = [solve for _, solve in library.solves(library.ids()) if solve.recording]
    shown = {
        (str(path), solve.recording_ms): solve
        for path in (home / "recordings").iterdir()
        for solve in solves_in(read_inputs(path))
    }
    assert len(stored) > 15
    for solve in stored:
        replay = shown[solve.recording, solve.recording_ms]
        assert (replay.ms, replay.turns, replay.steps) == (solve.ms, solve.turns, solve.steps)
