"""The library's service, with a queue in the place of a window's thread."""

from queue import SimpleQueue
from threading import Event

import pytest

from smartcube.algs.case import Case
from smartcube.algs.letters import SPEFFZ
from smartcube.cube import parse
from smartcube.errors import SmartcubeError
from smartcube.runtime.library import LibraryService
from smartcube.solves.solve import Penalty, Solve
from smartcube.storage.library import Library, LibraryError, edits
from smartcube.storage.library.edits import Change, Topic
from smartcube.storage.sheets import edits as sheet_edits
from smartcube.storage.sheets import own_algorithms


class Window(LibraryService):
    def __init__(self):
        self.posted, self.changes, self.errors = SimpleQueue(), [], []
        super().__init__(self.posted.put, self.changes.append, self.errors.append)

    def settle(self):
        while not self.is_idle:
            self.posted.get(timeout=60)()
        return stored()


def stored():
    with Library.open() as library:
        return [solve for _, solve in library.solves(library.ids())]


@pytest.fixture
def service():
    service = Window()
    for at, penalty in enumerate(Penalty):
        service.save(Solve(10_000, date=at, penalty=penalty))
    service.settle()
    service.changes.clear()
    yield service
    service.close()


def test_each_edit_is_announced_once_and_they_are_undone_in_reverse(service):
    states = [stored()]
    for edit, *arguments in [
        (edits.toggle_penalty, [1, 2, 3], Penalty.DNF),
        (edits.toggle_counts, [1]),
        (edits.comment, 1, "lucky"),
        (edits.delete, [1, 2]),
    ]:
        service.edit(edit, *arguments)
        states.append(service.settle())
    assert len(service.changes) == len(set(map(tuple, states))) - 1 == 4
    for before in reversed(states[:-1]):
        service.undo(Topic.SOLVES)
        assert service.settle() == before
    service.undo(Topic.SOLVES)
    assert (service.settle(), service.next_undo(Topic.SOLVES)) == (states[0], None)


def test_undoing_a_solves_edit_leaves_a_later_algorithm_alone(service):
    service.edit(edits.delete, [1])
    service.edit(sheet_edits.adopt, Case.named("UFR LDF UBR"), parse("[U, R' D R]"), SPEFFZ)
    service.undo(Topic.SOLVES)
    assert (len(service.settle()), len(own_algorithms())) == (3, 1)
    service.undo(Topic.ALGORITHMS)
    assert (len(service.settle()), own_algorithms()) == (3, ())


def test_an_undo_that_fails_can_be_tried_again(service, monkeypatch):
    def refuse(*_):
        raise LibraryError("The disk is full.")

    service.edit(edits.delete, [1])
    with monkeypatch.context() as patch:
        patch.setattr(Library, "restore", refuse)
        service.undo(Topic.SOLVES)
        assert (len(service.settle()), len(service.errors)) == (2, 1)
    service.undo(Topic.SOLVES)
    assert len(service.settle()) == 3


def test_an_import_is_announced_and_ends_the_undoing_of_deletes(service):
    def importing(library):
        yield 0.5
        return Change(imported=1)

    service.edit(edits.delete, [1])
    assert list(service.steps(importing)) == [0.5]
    service.settle()
    assert (service.changes[-1].imported, service.next_undo(Topic.SOLVES)) == (1, None)


def test_queries_keep_their_order_and_go_on_after_a_failure(service):
    def refuse(_):
        raise SmartcubeError("No.")

    heard = []
    for read in Library.ids, refuse, lambda library: library.get(3).result:
        service.query(read, heard.append, lambda error: heard.append(str(error)))
    service.settle()
    assert heard == [[1, 2, 3], "No.", None]


def test_a_save_waits_for_no_query_and_closing_waits_for_the_save(service):
    may_end = Event()
    service.query(lambda _: may_end.wait(60), print)
    service.save(Solve(5000, date=9))
    service.close()
    assert stored()[-1].ms == 5000
    may_end.set()


def test_an_algorithm_for_another_case_is_refused(service):
    service.edit(sheet_edits.adopt, Case.named("pll T"), parse("M2 U M U2 M' U M2"), SPEFFZ)
    service.settle()
    assert "does not solve PLL T" in str(service.errors[0]) and own_algorithms() == ()
