import json
import subprocess
import sys
from pathlib import Path

import pytest

from protocols.registry import PROTOCOLS
from smartcube.cli.narrate import Narrator
from smartcube.cube import SOLVED, Cube, parse
from smartcube.cube.alg import undo
from smartcube.session.session import Session
from smartcube.session.timeline import play
from smartcube.simulation.faults import Fault
from tests.rig import Rig


@pytest.mark.parametrize("faults", ["none", "hostile"])
@pytest.mark.parametrize("model", PROTOCOLS)
def test_the_demo_solves_and_its_recording_replays_exactly(smartcube, tmp_path, model, faults):
    path = tmp_path / "demo.jsonl"
    ran = smartcube(
        "demo", "--model", model, "--faults", faults, "--seed", 1, "--record", path, "--json"
    )
    report = json.loads(ran.out)
    assert report.pop("physical") == report["final"] == SOLVED.facelets
    assert (report["protocol"], report["sync"]) == (model, "synced")
    assert json.loads(smartcube("replay", path, "--json").out) == report
    if faults == "none":
        assert report["resyncs"] == []
        assert len(report["moves"]) > 60
        assert Cube.of(" ".join(move["move"] for move in report["moves"])).is_solved


def test_a_seed_repeats_the_demo(smartcube):
    first, again, other = (smartcube("demo", "--json", "--seed", seed).out for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display.")
def test_with_no_display_the_demo_runs_in_the_terminal_without_qt(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    code = "from gui.main import main; main()"
    command = [sys.executable, "-X", "importtime", "-c", code, "demo", "--seed", "1"]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "no display" in ran.stderr
    assert "Solved in" in ran.stdout
    assert "PySide6" not in ran.stderr
    assert "bleak" not in ran.stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "Cannot open"),
        (b"", "neither"),
        (b"\x89PNG\r\n\xff", "neither"),
        (b"[" * 100_000, "neither"),
        (b'{"format": "smartcube-fixture", "version": 1}', "is damaged"),
        (
            b'{"format": "smartcube-recording", "version": 1}\n'
            b'[0, {"type": "Linked", "device": {"name": "x", "protocol": "gan-gen2", "mac": "?"}}]',
            "MAC",
        ),
    ],
    ids=range(6),
)
def test_a_bad_file_gets_one_sentence(smartcube, tmp_path, content, cause):
    path = tmp_path / "file.json"
    if content is not None:
        path.write_bytes(content)
    ran = smartcube("replay", path, "--json")
    assert (ran.code, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert cause in ran.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["demo", "--model", "gan9"], "gan-gen2"),
        (["demo", "--faults", "awful"], "hostile"),
        (["demo", "--seed", "x"], "--seed"),
        (["replay"], "file"),
        (["dmeo"], "dmeo"),
    ],
)
def test_a_mistaken_command_gets_one_line(smartcube, arguments, cause):
    ran = smartcube(*arguments)
    assert (bool(ran.code), ran.out, ran.err.count("\n")) == (True, "", 1)
    assert cause in ran.err.lower()


def test_a_capture_with_the_wrong_mac_says_so(smartcube, capture, tmp_path):
    path = tmp_path / "capture.json"
    path.write_text(capture("GAN12ui").read_text().replace("E4:E0", "E5:E0"))
    ran = smartcube("replay", path, "--json")
    assert json.loads(ran.out)["sync"] == "waiting"
    assert "MAC" in ran.err


def test_each_turn_is_told_once_even_when_the_history_is_rewritten(capsys):
    rig, narrator = Rig("gocube"), Narrator(as_json=True)
    rig.radio.rates = {Fault.LOSS: 0.1}
    rig.turn("(R U F' D L)30", ms=130)
    session = Session(decides=False)
    for effects in play(rig.inputs, session):
        narrator.observe(effects, session.view)
    lines = map(json.loads, capsys.readouterr().out.splitlines())
    told = [line["move"] for line in lines if line["event"] == "move"]
    assert "inferred" in rig.sources
    assert sorted(told) == sorted(rig.moves.split())


SCRAMBLE = "R U F' D L B' U R' D F L' U' B R D' F' L U' B' R'"


def playing(smartcube, tmp_path, text, *more):
    (tmp_path / "turns.txt").write_text(text, encoding="utf-8")
    return smartcube("demo", "--play", tmp_path / "turns.txt", "--json", *more)


@pytest.mark.parametrize(
    ("between", "guide", "counts"),
    [(" ", (), True), ("\r\n\r\n", ("--guide", "hint"), True), (", ", ("--guide", "on"), False)],
)
def test_a_file_of_turns_is_played_and_its_solve_replays(
    smartcube, tmp_path, between, guide, counts
):
    turns = [f"{move}@{200 * at}" for at, move in enumerate(SCRAMBLE.split())]
    turns += [f"{move}@{9000 + 300 * at}" for at, move in enumerate(undo(parse(SCRAMBLE).moves))]
    text, path = f"\ufeff# A solve\n{between.join(turns)}", tmp_path / "demo.jsonl.gz"
    ran = playing(smartcube, tmp_path, text, "--scramble", SCRAMBLE, "--record", path, *guide)
    (solve,) = json.loads(ran.out)["solves"]
    assert solve["ms"] == pytest.approx(5700, abs=50)
    assert (solve["penalty"], solve["estimated"], solve["counts"]) == ("none", False, counts)
    assert json.loads(smartcube("replay", path, "--json").out)["solves"] == [solve]


def test_a_file_that_solves_nothing_ends_too(smartcube, tmp_path):
    report = json.loads(playing(smartcube, tmp_path, "R@1200 U2@1450").out)
    assert (report["final"], report["solves"]) == (Cube.of("R U2").facelets, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no turns"),
        ("R U", "needs its time"),
        ("R@1\nM@5", "Line 2 has 'M@5', which is no turn"),
        ("R@100 U@50", "earlier"),
        ("R@-5", "needs its time"),
        ("R@999999999999", "24 hours"),
    ],
)
def test_a_bad_file_of_turns_gets_one_sentence(smartcube, tmp_path, text, cause):
    ran = playing(smartcube, tmp_path, text)
    assert (ran.code, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert cause in ran.err


def test_with_the_guide_off_the_simulated_person_undoes_the_scramble(smartcube):
    report = json.loads(smartcube("demo", "--guide", "off", "--seed", 1, "--json").out)
    assert [solve["counts"] for solve in report["solves"]] == [True]


def test_a_dnf_is_not_called_solved(smartcube):
    recording = Path(__file__).parents[1] / "released/37f89e1/recordings/every-activity.jsonl.gz"
    told = smartcube("replay", recording, "--headless").out
    assert "Solved in 2.83 s (+2)." in told and "DNF after 12.98 s." in told
    assert "Solved in 12.98" not in told
