"""The Train page: its cases, the person's own algorithms, and drills."""

import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPlainTextEdit

from gui import sound
from gui.navigation import Drill, Page
from gui.pages.train.sets import SETS
from gui.panels.demo_bar import KEYS
from smartcube.algs.case import Case, cycles_from
from smartcube.algs.last_layer import ALGORITHMS
from smartcube.algs.sheet import built_in
from smartcube.cube import Cube, Frame, parse
from smartcube.cube.geometry import sticker_name, sticker_named
from smartcube.solver.plan import Options, Style
from smartcube.storage.library import Library
from smartcube.storage.progress import Logbook
from smartcube.storage.sheets import own_algorithms, store
from smartcube.training.schedule import Mastery, Review
from tests.gui.test_coach import leave_and_replay
from tests.people import timed_solves
from tests.tour.samples import add_solves, made_up_solves
from tests.tour.train import attempt, settle, show, type_in

A_PERMUTATION = "x R' U R' D2 R U' R' D2 R2"
AB = "[R' B' R: [R D R', U']]"
KANA = "あいうえかきくけさしすせたちつてなにぬねはひふへ"


def notations():
    return tuple(own.notation for own in own_algorithms())


def cards(demo):
    with Library.open() as library:
        return Logbook(library.database, demo).cards()


def add_reviews(times, days=(6, 4, 2)):
    with Library.open() as library:
        for day in days:
            for case, ms in times.items():
                review = Review(case, time.time() - day * 86_400, 0, ms)
                Logbook(library.database).add_review(review)


def felt(alg):
    """B and f are one turn to a cube."""
    return sorted(map(str, Frame().follow(parse(alg).moves)[0])), Cube.of(alg)


def open_set(user, name="Corners"):
    user.go("Train")
    return show(user, name)


def adopt(user, text):
    user.click("Change")
    type_in(user, text)
    user.press("Return")
    settle(user)


@pytest.fixture
def beeps(monkeypatch):
    heard = []
    monkeypatch.setattr(sound, "beep", lambda times=1: heard.append(times))
    return heard


@pytest.mark.parametrize(("corner", "edge"), [("UFR", "UF"), ("LDB", "RU")])
def test_every_listed_algorithm_does_its_case(corner, edge):
    options = Options(Style.THREE_STYLE, corner_buffer=corner, edge_buffer=edge)
    listings = [each.listing(options, ()) for each in SETS]
    assert list(map(len, listings)) == [378, 440, 14 + 11 + 21, 57, 21]
    for listed in listings:
        assert len({(each.case.kind, each.letters) for each in listed}) == len(listed)
        assert all(Cube.of(each.alg).stickers == each.case.effect for each in listed)


def test_a_search_chooses_the_case(user):
    user.go("Train")
    for name, query, case in [
        ("Corners", "bp", "UFR UBR RDF"),
        ("Corners", "B P", "UFR UBR RDF"),
        ("Corners", "rdf ubl", "UFR RDF UBL"),
        ("Corners", "X", "UFR DBL UBL"),
        ("PLL", "gc", "pll Gc"),
        ("OLL", "oll 27", "oll 27"),
        ("Twists, flips, parity", "flip q", "UF UB"),
    ]:
        page = show(user, name)
        page.search.setText(query)
        assert page.case.listed.case.key == case


def test_typing_on_the_grid_searches(user):
    page = open_set(user)
    user.press("K")
    assert (page.search.text(), page.case.title.text()) == ("k", "KA")
    user.press("Return")
    assert page.case.title.text() == "KB" and user.buttons("Drill 18 cases")


def test_ctrl_f_searches_with_a_cube_and_letters_do_not_turn_it(user):
    user.start_paused_demo()
    page = open_set(user)
    user.press("Ctrl+F")
    type_in(user, "ij")
    assert page.search.text() == "ij" and user.view.cube.is_solved


def test_a_typed_algorithm_is_adopted_with_its_inverse_and_can_be_undone(user):
    case = open_set(user).case
    adopt(user, "R U R', D")
    assert "cycles" in case.own.verdict.text() and case.use.isHidden() and notations() == ()
    user.press("Ctrl+A")
    type_in(user, A_PERMUTATION)
    user.press("Return")
    settle(user)
    assert notations() == (A_PERMUTATION,)
    user.choose("Go to the inverse")
    settle(user)
    assert (case.title.text(), case.source.text()) == ("BA", "Yours, from its inverse")
    user.choose("Forget mine")
    settle(user)
    assert notations() == ()
    user.click("Change")
    user.press("Ctrl+Z")
    settle(user)
    assert notations() == (A_PERMUTATION,)


def test_a_last_layer_can_have_an_algorithm_of_ones_own(user):
    page = open_set(user, "PLL")
    adopt(user, "l' U R' D2 R U' R' D2 R2")
    assert page.case.source.text() == "Yours" and page.legend.own.text() == "1 yours"


def test_an_alternative_can_be_adopted(user):
    case = open_set(user).case
    adopt(user, A_PERMUTATION)
    user.wait(case.own.alternatives.count)
    case.own.alternatives.setCurrentRow(1)
    wanted = case.notation.text()
    user.click("Use this")
    settle(user)
    assert notations() == (wanted,) != (A_PERMUTATION,)


@pytest.mark.parametrize(("name", "alg"), [("Corners", AB), ("Edges", "[R2 U': [S, R2]]")])
def test_an_algorithm_is_turned_in_any_grip_with_fiddling_and_a_slip(user, name, alg):
    frame = Frame("D", "R")
    user.app.settings.choose(frame=frame)
    user.start_paused_demo()
    own = open_set(user, name).case.own
    user.click("Change")
    user.click("Turn it on the cube")
    first, *rest = parse(alg).moves
    for turn in frame.follow([*parse("F D").moves, first, *parse("L L'").expand(), *rest])[0]:
        for quarter in turn.quarters():
            user.live.turned.emit(quarter)
    assert not own.listen.isChecked()
    user.press("Return")
    settle(user)
    (adopted,) = notations()
    assert "," in adopted and felt(adopted) == felt(alg)


def test_keys_turn_a_simulated_cube_only_while_it_is_listened_to(user):
    user.start_paused_demo()
    own = open_set(user).case.own
    user.click("Change")
    user.click("Turn it on the cube")
    user.type_moves(AB)
    user.wait(own.text.text)
    turned = user.view.cube
    user.press(KEYS["R"][0])
    assert own.text.text().endswith("i") and user.view.cube == turned


def test_stepping_and_playing_solve_the_case(user):
    case = open_set(user).case
    user.click("Change")
    type_in(user, AB)
    assert case.stage.pose.held.cube == Cube.of(AB).inverse()
    user.click("Show me")
    user.press("Space")
    case.player.seek(0)
    user.press("Right")
    user.wait(lambda: case.tiles.current == 1)
    assert case.tiles.accessibleDescription() == "B' R2 D R' U' R D' R' U R' B R"
    case.player.speed = 50
    user.press("Space")
    user.wait(lambda: case.stage.pose.held.cube.is_solved)


def test_a_text_file_dropped_on_train_is_a_sheet(user, tmp_path):
    (tmp_path / "mine.txt").write_text(f"AB: {AB}")
    user.press("Ctrl+4")
    user.drop(str(tmp_path / "mine.txt"))
    assert settle(user).legend.own.text() == "2 yours"


def test_a_file_is_imported_with_its_doubts_and_exported(user, tmp_path):
    (tmp_path / "mine.tsv").write_text(f"AB: {AB}\nAD: <b>R U R' Q</b>")
    user.drop(str(tmp_path / "mine.tsv"))
    page = settle(user)
    assert (page.case.notation.text(), page.legend.own.text()) == (AB, "2 yours")
    assert user.buttons("Undo", page)
    user.click("List them")
    assert page.files.findChild(QPlainTextEdit).toPlainText().startswith("line 2: ")
    user.click("Close", user.dialog())
    page.files.export_file(tmp_path / "out.csv")
    user.read("Wrote 1 algorithm")
    user.drop(str(tmp_path / "absent.xlsx"))
    user.read("Cannot read")
    assert AB in (tmp_path / "out.csv").read_text("utf-8-sig") and notations() == (AB,)
    user.choose("Undo")
    settle(user)
    assert notations() == ()


def test_without_a_library_the_built_in_algorithms_still_show(user, home):
    home.mkdir(exist_ok=True)
    (home / "solves.sqlite3").write_text("not a database" * 100)
    assert open_set(user).case.title.text() == "AB" and user.sees("damaged")


def test_progress_is_shown_from_whichever_sticker_it_was_drilled(user):
    usual = dict.fromkeys(["UFR UBL RDF", "UFR UBL DBL", "UFR UBR RDF"], 1000)
    slow = dict.fromkeys(["UBL UBR UFR", "UF UB UR", "pll T"], 3000)
    add_reviews(usual | dict.fromkeys(slow, 1000), days=(9, 8, 7))
    add_reviews(slow)
    page = open_set(user)
    assert page.legend.marks[Mastery.SLOW].text() == "1 slow"
    assert "slow" in page.grid.currentItem().toolTip()
    assert [each.value.text() for each in page.case.figures] == ["–", "3.00", "1.00"]
    user.click("All")
    user.click("Slowest")
    user.click("Drill this case")
    assert attempt(user).drill.case == "UFR UBL UBR"


def test_a_slow_case_is_due_today_and_the_algorithm_of_the_solves_can_be_taken(user):
    add_solves(made_up_solves(120))
    with Library.open() as library:
        store.save(library, {Case.named("V"): parse("R' U R' U' y R' F' R2 U' R' U R' F R F")})
    page = open_set(user, "PLL")
    page.search.setText("gc")
    assert float(page.case.figures[0].value.text()) > 3 and "pll Gc" in page.records.today(0)
    assert user.sees("more than your other PLLs") and user.sees("as you turn it in your solves")
    page.search.setText("v")
    user.click("Make that mine")
    settle(user)
    assert felt(*notations()) == felt(ALGORITHMS["pll"]["V"])
    show(user, "OLL")
    assert show(user, "PLL").grid.chosen == [Case.named("V")]


def test_all_the_algorithms_of_real_solves_can_be_taken_at_once(user, shared):
    add_solves(timed_solves(shared))
    open_set(user, "OLL")
    user.choose("Use the algorithms from my solves")
    user.read("Now as you turn them in your solves: OLL")
    assert "R' F' r U R U' r' F" in notations()


def test_a_doubtful_cell_is_mended_in_place(user, tmp_path):
    sheet, cases = built_in(), cycles_from(sticker_named("UFR"))[:8]
    lines = [f"{case.letters()}: {sheet[case].alg.written}" for case in cases]
    lines[:2] = f"AB: {AB[:-1]}", f"{cases[1].letters()}: {sheet[cases[1]].alg.inverse().written}"
    (tmp_path / "mine.tsv").write_text("\n".join(lines))
    user.drop(str(tmp_path / "mine.tsv"))
    mender = settle(user).files.mender
    assert "never closed" in mender.verdict.text() and not mender.use.isEnabled()
    type_in(user, "]")
    user.click("Use for Corners AB")
    settle(user)
    assert "wrong way round" in mender.verdict.text()
    user.press("Return")
    settle(user)
    assert mender.isHidden() and {AB, sheet[cases[1]].alg.written} <= set(notations())


def test_one_case_is_learnt_with_its_like_and_the_choice_is_remembered(user):
    open_set(user, "Edges").search.setText("ab")
    user.click("Learn 4 like it")
    first = attempt(user)
    assert (first.drill.label, user.view.scene.to_come, user.panel.kind.text()) == (
        "AB",
        7,
        "Edges",
    )
    assert user.panel.algorithm.isVisible()
    user.type_moves("[R2 U': [S, R2]]")
    user.wait(lambda: user.view.scene.finished)
    assert attempt(user).drill.label == "BA" and not cards(demo=True)
    user.restart()
    user.go("Train")
    assert settle(user).grid.chosen == [first.case]


def test_the_settings_change_the_grid_and_another_buffer_changes_no_setting(user):
    page = open_set(user)
    user.choose("Buffers, letters and drills…")
    assert user.app.page is Page.SETTINGS
    user.app.settings.choose(style=Style.PURE, corner_buffer="DBL", letters=KANA)
    open_set(user)
    assert (page.case.title.text(), page.case.path.text()) == ("あい", "DBL → UBL → UBR")
    user.choose("UFL")
    settle(user)
    assert sticker_name(page.case.listed.case.stickers[0]) == "UFL"
    assert user.app.settings.current.corner_buffer == "DBL"
    earlier = set(map(sticker_named, ("DBL", "UFR")))
    assert len(page.grid.listed) == 180
    assert not any(earlier & it.case.effect.support for it in page.grid.listed)


def test_a_row_is_drilled_with_what_is_due_first(user):
    add_reviews({"UFR UBR RDF": 1000}, days=[2])
    header = open_set(user).grid.verticalHeader()
    at = header.rect().topLeft()
    at.setY(header.sectionViewportPosition(1) + header.sectionSize(1) // 2)
    QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=at)
    user.click("Drill 18 cases")
    assert (attempt(user).drill.label, user.view.scene.to_come) == ("BP", 17)


def test_a_last_layer_is_drilled_in_the_chosen_colour_and_is_not_named(user):
    open_set(user, "PLL")
    user.choose("Red")
    settle(user)
    user.press("Return")
    assert attempt(user).drill.colours[0] == "R" and user.panel.case.text() == "Which PLL?"
    user.press("Esc")
    user.wait(lambda: user.view.scene.finished)
    user.click("Finish")
    user.read("0 of 1 right")


def test_a_drills_summary_stands_alone_and_the_cube_comes_back_for_another_go(user):
    user.app.go(Drill("UFR UBL UBR"))
    attempt(user)
    user.type_moves(AB)
    user.read("Round 2")
    user.click("Finish")
    user.read("1 of 1 right")
    assert not user.stage.isVisible()
    user.click("Go again")
    user.wait(user.stage.isVisible)


def test_a_drill_goes_on_while_another_page_is_looked_at_and_a_miss_is_kept(user, beeps):
    user.app.go(Drill("UFR UBL UBR"))
    attempt(user)
    user.go("Solve")
    user.go("Train")
    user.click("Show the algorithm")
    user.wait(user.panel.algorithm.isVisible)
    assert Cube.of(user.panel.algorithm.text()) == Cube.of(AB)
    user.type_moves(AB)
    user.wait(lambda: cards(demo=True))
    user.click("Stop")
    user.click("Back to the cases")
    page = settle(user)
    assert (page.case.title.text(), beeps) == ("AB", [2])
    assert page.legend.marks[Mastery.LEARNING].text() == "1 learning" and user.sees("on screen")


def test_a_drilled_case_comes_back_in_todays_practice(user, beeps, monkeypatch):
    user.app.go(Drill("UFR UBL UBR"))
    attempt(user)
    user.type_moves(AB)
    user.read("Round 2")
    user.click("Stop")
    user.read("1 of 1 right")
    user.wait(lambda: user.panel.results.item(0, 4).text() == "in 10 min")
    (card,) = cards(demo=True).values()
    assert card.due == pytest.approx(time.time() + 600, abs=60)
    assert (beeps, cards(demo=False)) == ([1], {})
    user.click("Back to the cases")
    assert not settle(user).today.isEnabled()
    monkeypatch.setattr(
        "gui.pages.train.browser.time", type("Later", (), {"time": lambda: card.due})
    )
    user.app.library.save_unsaved()
    user.click("Today: 1 due")
    user.wait(lambda: user.sees("Case 1 of 1"))
    user.type_moves(AB)
    user.wait(lambda: (it := user.panel.results.item(0, 4)) and " day" in it.text())
    user.click("Stop")
    user.read("1 of 1 right")
    leave_and_replay(user, "Back to the cases")
    assert beeps == [1, 1]


def test_a_case_with_no_drill_is_said_to_have_none(user):
    user.app.go(Drill("cmll U"))
    assert user.sees("no drill") and user.view.cube is None


@pytest.mark.parametrize("opener", ["Show me", "Change", "Why?"])
def test_esc_closes_what_is_open_under_a_case(user, opener):
    open_set(user)
    user.click(opener)
    assert not user.sees("in solves")
    user.press("Esc")
    assert user.sees("in solves")
