import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit

from gui.pages.settings.letters import BlindfoldSettings
from gui.pages.train.page import AlgorithmsPage
from smartcube.algs.cost import Hands
from smartcube.algs.letters import SCHEMES
from smartcube.cube import Cube, Frame, parse
from smartcube.cube.geometry import sticker_named
from smartcube.solver.plan import Options, Style
from smartcube.storage.sheets import own_algorithms
from smartcube.training.schedule import Mastery

A_PERMUTATION = "x R' U R' D2 R U' R' D2 R2"
AB = "[R' B' R: [R D R', U']]"
KANA = "あいうえかきくけさしすせたちつてなにぬねはひふへ"


def notations():
    return tuple(own.notation for own in own_algorithms())


def felt(alg):
    """B and f are one turn to a cube."""
    return sorted(map(str, Frame().follow(parse(alg).moves)[0])), Cube.of(alg)


@pytest.fixture
def page(qtbot, service):
    page = AlgorithmsPage(service)
    qtbot.addWidget(page)
    page.settle = lambda: qtbot.waitUntil(lambda: not page.is_busy, timeout=60_000)
    page.show()
    page.settle()
    return page


@pytest.mark.parametrize(
    ("query", "case"),
    [
        ("bp", "UFR UBR RDF"),
        ("B P", "UFR UBR RDF"),
        ("rdf ubl", "UFR RDF UBL"),
        ("X", "UFR DBL UBL"),
    ],
)
def test_a_search_chooses_the_case(page, query, case):
    page.search.setText(query)
    assert page.case.listed.case.key == case


def test_typing_on_the_grid_searches(page, qtbot):
    qtbot.keyClicks(page.grid, "k")
    assert (page.search.text(), page.case.pair.text()) == ("k", "KA")


def test_a_typed_algorithm_is_adopted_with_its_inverse_and_can_be_undone(page, qtbot):
    page.case.own.text.setText("R U R', D")
    assert "cycles" in page.case.own.verdict.text() and page.case.use.isHidden()
    page.case.own.text.setText(A_PERMUTATION)
    qtbot.keyClick(page.case.own.text, Qt.Key.Key_Return)
    page.settle()
    assert notations() == (A_PERMUTATION,)
    page.case.inverse.click()
    assert (page.case.pair.text(), page.case.source.text()) == ("BA", "Yours, from its inverse")
    page.case.forget.click()
    page.settle()
    assert notations() == ()
    page.undo.click()
    page.settle()
    assert notations() == (A_PERMUTATION,)


def test_an_alternative_can_be_adopted(page):
    page.case.adopted.emit(parse(A_PERMUTATION))
    page.settle()
    page.case.alternatives.setCurrentRow(1)
    wanted = page.case.notation.text()
    page.case.use.click()
    page.settle()
    assert notations() == (wanted,) != (A_PERMUTATION,)


@pytest.mark.parametrize(
    ("kind", "pair", "alg"), [("corners", "AB", AB), ("edges", "AB", "[R2 U': [S, R2]]")]
)
def test_an_algorithm_is_turned_in_any_grip_with_fiddling_and_a_slip(page, kind, pair, alg):
    frame = Frame("D", "R")
    page.set_options(Options(frame=frame))
    getattr(page.buffers, kind).click()
    page.settle()
    page.search.setText(pair)
    page.set_cube_present(True)
    page.case.own.listen.click()
    first, *rest = parse(alg).moves
    for turn in frame.follow([*parse("F D").moves, first, *parse("L L'").expand(), *rest])[0]:
        for quarter in turn.quarters():
            page.turned(quarter)
    assert not page.case.own.listen.isChecked()
    page.case.own.text.returnPressed.emit()
    page.settle()
    (adopted,) = notations()
    assert "," in adopted and felt(adopted) == felt(alg)


def test_stepping_and_playing_solve_the_case(page, qtbot, monkeypatch):
    monkeypatch.setattr("gui.pages.train.case._MS_PER_MOVE", 10)
    page.case.own.text.setText(AB)
    assert page.case.view.pose.held.cube == Cube.of(AB).inverse()
    page.case.step.click()
    assert page.case.moves.text().startswith("R'  ▸  B'")
    page.case.play.click()
    qtbot.waitUntil(lambda: page.case.view.pose.held.cube.is_solved, timeout=60_000)
    assert page.case.moves.text() == "R' B' R2 D R' U' R D' R' U R' B R"


def test_a_file_is_imported_with_its_doubts_and_exported(page, tmp_path):
    (tmp_path / "mine.txt").write_text(f"AB: {AB}\nAD: <b>R U R' Q</b>")
    page.import_file(tmp_path / "mine.txt")
    page.settle()
    assert (page.case.notation.text(), page.legend.own.text()) == (AB, "2 yours")
    page.news.why.click()
    assert page.news.findChild(QPlainTextEdit).toPlainText().startswith("line 2: ")
    page.export_file(tmp_path / "out.csv")
    page.settle()
    page.import_file(tmp_path / "absent.xlsx")
    page.settle()
    assert AB in (tmp_path / "out.csv").read_text("utf-8-sig")
    assert "Cannot read" in page.news.text.text() and notations() == (AB,)
    assert page.undo.isVisible()


def test_without_a_library_the_built_in_algorithms_still_show(qtbot, home, service):
    home.mkdir()
    (home / "solves.sqlite3").write_text("not a database" * 100)
    page = AlgorithmsPage(service)
    qtbot.addWidget(page)
    page.show()
    qtbot.waitUntil(lambda: not page.is_busy, timeout=60_000)
    assert "damaged" in str(service.errors[0]) and page.case.pair.text() == "AB"


def test_progress_is_shown_and_a_case_can_be_drilled(page, qtbot):
    page.show_progress(dict.fromkeys(["UBL UBR UFR", "UF UB UR", "pll T"], Mastery.SLOW))
    assert page.legend.marks[Mastery.SLOW].text() == "1 slow"
    assert "slow" in page.grid.currentItem().toolTip()
    with qtbot.waitSignal(page.drill_requested) as asked:
        page.case.drill.click()
    assert asked.args == ["UFR UBL UBR"]


def test_the_settings_change_the_grid_and_keep_the_style(page, qtbot):
    page.set_options(Options(Style.PURE))
    page.open_settings()
    dialog = page.findChild(BlindfoldSettings)
    dialog.scheme.show_value("Chichu")
    dialog.scheme.activated.emit(0)
    dialog.net.fields[sticker_named("UBL")].textEdited.emit(KANA)
    dialog.corner_buffer.show_value(sticker_named("DBL"))
    dialog.order.show_value(True)
    dialog.hands.show_value(Hands.EASY)
    with qtbot.waitSignal(page.options_changed) as changed:
        dialog.ok.click()
    page.settle()
    assert changed.args == [
        Options(
            Style.PURE,
            corner_buffer="DBL",
            letters=KANA,
            edge_letters=SCHEMES["Chichu"][1],
            hands=Hands.EASY,
            corners_first=True,
        )
    ]
    assert (page.case.pair.text(), page.case.cycle.text()) == ("あい", "DBL → UBL → UBR")


def test_a_letter_used_twice_is_refused_by_its_stickers(qtbot):
    dialog = BlindfoldSettings(Options())
    field = dialog.net.fields[sticker_named("UR")]
    for typed, problem in ("A", "UB and UR both have A."), ("Sz", ""):
        field.selectAll()
        qtbot.keyClicks(field, typed)
        assert (dialog.problem.text(), dialog.ok.isEnabled()) == (problem, not problem)
    assert dialog.read().letter_of(sticker_named("UR")) == "Sz"
