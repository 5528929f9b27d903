import json
from threading import Event

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QPlainTextEdit,
)

from gui.history.model import COMMENT, TIME
from gui.history.page import HistoryPage
from smartcube.solves.solve import Penalty, Solve
from smartcube.storage.library import Library, transfer
from tests.storage.library.helpers import CSTIMER, CUBEAST, FULL, stored

LEFT = Qt.MouseButton.LeftButton
ACCEPT = QDialogButtonBox.ButtonRole.AcceptRole
CONTROL = Qt.KeyboardModifier.ControlModifier
FIVE = [Solve(1000 * s, "R", 1_700_000_000 + at) for at, s in enumerate((12, 10, 14, 11, 13))]


class Person:
    """Works the page by mouse and keys, and waits for it to catch up."""

    def __init__(self, qtbot, library):
        self.qtbot, self.library = qtbot, library

    def opens(self, *solves):
        for solve in solves:
            self.library.add(solve)
        self.page = HistoryPage()
        self.qtbot.addWidget(self.page)
        self.page.resize(1000, 540)
        with self.qtbot.waitActive(self.page):
            self.page.show()
        self.waits()
        return self.page

    def waits(self):
        self.qtbot.waitUntil(lambda: self.page.queue.idle and not self.page.notice.busy)

    def clicks(self, widget, *modifiers, **where):
        assert widget.isVisible()
        self.qtbot.mouseClick(widget, LEFT, *modifiers, **where)
        self.waits()

    def picks(self, row, *modifiers):
        view = self.page.table.view
        centre = view.visualRect(view.model().index(row, TIME)).center()
        self.clicks(view.viewport(), *modifiers, pos=centre)

    def presses(self, *key):
        self.qtbot.keyClick(QApplication.focusWidget(), *key)
        self.waits()

    def names_file(self, path):
        dialog = self.page.findChild(QFileDialog)
        self.qtbot.waitUntil(dialog.isActiveWindow)
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.clear()
        self.qtbot.keyClicks(field, str(path))
        buttons = dialog.findChild(QDialogButtonBox)
        (accept,) = (b for b in buttons.buttons() if buttons.buttonRole(b) == ACCEPT)
        self.clicks(accept)

    def reads(self, column=TIME):
        model = self.page.table.model
        return [model.index(row, column).data() for row in range(model.rowCount())]

    def sees(self, figure):
        return self.page.figures.values[figure].text()


@pytest.fixture
def person(qtbot):
    with Library.open() as library:
        yield Person(qtbot, library)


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
    page = person.opens(FULL)
    person.picks(0)
    detail = page.detail
    assert (detail.result.text(), detail.caveat.isVisible()) == ("≈4.50+", True)
    assert "3 turns · 1.20 per second" in detail.facts.text()
    assert "1.  U2 // top\n2.  R' // side" in detail.moves.toPlainText()
    qtbot.waitUntil(lambda: detail.steps.drawn)
    heights = [bars.opts["height"] for bars in detail.steps.chart.getPlotItem().items]
    assert heights == [[0, 2.0], [0.4, 0.1]]

    with qtbot.waitSignal(page.replay_requested) as replay:
        person.clicks(detail.replay)
    with qtbot.waitSignal(page.practise_requested) as practise:
        person.clicks(detail.practise)
    assert (replay.args, practise.args) == (["solves/one.jsonl", 7000], ["R U2"])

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
    person.clicks(page.demo, pos=QPoint(8, page.demo.height() // 2))
    assert person.reads() == ["2.00"]


def test_choosing_a_session(person, qtbot):
    page = person.opens(*FIVE, Solve(40_000, session="One-handed"))
    qtbot.keyClick(page.sessions, Qt.Key.Key_End)
    person.waits()
    assert (person.reads(), page.sessions.currentText()) == (["40.00"], "One-handed (1)")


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
