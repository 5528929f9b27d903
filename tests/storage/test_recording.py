import errno
from contextlib import closing
from pathlib import Path

import pytest

from smartcube.cube import Cube
from smartcube.errors import SmartcubeError
from smartcube.session.inputs import Match, Settings, Tick
from smartcube.storage.recording import Recorder, read_inputs
from tests.rig import Rig, replayed

VERSION_1 = Path(__file__).with_name("recording-v1.jsonl")


@pytest.fixture
def recorded(tmp_path):
    rig = Rig("giiker", Cube.of("R U"), settings=Settings(scrambles=False))
    rig.turn("U' F")
    rig.feed(Match(Cube.of("R").facelets))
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
        (b'"version":1', b'"version":2', "newer smartcube"),
        (b'"Linked"', b'"Lnked"', "Line 3 .* is damaged"),
        (b"smartcube-recording", b"other", "neither"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(recorded, old, new, cause):
    path, _ = recorded
    path.write_bytes(path.read_bytes().replace(old, new))
    with pytest.raises(SmartcubeError, match=cause):
        read_inputs(path)


def test_a_version_1_recording_still_plays():
    report = replayed(read_inputs(VERSION_1))
    assert " ".join(move["move"] for move in report["moves"]) == "U' F F' R'"
    assert Cube.from_facelets(report["final"]).is_solved


def test_recordings_made_in_the_same_second_do_not_collide():
    with closing(Recorder()) as first, closing(Recorder()) as second:
        assert first.path != second.path


def test_a_file_that_is_no_recording_is_not_overwritten(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("mine")
    with pytest.raises(SmartcubeError, match="left alone"):
        Recorder(path)
    assert path.read_text() == "mine"


def test_a_full_disk_is_reported_once_and_keeps_what_was_written(tmp_path, monkeypatch):
    recorder = Recorder(tmp_path / "session.jsonl")
    recorder.write(1, Tick())

    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(recorder._file, "write", refuse)
    with pytest.raises(SmartcubeError, match="No space left"):
        recorder.write(2, Tick())
    recorder.write(3, Tick())
    assert read_inputs(recorder.path) == [(1, Tick())]
