import pytest

from smartcube.errors import SmartcubeError
from smartcube.solves.solve import Event, Solve
from smartcube.storage.library import edits


def filled(library, name, event=Event.TWO_HANDED, dates=(1, 2), demo=False):
    edits.make_session(library, name, event, demo)
    for date in dates:
        library.add(Solve(9000 + date, date=date, demo=demo))
    return library.current_session(demo=demo).id


def everything(library):
    return library.sessions(), list(library.solves(library.ids()))


def test_a_merge_keeps_events_and_can_be_undone(library):
    into, other = filled(library, "Main"), filled(library, "OH", Event.ONE_HANDED, [3])
    before = everything(library)
    change = edits.merge_session(library, other, into)
    assert change.said == "Merged “OH” into “Main”."
    assert library.sessions() == {library.current_session(): 3}
    events = [solve.event for _, solve in library.solves(library.ids(into))]
    assert events == ["two-handed", "two-handed", "one-handed"]
    change.undo.edit(library)
    assert everything(library) == before


def test_a_session_is_not_merged_into_itself_the_demos_or_nothing(library):
    own, demo = filled(library, "Main"), filled(library, "Demo", demo=True)
    before = everything(library)
    for into in (own, demo, 99):
        with pytest.raises(SmartcubeError):
            edits.merge_session(library, own, into)
    assert everything(library) == before


def test_deleting_the_session_in_use_passes_to_another_of_its_event(library):
    heir = filled(library, "Old")
    filled(library, "OH", Event.ONE_HANDED, [9])
    doomed = filled(library, "New", dates=[3, 4, 5])
    before = everything(library)
    change = edits.delete_session(library, doomed)
    assert change.said == "Deleted “New” and its 3 solves."
    assert (library.current_session().id, len(library.ids())) == (heir, 3)
    change.undo.edit(library)
    assert everything(library) == before


def test_the_only_session_can_be_deleted_and_brought_back(library):
    library.add(Solve(9000))
    before = everything(library)
    change = edits.delete_session(library, library.current_session().id)
    assert [(each.in_use, count) for each, count in library.sessions().items()] == [(True, 0)]
    change.undo.edit(library)
    assert everything(library) == before


def test_an_undo_spares_what_has_taken_the_name_since(library):
    change = edits.delete_session(library, filled(library, "Main"))
    filled(library, "Main", dates=[7])
    assert change.undo.edit(library).said == "Brought back “Main (2)” and its 2 solves."
    assert {each.name: n for each, n in library.sessions().items()} == {"Main (2)": 2, "Main": 1}


def test_an_event_uses_its_latest_session_or_makes_one(library):
    latest = filled(library, "Latest", dates=[9])
    older = filled(library, "Older")
    for event in (Event.TWO_HANDED, Event.BLINDFOLD):
        assert edits.use_event(library, event, False) == edits.Change()
        assert library.current_session().id == older
    for _ in range(2):
        edits.use_event(library, Event.ONE_HANDED, False)
        assert library.current_session().name == "One-handed"
        assert library.get(library.add(Solve(20_000, date=10))).event is Event.ONE_HANDED
        edits.use_event(library, Event.TWO_HANDED, False)
        assert library.current_session().id == latest
    assert (len(library.sessions()), library.sessions(demo=True)) == (3, {})


def test_solves_are_moved_to_another_session_and_back(library):
    main, other = filled(library, "Main"), filled(library, "Other", dates=[3])
    before = everything(library)
    change = edits.move(library, library.ids(main), other)
    assert (change.said, len(library.ids(other))) == ("Moved 2 solves to “Other”.", 3)
    change.undo.edit(library)
    assert everything(library) == before
    with pytest.raises(SmartcubeError, match="demo"):
        edits.move(library, library.ids(main), filled(library, "Demo", demo=True))
