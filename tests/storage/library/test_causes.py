"""What a person says made a blindfold attempt fail."""

import json

import pytest
from msgspec.structs import replace

from smartcube.solves.solve import Cause, Event, Penalty, Solve
from smartcube.storage.analyses import Span, count_causes
from smartcube.storage.library import Library, UnsavedSolves, edits, migrations
from smartcube.storage.library.rows import to_row
from smartcube.storage.library.transfer import Format
from tests.storage.library.helpers import exported, stored

FAILED = Solve(30_000, "R", 1e9, Penalty.DNF, event=Event.BLINDFOLD)
FORGOTTEN = replace(FAILED, cause=Cause.MEMO)


def causes(library):
    return [solve.cause for solve in stored(library)]


def test_another_cause_replaces_it_and_the_same_takes_it_off(library):
    ids = [library.add(FAILED)]
    for chosen, kept in (Cause.MEMO, Cause.MEMO), (Cause.HANDS, Cause.HANDS), (Cause.HANDS, None):
        edits.toggle_cause(library, ids, chosen)
        assert library.get(*ids).cause is kept


def test_undo_gives_each_solve_its_own_cause_back(library):
    ids = [library.add(FAILED), library.add(FORGOTTEN)]
    change = edits.toggle_cause(library, ids, Cause.MEMO)
    assert causes(library) == [Cause.MEMO, Cause.MEMO]
    assert change.undo.edit(library).said == "Undid the change of cause."
    assert causes(library) == [None, Cause.MEMO]


def test_it_survives_a_move_a_delete_and_an_undone_penalty(library):
    ids = [library.add(FORGOTTEN)]
    edits.move(library, ids, library.make_session("Evening").id)
    edits.delete(library, ids).undo.edit(library)
    edits.toggle_penalty(library, ids, Penalty.DNF).undo.edit(library)
    assert stored(library) == [replace(FORGOTTEN, session="Evening")]


@pytest.mark.parametrize(
    ("word", "cause"), [(b"memo", Cause.MEMO), (b"Hands", Cause.HANDS), (b"the cat", None)]
)
def test_our_csv_keeps_it_and_an_unknown_word_costs_no_solve(library, load, tmp_path, word, cause):
    library.add(FORGOTTEN)
    data = exported(library, Format.CSV).replace(b",memo\r", b"," + word + b"\r")
    with Library.open(tmp_path / "other") as other:
        assert not load(data, other).skipped
        assert causes(other) == [cause]


def test_an_unsaved_solve_from_before_causes_is_stored(library):
    columns = to_row(FAILED)._asdict()
    del columns["cause"]
    (folder := library.path.with_name("unsaved")).mkdir()
    (folder / "old.json").write_text(json.dumps({"version": 1, "solve": columns}))
    assert (UnsavedSolves().retry(), stored(library)) == ([1], [FAILED])


@pytest.mark.parametrize("version", range(1, 6))
def test_a_library_of_any_earlier_version_takes_a_cause(tmp_path, monkeypatch, version):
    earlier = migrations.upgrades()[:version]
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "upgrades", lambda: earlier)
        Library.open(tmp_path / "old.sqlite3").close()
    with Library.open(tmp_path / "old.sqlite3") as library:
        library.add(FORGOTTEN)
        assert stored(library) == [FORGOTTEN]


def test_the_totals_are_of_the_dnfs_in_a_span(library):
    library.add(replace(FAILED, cause=Cause.HANDS, counts=False))
    library.add(replace(FAILED, cause=Cause.TRACING, penalty=Penalty.NONE))
    library.add(replace(FORGOTTEN, demo=True))
    for solve in FAILED, FORGOTTEN, replace(FORGOTTEN, date=2e9, session="Evening"):
        library.add(solve)

    def totals(**chosen):
        return dict(count_causes(library, Span(event=Event.BLINDFOLD, **chosen)))

    assert totals() == {Cause.MEMO: 2, None: 1}
    assert totals(with_practice=True) == {Cause.MEMO: 2, Cause.HANDS: 1, None: 1}
    evening = library.session_named("Evening").id
    assert totals(since=1.5e9) == totals(session_id=evening) == {Cause.MEMO: 1}
