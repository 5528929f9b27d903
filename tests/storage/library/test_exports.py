import errno
import json
import os
import sys
from pathlib import Path
from threading import Thread
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from smartcube.cube import Cube, Frame
from smartcube.errors import SmartcubeError
from smartcube.solves.solve import Event, Reason, Solve, StepTime, TimedTurn
from smartcube.storage.files import replacing
from smartcube.storage.library import Library, csv_file, imported, json_stream, transfer
from smartcube.storage.library.transfer import Format, finish
from tests.storage.library.helpers import CSTIMER, FULL, exported, stored

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such thing")


@pytest.fixture
def round_trip(library, load, tmp_path):
    def through(kind, *solves):
        for solve in solves:
            library.add(solve)
        with Library.open(tmp_path / "other") as other:
            assert not load(exported(library, kind), other).skipped
            return stored(other)

    return through


def test_cstimer_gets_each_event_and_practice_as_a_session_of_its_own(library):
    library.add(Solve(1, counts=False, reason=Reason.GUIDED))
    library.add(Solve(2, event=Event.BLINDFOLD))
    library.add(Solve(3, event=Event.ONE_HANDED, session="Left"))
    described = json.loads(exported(library, Format.CSTIMER))["properties"]["sessionData"]
    assert [(each["name"], each["opt"]["scrType"]) for each in json.loads(described).values()] == [
        ("smartcube", "333ni"),
        ("Left", "333oh"),
        ("smartcube (practice: guided)", "333"),
    ]


def test_cstimers_reconstruction_solves_a_scramble_that_ends_in_wide_turns(library, round_trip):
    turns = TimedTurn("B'", 0), TimedTurn("L'", 100), TimedTurn("F'", 200)
    solve = Solve(200, "F Rw Uw", turns=turns, state=Cube.of("F Rw Uw").facelets)
    assert round_trip(Format.CSTIMER, solve)[0].turns == turns
    ((_, scramble, _, _, (moves, _)),) = json.loads(exported(library, Format.CSTIMER))["session1"]
    assert Cube.of(f"{scramble} {moves}").is_solved


@pytest.mark.parametrize("kind", Format)
def test_practice_and_events_survive(round_trip, kind):
    solves = [
        Solve(9000, "R", 1e9),
        Solve(980, "U", 1e9 + 1, counts=False, reason=Reason.SHORT_SCRAMBLE),
        Solve(30_000, "F", 1e9 + 2, session="Left", event=Event.ONE_HANDED),
    ]
    assert round_trip(kind, *solves) == solves


def test_the_csv_keeps_what_a_blindfold_attempt_has(round_trip):
    blind = replace(FULL, event=Event.BLINDFOLD, grip=Frame("D", "B"), cube="=GAN", memo_ms=700)
    (back,) = round_trip(Format.CSV, blind)
    for field in "event", "grip", "cube", "memo_ms", "steps", "counts":
        assert getattr(back, field) == getattr(blind, field)


@pytest.mark.parametrize("kind", Format)
def test_an_odd_solve_can_be_imported_again(round_trip, kind):
    solves = [
        Solve(1000, "R U2 F' R2 U' F R' U R2 F2"),
        Solve(2000, "R U " * 400, comment='"\0\n;' * 50_000),
        Solve(30 * 24 * 3600 * 1000, turns=(TimedTurn("R", 2 * 10**9),) * 10_001),
        Solve(3000, steps=(StepTime("a", -1, 0),) * 600),
    ]
    back = round_trip(kind, *solves)
    assert [(s.ms, s.comment, s.turns) for s in back] == [
        (s.ms, s.comment, s.turns) for s in solves
    ]


def test_an_export_that_could_not_be_imported_is_refused(library, tmp_path, monkeypatch):
    library.add(FULL)
    monkeypatch.setattr(imported, "MAX_BYTES", 100)
    with pytest.raises(SmartcubeError, match="a session at a time"):
        finish(transfer.export_file(library, tmp_path / "all.csv"))
    assert not (tmp_path / "all.csv").exists()


@posix_only
def test_an_export_keeps_the_mode_of_the_file_it_replaces(library, tmp_path):
    (path := tmp_path / "private.csv").touch(0o600)
    finish(transfer.export_file(library, path))
    assert (path.stat().st_mode & 0o777, path.stat().st_size > 0) == (0o600, True)


def test_an_export_is_drafted_beside_its_target_as_an_ordinary_file(library, tmp_path):
    (folder := tmp_path / "out").mkdir()
    with replacing(folder / "all.csv", library.path) as file:
        file.write(b"solves")
        assert [each.is_file() for each in folder.iterdir()] == [True]
    (ordinary := tmp_path / "ordinary").touch()
    (written,) = folder.iterdir()
    assert (written.name, written.read_bytes()) == ("all.csv", b"solves")
    assert written.stat().st_mode == ordinary.stat().st_mode


def test_a_cancelled_export_leaves_the_old_file_and_no_draft(library, tmp_path):
    library.add(FULL)
    (folder := tmp_path / "out").mkdir()
    (path := folder / "all.csv").write_text("old")
    work = transfer.export_file(library, path)
    next(work)
    work.close()
    assert [each.read_text() for each in folder.iterdir()] == ["old"]


def test_a_folder_that_denies_writing_is_tried_once(library, tmp_path, monkeypatch):
    denied = Mock(side_effect=PermissionError(errno.EACCES, "Access is denied"))
    monkeypatch.setattr(Path, "open", denied)
    with pytest.raises(SmartcubeError, match=r"all\.csv: Access is denied"):
        finish(transfer.export_file(library, tmp_path / "all.csv"))
    assert denied.call_count == 1


@posix_only
def test_a_pipe_is_read_and_limited_as_a_file_is(library, tmp_path, monkeypatch):
    os.mkfifo(pipe := tmp_path / "pipe")

    def piped():
        Thread(target=pipe.write_bytes, args=[CSTIMER.read_bytes()], daemon=True).start()
        return finish(transfer.import_file(library, pipe))

    assert piped().imported == 6
    monkeypatch.setattr(imported, "MAX_BYTES", 100)
    with pytest.raises(SmartcubeError, match="larger than"):
        piped()


@pytest.mark.parametrize("chunk", [1, 7])
def test_json_reads_the_same_however_it_falls_into_chunks(library, load, monkeypatch, chunk):
    load(CSTIMER.read_bytes())
    monkeypatch.setattr(json_stream, "_CHUNK", chunk)
    assert load('{"n": 12345.5e+10, ' + CSTIMER.read_text("utf-8")[1:]).duplicates == 6


@pytest.mark.parametrize("start", ['{"session1": [[', "date,dnf,time,scramble\n"])
def test_one_vast_solve_is_refused(load, monkeypatch, start):
    for reader in json_stream, csv_file:
        monkeypatch.setattr(reader, "MAX_RECORD", 200_000)
    with pytest.raises(SmartcubeError, match="200,000 characters"):
        load(start + "0," * 500_000)


def test_cstimer_gets_moves_as_it_writes_them(library, load):
    load(json.dumps({"session1": [[[0, 9], "R", "", 0, ["y@0 r@1 M'@2 U2'@3"]]]}))
    (solve,) = json.loads(exported(library, Format.CSTIMER))["session1"]
    assert solve[4] == ["y@0 Rw@1 2-2Lw'@2 U2@3", "333"]
