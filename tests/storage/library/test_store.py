import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from msgspec.structs import replace

from smartcube.cube import Frame
from smartcube.solves.solve import Event, Penalty, Reason, Solve
from smartcube.storage.library import Library, LibraryError, database, transfer
from tests.storage.library.helpers import CUBEAST, FULL, stored


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_a_solve_comes_back_whole(library):
    practice = replace(FULL, counts=False, reason=Reason.UNSURE, grip=Frame("D", "R"), cube="GAN")
    blind = replace(practice, event=Event.BLINDFOLD, memo_ms=900, written_turns=FULL.turns[:1])
    solve_id = library.add(blind)
    with Library.open() as other:
        assert other.get(solve_id) == replace(blind, session_id=other.current_session().id)


def test_a_comment_is_stored_as_text(library):
    solve_id = library.add(FULL)
    library.set_comment(solve_id, "'); DROP TABLE solves; --")
    assert stored(library) == [replace(FULL, comment="'); DROP TABLE solves; --")]


def test_a_deleted_solve_returns_with_its_own_id(library):
    first = library.add(FULL)
    deleted = library.delete([first, 99])
    assert stored(library) == []
    second = library.add(Solve(1))
    library.restore(deleted)
    library.restore(deleted)
    assert (library.ids(), stored(library)) == ([second, first], [Solve(1), FULL])


def test_statistics_go_by_date_count_penalties_and_leave_out_the_demo(library):
    for date, ms in (5, 13_009), (1, 50_000), (2, 10_000), (3, 9000), (4, 12_000), (6, 1000):
        library.add(Solve(ms, date=date))
    library.add(Solve(500, date=7, demo=True))
    library.set_penalty([4], Penalty.PLUS_TWO)
    library.set_penalty([6], Penalty.DNF)
    history = library.history()
    assert history.ids == (2, 3, 4, 5, 1, 6)
    assert history.statistics.current_average(5) == 12_000
    assert history.statistics.current_average(12) is None
    assert (history.statistics.best, library.history(demo=True).statistics.best) == (10_000, 500)


def test_practice_is_listed_but_does_not_count_until_the_person_says(library):
    library.add(Solve(10_000))
    guided = library.add(Solve(5000, guided=True, counts=False, reason=Reason.GUIDED))
    summary = library.summary()
    assert [solve.ms for _, solve in summary.latest] == [10_000, 5000]
    assert library.summary(latest=1).count == 2
    assert (summary.statistics.best, summary.guided.best, summary.new_bests) == (10_000, 5000, {})
    library.set_counts([guided], True)
    assert library.summary().new_bests == {"single": 5000}
    library.set_counts([1, guided], False)
    assert [solve.reason for solve in stored(library)] == [Reason.CHOSEN, Reason.GUIDED]
    assert library.summary().statistics.best is None
    library.set_counts([1], True)
    assert stored(library)[0] == Solve(10_000)


def test_a_solve_takes_the_event_of_the_session_in_use_and_events_never_mix(library):
    library.add(Solve(10_000))
    left = library.make_session("Left", Event.ONE_HANDED)
    library.use_session(left.id)
    library.add(Solve(25_000))
    library.add(Solve(90_000, event=Event.BLINDFOLD))
    library.add(Solve(1, demo=True))
    library.rename_session(left.id, " Left  hand ")
    assert [(solve.session, solve.event) for solve in stored(library)] == [
        ("", Event.TWO_HANDED),
        ("Left hand", Event.ONE_HANDED),
        ("Left hand", Event.BLINDFOLD),
    ]
    assert library.history().statistics.singles == [10_000]
    assert library.summary().statistics.singles == [25_000]
    assert library.summary(event=Event.BLINDFOLD).statistics.singles == [90_000]
    assert library.summary(demo=True).session.name == "My solves"
    listed = [(each.name, each.in_use, count) for each, count in library.sessions().items()]
    assert listed == [("My solves", False, 1), ("Left hand", True, 2)]


def test_a_session_needs_a_name_of_its_own(library):
    assert [library.make_session("Main").name for _ in "ab"] == ["Main", "Main (2)"]
    with pytest.raises(LibraryError, match="needs a name"):
        library.make_session("  ")
    with pytest.raises(LibraryError, match="no session with the id 9"):
        library.use_session(9)


def test_a_newer_library_is_refused(library):
    execute(library.path, "PRAGMA user_version = 99")
    with pytest.raises(LibraryError, match="newer smartcube"):
        Library.open()


@pytest.mark.parametrize("damage", [lambda data: b"notes" * 999, lambda data: data[:5000]])
def test_a_damaged_file_is_explained_and_left_alone(library, tmp_path, damage):
    path = tmp_path / "damaged"
    path.write_bytes(data := damage(library.path.read_bytes()))
    with pytest.raises(LibraryError, match="damaged"), Library.open(path) as damaged:
        damaged.history()
    assert path.read_bytes() == data


def test_a_damaged_row_is_explained(library):
    solve_id = library.add(FULL)
    execute(library.path, "UPDATE solves SET turns = '[[1'")
    with pytest.raises(LibraryError, match="damaged"):
        library.get(solve_id)


def test_copies_that_start_together_lose_nothing_and_import_once():
    def run_copy(number):
        with Library.open() as library:
            library.add(Solve(number))
            return transfer.finish(transfer.import_file(library, CUBEAST)).imported

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(run_copy, range(8))) == 3
    with Library.open() as library:
        assert sorted(solve.ms for solve in stored(library)) == [0, *range(8), 9870, 12_345]


def test_a_copy_that_is_writing_blocks_only_writers(library, monkeypatch):
    library.add(FULL)
    monkeypatch.setattr(database, "WAIT_SECONDS", 0)
    with library.database.writing(), Library.open() as other:
        assert stored(other) == [FULL]
        with pytest.raises(LibraryError, match="another program"):
            other.add(FULL)


def test_a_full_disk_changes_nothing(library, load):
    library.add(FULL)
    library.database._connection.execute("PRAGMA max_page_count = 8")
    with pytest.raises(LibraryError, match="disk is full"):
        load(json.dumps({"session1": [[[0, ms], "R", "long" * 99] for ms in range(500)]}))
    assert stored(library) == [FULL]


def test_being_killed_in_mid_write_loses_no_stored_solve():
    program = """
from smartcube.solves.solve import Solve
from smartcube.storage.library import Library
library = Library.open()
library.add(Solve(1234))
with library.database.writing() as connection:
    connection.execute("UPDATE solves SET ms = 0, comment = zeroblob(5000000)")
    print(flush=True)
    input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as child:
        assert child.stdout.readline()
        child.kill()
        child.wait()
    with Library.open() as library:
        library.add(Solve(5678))
        assert stored(library) == [Solve(1234), Solve(5678)]
