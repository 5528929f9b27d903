import json
from threading import Event

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMargins, QPoint, Qt
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QPlainTextEdit,
)

from gui.pages.review.model import AO5, COMMENT, TIME
from smartcube.solves.solve import Penalty, Reason, Solve
from smartcube.storage.library import transfer
from tests.gui.history.person import CONTROL, FIVE, LEFT
from tests.storage.library.helpers import CSTIMER, CUBEAST, FULL, stored


def test_from_empty_to_imported(person):
    page = person.opens()
    assert page.empty.title.text() == "No solves yet"
    person.clicks(page.empty.import_button)
    person.names_file(CSTIMER)
    assert page.notice.text.text() == "Imported 6 solves; 3 skipped."
    assert (person.sees("Best"), person.sees("ao5")) == ("1.50", "10.51")
    person.clicks(page.notice.why)
    reasons = page.notice.findChild(QDialog).findChild(QPlainTextEdit).toPlainText()
    assert "session 1, solve 4: Its scramble is for a 2×2×2." in reasons


def test_a_failed_import_is_explained(person, tmp_path):
    page = person.opens(*FIVE)
    page.import_file(tmp_path / "gone.csv")
    person.waits()
    assert "Cannot read" in page.notice.text.text()
    assert page.import_button.isEnabled()


def test_a_cancelled_import_changes_nothing(person, qtbot, monkeypatch):
    page, clicked, real = person.opens(), Event(), transfer.import_file
    monkeypatch.setattr(transfer, "import_file", lambda *given: clicked.wait(5) and real(*given))
    page.import_file(CUBEAST)
    qtbot.mouseClick(page.notice.cancel, LEFT)
    clicked.set()
    person.waits()
    assert page.notice.text.text() == "Cancelled. Nothing was changed."
    assert stored(person.library) == []


def test_export(person, tmp_path):
    page = person.opens(*FIVE)
    person.clicks(page.export_button)
    person.names_file(tmp_path / "mine")
    assert len(json.loads((tmp_path / "mine.txt").read_text())["session1"]) == 5
    assert "from other timers" in page.notice.text.text()


def test_penalties_by_mouse_and_by_key(person):
    page = person.opens(*FIVE)
    person.picks(1)
    person.clicks(page.table.plus_two)
    assert (person.reads()[1], person.sees("ao5")) == ("13.00+", "12.67")
    person.presses(Qt.Key.Key_D)
    assert (person.reads()[1], person.sees("ao5")) == ("DNF", "13.00")
    assert stored(person.library)[3].penalty is Penalty.DNF
    person.presses(Qt.Key.Key_D)
    assert stored(person.library) == FIVE


def test_delete_and_undo(person):
    page = person.opens(*FIVE)
    person.picks(1)
    person.picks(3, CONTROL)
    person.presses(Qt.Key.Key_Delete)
    assert person.reads() == ["13.00", "14.00", "12.00"]
    person.presses(Qt.Key.Key_A, CONTROL)
    person.clicks(page.table.delete)
    assert stored(person.library) == []
    person.clicks(page.table.undo)
    person.presses(Qt.Key.Key_Z, CONTROL)
    assert stored(person.library) == FIVE
    assert not page.table.undo.isEnabled()


def test_a_comment_stays_with_its_solve_when_another_is_picked(person, qtbot):
    page = person.opens(*FIVE)
    person.picks(0)
    person.clicks(page.detail.comment)
    qtbot.keyClicks(page.detail.comment, "<b>2 dropped")
    person.picks(1)
    assert person.reads(COMMENT) == ["<b>2 dropped", "", "", "", ""]
    assert page.detail.comment.text() == ""


def test_sorting_by_time(person):
    header = person.opens(*FIVE).table.view.horizontalHeader()
    person.clicks(header.viewport(), pos=QPoint(header.sectionPosition(TIME) + 20, 5))
    assert person.reads() == ["10.00", "11.00", "12.00", "13.00", "14.00"]


def test_one_solve(person, qtbot):
    page = person.opens(replace(FULL, recording=__file__))
    person.picks(0)
    detail = page.detail
    assert (detail.result.text(), detail.caveat.isVisible()) == ("≈4.50+", True)
    assert "2 moves · 0.80 a second" in detail.facts.text()
    assert "Top  0.40 · 1 move\nU2\nSide  2.00 + 0.10 · 1 move\nR'" in person.reads_moves()

    with qtbot.waitSignal(page.replay_requested) as replay:
        person.clicks(detail.replay)
    with qtbot.waitSignal(page.retry_requested) as retry:
        person.clicks(detail.retry)
    assert (replay.args, retry.args) == ([__file__, 7000], ["R U2"])

    menu = detail.copy_link.menu()
    menu.popup(QPoint())
    with qtbot.waitSignal(detail.told):
        qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[1]).center())
    assert QApplication.clipboard().text().startswith("https://alg.cubing.net/?setup=R_U2&alg=U2_")


def test_charts_hold_every_finished_solve_and_withstand_a_forgotten_timer(person, qtbot):
    page = person.opens(*FIVE * 4, Solve(3_000_000), Solve(1, penalty=Penalty.DNF))
    qtbot.waitUntil(lambda: page.trends.drawn)
    (bars,) = page.trends.histogram.getPlotItem().items
    dots, *averages = page.trends.trend.getPlotItem().items
    assert sum(bars.opts["height"]) == len(dots.data) == 21
    assert [line.name() for line in averages] == ["ao5", "ao12"]
    assert page.trends.trend.viewRange()[1][1] < 60


def test_demo_solves_are_apart(person):
    page = person.opens(*FIVE, Solve(2000, demo=True))
    assert person.sees("Best") == "10.00"
    person.clicks(page.bar.demo, pos=QPoint(8, page.bar.demo.height() // 2))
    assert person.reads() == ["2.00"]


def test_a_solve_from_elsewhere_appears_on_top(person):
    page = person.opens(*FIVE)
    person.library.add(FULL)
    page.refresh()
    person.waits()
    assert page.table.current == (6, replace(FULL, session_id=1))


def test_a_damaged_library_is_explained_and_can_be_tried_again(person):
    person.library.close()
    person.library.path.write_text("not a database" * 99)
    page = person.opens()
    assert "is damaged" in page.empty.advice.text()
    person.library.path.unlink()
    person.clicks(page.empty.retry)
    assert page.empty.title.text() == "No solves yet"


def test_practice_is_marked_and_can_be_made_to_count(person, qtbot):
    guided = Solve(5000, date=1_800_000_000, guided=True, counts=False, reason=Reason.GUIDED)
    page = person.opens(*FIVE, guided)
    person.picks(0)
    assert (person.sees("Best"), person.reads(AO5)[:2]) == ("10.00", ["practice", "12.00"])
    assert "the guide was showing" in page.detail.caveat.text()
    assert "With the guide: 1 solve, best 5.00" in page.figures.practice.text()
    with qtbot.waitSignal(person.service.changed):
        person.clicks(page.table.counts)
    assert (person.sees("Best"), page.table.counts.isChecked()) == ("5.00", True)
    person.presses(Qt.Key.Key_C)
    assert person.sees("Best") == "10.00"


@pytest.mark.parametrize("recording", ["", "gone.jsonl"])
def test_a_solve_with_no_recording_is_played_from_its_turns(person, qtbot, recording):
    page = person.opens(replace(FULL, recording=recording))
    person.picks(0)
    with qtbot.waitSignal(page.play_requested) as play:
        person.clicks(page.detail.replay)
    assert play.args[0].turns == FULL.turns


def test_a_macs_delete_key(person):
    person.opens(*FIVE)
    person.picks(0)
    person.presses(Qt.Key.Key_Backspace)
    assert stored(person.library) == FIVE[:4]


def test_the_table_grows_with_the_text(person):
    view = person.opens(*FIVE).table.view
    before = view.columnWidth(TIME), view.rowHeight(0)
    font = view.font()
    font.setPointSizeF(2 * font.pointSizeF())
    view.setFont(font)
    view.parent().resize(view.parent().size().grownBy(QMargins(1, 1, 1, 1)))
    assert view.columnWidth(TIME) > before[0] and view.rowHeight(0) > before[1]


def test_an_import_that_ends_while_the_page_is_hidden_still_has_its_report(person):
    page = person.opens()
    page.import_file(CSTIMER)
    page.hide()
    person.waits()
    assert "3 skipped" in page.notice.text.text()
