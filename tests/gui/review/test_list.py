from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui.navigation import Page
from gui.pages.review.model import Order
from smartcube.solves.solve import Penalty, Reason, Solve
from tests.gui.review.person import CONTROL, FIVE
from tests.storage.library.helpers import FULL, stored


def test_penalties_by_mouse_and_by_key(person):
    view = person.opens(*FIVE)
    person.picks(1)
    person.clicks("+2")
    assert (person.reads()[1], view.detail.title.text()) == ("13.00+", "13.00+")
    assert view.list.model.standing(0) == "Solve 5 · ao5 12.67"
    person.presses("N")
    assert (person.reads()[1], view.list.dnf.isChecked()) == ("DNF(11.00)", True)
    assert view.list.model.standing(0) == "Solve 5 · ao5 13.00"
    assert stored(person.library)[3].penalty is Penalty.DNF
    person.presses("N")
    assert stored(person.library) == FIVE
    person.presses("+")
    assert person.reads()[1] == "13.00+"


def test_delete_and_undo(person):
    view = person.opens(*FIVE)
    person.picks(1)
    person.picks(3, CONTROL)
    person.presses("Del")
    assert person.reads() == ["13.00", "14.00", "12.00"]
    person.presses("Ctrl+A")
    person.clicks("Delete")
    assert (stored(person.library), view.empty.isVisible()) == ([], True)
    person.clicks("Undo")
    person.presses("Ctrl+Z")
    assert (stored(person.library), len(person.reads())) == (FIVE, 5)


def test_a_macs_delete_key(person):
    person.opens(*FIVE)
    person.presses("Backspace")
    assert stored(person.library) == FIVE[:4]


def test_a_comment_stays_with_its_solve_when_another_is_picked(person):
    comment = person.opens(*FIVE).detail.comment
    QTest.mouseClick(comment, Qt.MouseButton.LeftButton)
    QTest.keyClicks(comment, "<b>+2 N dropped")
    person.picks(1)
    assert stored(person.library) == [*FIVE[:4], replace(FIVE[4], comment="<b>+2 N dropped")]
    assert comment.text() == ""
    assert "&lt;b&gt;+2" in person.page.solves.list.model.index(0).data(Qt.ItemDataRole.ToolTipRole)


def test_sorting_shows_the_top(person):
    view = person.opens(*(Solve(20_000 + 37 * at % 100 * 10, date=at + 1e9) for at in range(100)))
    person.picks(3)
    view.list.view.scrollToBottom()
    person.chooses("Fastest first")
    assert person.reads()[:3] == ["20.00", "20.01", "20.02"]
    assert (view.list.view.rowAt(0), view.detail.title.text()) == (0, "20.00")
    person.chooses("Best ao5 first")
    averages = person.reads("aside")[:10]
    assert averages == sorted(averages) and averages[0].startswith("ao5 20.")


def test_demo_solves_are_apart(person):
    person.opens(*FIVE, Solve(2000, demo=True))
    assert len(person.reads()) == 5
    person.user.start_paused_demo()
    person.opens()
    assert person.reads() == ["2.00"]
    person.user.live.stop()
    person.waits()
    assert len(person.reads()) == 5


def test_a_solve_from_elsewhere_appears_on_top(person):
    view = person.opens(*FIVE)
    person.picks(2)
    person.finishes(FULL)
    assert (view.list.row, view.detail.shown.solve) == (0, replace(FULL, session_id=1))


def test_a_damaged_library_is_explained_and_can_be_tried_again(person):
    person.library.close()
    person.library.path.write_text("not a database" * 99)
    view = person.opens()
    assert view.failure.isVisible() and "is damaged" in view.failure.advice.text()
    person.library.path.unlink()
    person.clicks("Try again")
    assert person.user.sees("No solves yet")


def test_practice_is_marked_and_can_be_made_to_count(person):
    guided = Solve(5000, date=1_800_000_000, guided=True, counts=False, reason=Reason.GUIDED)
    view = person.opens(*FIVE, guided)
    assert (person.reads("aside")[0], person.reads("tone").index("good")) == ("practice", 4)
    assert "the guide was showing" in view.detail.caveat.text()
    person.chooses("Counts in bests and averages")
    assert (person.reads("tone")[0], view.list.counts.isChecked()) == ("good", True)
    person.chooses("Counts in bests and averages")
    assert person.reads("tone")[0] == "muted"


def test_the_list_grows_with_the_text(person):
    view = person.opens(*FIVE).list.view
    before = view.columnWidth(0), view.rowHeight(0)
    person.user.app.settings.choose(zoom=1.5)
    person.user.wait(lambda: view.columnWidth(0) > before[0] and view.rowHeight(0) > before[1])


def test_a_hidden_page_reads_nothing(person):
    view = person.opens(*FIVE)
    person.user.app.go(Page.SOLVE)
    person.finishes(FULL)
    assert len(view.overview.history.ids) == 5


def test_a_second_dnf_takes_back_the_first_in_any_order(person):
    person.opens(*FIVE).list.sort(Order.FASTEST)
    for _ in range(2):
        person.presses("N")
    assert stored(person.library) == FIVE
