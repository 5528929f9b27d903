import json
import subprocess
import sys

import pytest

from protocols.registry import PROTOCOLS
from smartcube.cube import SOLVED, Cube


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
        (None, "No such file"),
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
