"""The files in `released/` were written by the release ca7a3c5, and are never made again."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from smartcube.cube import Cube, parse
from smartcube.solves.solve import Penalty, Reason, Solve, StepTime, TimedTurn
from smartcube.storage.library import Library, LibraryError, migrations, transfer
from tests.storage.library.helpers import CSTIMER, CUBEAST, stored

RELEASED = Path(__file__).with_name("released")
RESULTS = [61_000, 1500, 14_345, None, 2200, 15_000, 4500, 3000, 1200, None, 9870, 14_345]


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(RELEASED / "solves.sqlite3", tmp_path / "old.sqlite3"))


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump()), connection.execute("PRAGMA user_version").fetchone()


def solves_the_cube(solve):
    turns = parse(" ".join(turn.move for turn in solve.turns)).expand()
    start = Cube.from_facelets(solve.state) if solve.state else Cube.of(solve.scramble)
    return start.after(turns).is_solved


def test_the_library_opens_whole(old):
    with Library.open(old) as library:
        assert [solve.result for solve in stored(library)] == RESULTS
        live, guided, demo, wide = map(library.get, (1, 2, 3, 4))
        assert live == Solve(
            2500,
            "R U2",
            1_750_000_000.75,
            Penalty.PLUS_TWO,
            (
                TimedTurn("U", 0),
                TimedTurn("U", 400, "recovered"),
                TimedTurn("R'", 2500, "inferred"),
            ),
            state=Cube.of("R U2").facelets,
            estimated=True,
            comment="live",
            recording="/home/cuber/.local/share/smartcube/recordings/one.jsonl",
            recording_ms=7000,
            session_id=library.current_session().id,
        )
        assert guided.steps == (StepTime("edges", 0, 500, 2), StepTime("corners", 2500, 0, 3))
        assert [solve.reason for solve in stored(library) if not solve.counts] == [Reason.GUIDED]
        assert library.summary().statistics.singles == [4500, 1200]
        assert library.summary().guided.singles == [3000]
        assert demo.session_id == library.current_session(demo=True).id != live.session_id
        assert solves_the_cube(wide) and not wide.written_turns
        assert [step.turning_ms for step in library.get(6).steps] == [3000, 6000, 3345]
        names = [session.name for session in library.sessions()]
        assert names == ["My solves", "1", "Blind", "Square-1", "Main", "Évening"]
        assert library.add(Solve(1)) == 15  # The deleted solve's id stays its own.


def test_a_keyboard_solve_gets_turns_by_centre_and_keeps_its_moves(old):
    with Library.open(old) as library:
        keyboard = library.get(8)
    assert keyboard.written_turns == (TimedTurn("x'", 0), TimedTurn("M'", 2200))
    assert {turn.move for turn in keyboard.turns} == {"R'", "L"}
    assert solves_the_cube(keyboard)


def test_recordings_are_found_after_a_move_from_any_system(old):
    folder = old.with_name("recordings")
    folder.mkdir()
    moved = [folder / "one.jsonl.gz", folder / "two.jsonl"]
    for path in moved:
        path.touch()
    with Library.open(old) as library:
        assert [Path(library.get(number).recording) for number in (1, 2)] == moved


def test_the_old_file_is_kept_and_a_failed_upgrade_undone(old, monkeypatch):
    before, upgrades = dump(old), migrations.upgrades()
    broken = (*upgrades, lambda connection: connection.execute("nonsense"))
    with monkeypatch.context() as patch, pytest.raises(LibraryError):
        patch.setattr(migrations, "upgrades", lambda: broken)
        Library.open(old)
    assert dump(old) == before
    Library.open(old).close()
    assert dump(old.with_name("old.v1.sqlite3")) == before != dump(old)


@pytest.mark.parametrize(
    "path", [RELEASED / "export.txt", RELEASED / "export.csv", CSTIMER, CUBEAST]
)
def test_importing_again_adds_nothing(old, path):
    with Library.open(old) as library:
        assert transfer.finish(transfer.import_file(library, path)).imported == 0


@pytest.mark.parametrize("name", ["export.txt", "export.csv"])
def test_the_exports_are_read_whole(library, name):
    assert not transfer.finish(transfer.import_file(library, RELEASED / name)).skipped
    solves = stored(library)
    assert [solve.result for solve in solves] == RESULTS
    assert all(map(solves_the_cube, [solves[1], solves[4], *solves[6:9]]))
    times = [(step.thinking_ms, step.turning_ms, step.end) for step in solves[7].steps]
    assert times == [(0, 500, 2), (2500, 0, 3)]


def test_the_released_data_folder_opens_whole(unpack_release, tmp_path):
    unpack_release("ca7a3c5", tmp_path / "moved")
    path = tmp_path / "moved" / "solves.sqlite3"
    with closing(sqlite3.connect(path)) as connection:
        query = "SELECT id, ms, penalty, scramble, json_array_length(turns) FROM solves ORDER BY id"
        before = connection.execute(query).fetchall()
    with Library.open(path) as library:
        solves = dict(library.solves(library.ids(library.current_session().id)))
    assert [(n, s.ms, s.penalty, s.scramble, len(s.turns)) for n, s in solves.items()] == before
    assert all(Path(solve.recording).is_file() for solve in solves.values())
    (guided,) = (solve for solve in solves.values() if not solve.counts)
    ends = [step.end for step in guided.steps]
    assert ends == sorted(set(ends)) and ends[-1] == len(guided.turns)
