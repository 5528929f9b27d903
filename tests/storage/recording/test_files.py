import errno
import json
from contextlib import closing

import pytest

import smartcube
from smartcube.activities.base import Guidance, SessionSettings
from smartcube.cube import Cube
from smartcube.errors import SmartcubeError
from smartcube.session.journal import Journal
from smartcube.session.link import Device, Linked, Packet
from smartcube.session.messages import Match, Tick
from smartcube.session.session import Session
from smartcube.storage.recording import Recorder, read_inputs, reader
from tests.rig import Rig, replayed

LINKED = Linked(Device("Gi", "giiker"))


@pytest.fixture
def recorded(tmp_path):
    rig = Rig("giiker", Cube.of("R U"), settings=SessionSettings(scrambles=False))
    rig.turn("U' F")
    rig.feed(Match(Cube.of("R").facelets))
    rig.run(3000)
    with closing(Recorder(tmp_path / "session.jsonl")) as recorder:
        for timed in rig.inputs:
            recorder.write(*timed)
        assert read_inputs(recorder.path) == rig.inputs  # Before it is closed.
    return recorder.path, rig.inputs


def test_a_file_cut_at_any_byte_opens_up_to_the_cut(recorded):
    path, inputs = recorded
    data = path.read_bytes()
    for cut in range(data.index(b"\n"), len(data)):
        path.write_bytes(data[:cut])
        assert read_inputs(path) == inputs[: data[: cut + 1].count(b"\n") - 1]


def test_a_file_saved_by_a_windows_editor_opens(recorded):
    path, inputs = recorded
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert read_inputs(path) == inputs


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"version":3', b'"version":4', "newer smartcube"),
        (b"smartcube-recording", b"other", "neither"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(recorded, old, new, cause):
    path, _ = recorded
    path.write_bytes(path.read_bytes().replace(old, new))
    with pytest.raises(SmartcubeError, match=cause):
        read_inputs(path)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"match"', b'"mtach"'),
        (b'"facelets":"UU', b'"facelets":"UB'),
        (b'"type":"match"', b"\x00\xff"),
        (b',{"type":"match"', b'e5,{"type":"match"'),
    ],
)
def test_a_damaged_line_costs_that_line_with_a_warning(recorded, old, new):
    path, inputs = recorded
    at = next(at for at, (_, message) in enumerate(inputs) if isinstance(message, Match))
    path.write_bytes(path.read_bytes().replace(old, new))
    warnings = []
    assert read_inputs(path, warnings.append) == inputs[:at] + inputs[at + 1 :]
    assert warnings == [f"Line {at + 2} of {path} is damaged, and left out."]


def test_a_replay_survives_the_loss_of_any_line():
    rig = Rig("giiker", Cube.of("R U F"), settings=SessionSettings())
    rig.follow_guide()
    for at, (_, message) in enumerate(rig.inputs):
        if not isinstance(message, Packet | Linked):
            assert replayed(rig.inputs[:at] + rig.inputs[at + 1 :])["moves"] == rig.report["moves"]


def test_a_changed_threshold_changes_no_recording(monkeypatch):
    scramble = "R U F' D L B' U R' D F L' U'"
    rig = Rig(settings=SessionSettings(guidance=Guidance.OFF))
    rig.turn(scramble)
    rig.run(3000)
    rig.turn(f"({scramble})'")
    monkeypatch.setattr("smartcube.activities.readiness.OWN_SCRAMBLE_MS", 4000)
    monkeypatch.delattr("smartcube.activities.attempt.fit_times")
    assert len(rig.solves) == 1
    assert replayed(rig.inputs) == rig.report


def test_a_closed_recording_is_compressed_and_names_the_app(recorded):
    _, inputs = recorded
    with closing(Recorder()) as recorder:
        for timed in inputs:
            recorder.write(*timed)
        assert json.loads(recorder.path.read_bytes().split()[0])["app"] == smartcube.__version__
    assert list(recorder.path.parent.iterdir()) == [recorder.path]
    assert (recorder.path.suffix, read_inputs(recorder.path)) == (".gz", inputs)
    recorder.path.write_bytes(recorder.path.read_bytes()[:-100])
    warnings = []
    kept = read_inputs(recorder.path, warnings.append)
    assert (kept, len(warnings)) == (inputs[: len(kept)], 1)


@pytest.mark.parametrize("name", ["GAN12ui", "GANi4", "MY32", "Tornado", "GoCube"])
def test_a_real_gyro_takes_little_room_and_costs_no_turn(capture, name):
    heard = [
        (ms, m) for ms, m in read_inputs(capture(name)) if isinstance(m, Packet | Linked | Tick)
    ]
    with closing(Recorder()) as recorder:
        journal = Journal(Session(), recorder.write)
        for ms, message in heard:
            journal.handle(message, ms)
    assert recorder.path.stat().st_size / heard[-1][0] * 3_600_000 < 1_500_000
    assert replayed(read_inputs(recorder.path))["moves"] == replayed(heard)["moves"]


def test_too_much_is_refused(recorded, monkeypatch):
    monkeypatch.setattr(reader, "MAX_MESSAGES", 5)
    with pytest.raises(SmartcubeError, match="more than the 5 lines"):
        read_inputs(recorded[0])


def test_recordings_made_in_the_same_second_do_not_collide():
    paths = set()
    for _ in range(3):
        with closing(Recorder()) as recorder:
            recorder.write(0, LINKED)
        paths.add(recorder.path)
    assert len(paths) == 3


def test_an_old_recording_is_replaced_only_once_there_is_a_cube(recorded):
    path, inputs = recorded
    with closing(Recorder(path)) as recorder:
        recorder.write(0, Tick())
    assert read_inputs(path) == inputs
    with closing(Recorder(path)) as recorder:
        recorder.write(0, Tick())
        recorder.write(1, LINKED)
    assert read_inputs(path) == [(0, Tick()), (1, LINKED)]


def test_a_file_that_is_no_recording_is_not_overwritten(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("mine")
    with pytest.raises(SmartcubeError, match="left alone"):
        Recorder(path)
    assert path.read_text() == "mine"


def test_a_full_disk_is_reported_once_and_keeps_what_was_written(tmp_path, monkeypatch):
    recorder = Recorder(tmp_path / "session.jsonl")
    recorder.write(1, LINKED)

    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(recorder._file, "write", refuse)
    with pytest.raises(SmartcubeError, match="No space left"):
        recorder.write(2, Tick())
    recorder.write(3, Tick())
    assert read_inputs(recorder.path) == [(1, LINKED)]
