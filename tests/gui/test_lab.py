import pytest
from PySide6.QtCore import Qt

from gui.pages.lab.page import LabPage
from gui.pages.lab.widgets import Status, Tab
from smartcube.cube import SOLVED, Cube, parse
from smartcube.cube.geometry import sticker_named
from smartcube.lab.pocket import corners_solved
from smartcube.lab.shapes import SQUARE

SCRAMBLE = "R U F2 D' L B2 U' R2 F D2 L' B"
LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


class Audience:
    """Types and clicks, and then waits for the work that this started."""

    def __init__(self, qtbot, page):
        self.qtbot, self.page = qtbot, page

    def wait(self):
        statuses = self.page.findChildren(Status)
        self.qtbot.waitUntil(lambda: not any(s.is_busy for s in statuses), timeout=60_000)

    def open(self, name):
        bar = self.page.tabs.tabBar()
        (index,) = (at for at in range(bar.count()) if bar.tabText(at) == name)
        self.click(bar, bar.tabRect(index).center())
        return self.page.tabs.currentWidget().findChild(Tab)

    def click(self, widget, at=None, button=LEFT):
        self.qtbot.mouseClick(widget, button, pos=at or widget.rect().center())
        self.wait()

    def type(self, field, text, enter=False):
        field.setFocus()
        field.selectAll()
        self.qtbot.keyClicks(field, text)
        if enter:
            self.qtbot.keyClick(field, Qt.Key.Key_Return)
        self.wait()


@pytest.fixture
def page(qtbot):
    page = LabPage()
    qtbot.addWidget(page)
    page.resize(1000, 540)
    with qtbot.waitActive(page):
        page.show()
    yield page
    page.shutdown()


@pytest.fixture
def person(qtbot, page):
    return Audience(qtbot, page)


def test_a_tab_is_built_when_first_shown_and_all_fit_a_small_window(page, person):
    assert len(page.findChildren(Tab)) == 1
    for name in ("Count", "Anneal", "Evolve", "Shapes"):
        person.open(name)
    assert len(page.findChildren(Tab)) == 5
    assert page.minimumSizeHint().width() <= 1000 and page.minimumSizeHint().height() <= 540


def test_a_typed_algorithm_is_explained_and_played(person):
    tab = person.open("Explore")
    person.type(tab.alg, "R U")
    assert tab.facts.shown["Order"] == "105" and tab.view.picture == Cube.of("R U").facelets
    person.type(tab.alg, "R U R' D R U' R' D'", enter=True)
    assert (tab.a.text(), tab.b.text()) == ("R U R'", "D") and tab.view.is_animating
    person.type(tab.alg, "R <b>")
    assert "'<' is not a move" in tab.status.text()


def test_a_commutator_is_built_from_its_parts(person):
    tab = person.open("Explore")
    for field, text in ((tab.a, "M'"), (tab.b, "U2"), (tab.setup, "R")):
        person.type(field, text)
    assert tab.alg.text() == "[R: [M', U2]]" and tab.facts.shown["Both move"] == "UB UF"


def test_three_clicked_stickers_give_their_commutator(person):
    tab = person.open("Explore")
    a, b, c = map(sticker_named, ("UFR", "RDF", "UBL"))
    for sticker in (a, b, c):
        person.click(tab.nets.picker, tab.nets.picker.sticker_rect(sticker).center().toPoint())
    moved = Cube.of(tab.alg.text()).stickers
    assert (moved(a), moved(b), len(moved.support)) == (b, c, 9)
    person.type(tab.stickers, "UF UB UFR")
    assert "not a mix" in tab.status.text()


def test_turns_of_the_live_cube_are_explained_until_the_person_types(page, person):
    tab = person.open("Explore")
    for turns in ("", "R", "R U", "R U R' U'"):
        page.set_cube(Cube.of(f"{SCRAMBLE} {turns}"))
    person.wait()
    assert tab.alg.text() == "R U R' U'" and tab.facts.shown["Bracket form"] == "[R, U]"
    person.type(tab.alg, "F")
    page.set_cube(Cube.of(SCRAMBLE))
    assert tab.alg.text() == "F"


def test_a_slice_commutator_made_on_the_cube_is_recognised(page, person):
    tab, cube = person.open("Explore"), Cube.of(SCRAMBLE)
    page.set_cube(cube)
    for turn in parse("L R' F F R L' U' U'").expand():  # M' U2 M U2, as the cube feels it.
        page.set_cube(cube := cube * Cube.of(turn))
    person.wait()
    assert (tab.facts.shown["Bracket form"], tab.a.text()) == ("[M', U2]", "M'")


def test_a_plain_permutation_takes_the_place_of_the_cube(person):
    tab = person.open("Explore")
    person.type(tab.alg, "(1 2 3)(4 5)", enter=True)
    assert tab.facts.shown["Order"] == "6" and tab.rings.cycles == [(1, 2, 3), (4, 5)]
    assert tab.rings.isVisible() and not tab.view.isVisible() and not tab.rings.grab().isNull()
    person.type(tab.a, "(1 2 3 4 5)")
    person.type(tab.b, "(5 6 7 8 9)")
    assert (tab.facts.shown["Both move"], tab.facts.shown["Order"]) == ("5", "3")
    person.type(tab.alg, "(1 2 1)")
    assert "twice" in tab.status.text()
    person.type(tab.alg, "R")
    assert tab.view.isVisible() and not tab.rings.isVisible()


@pytest.mark.parametrize("leaves", [False, True])
def test_an_algorithm_from_elsewhere_plays_until_it_is_stopped_or_left(page, person, leaves):
    person.open("Shapes")
    page.explore("(R U)1000")
    person.wait()
    tab = page.tabs.currentWidget().findChild(Tab)
    assert (tab.alg.text(), tab.play.text()) == ("(R U)1000", "Stop")
    if leaves:
        person.open("Shapes")
    else:
        person.click(tab.play)
    person.qtbot.waitUntil(lambda: not tab.view.is_animating, timeout=60_000)
    assert tab.play.text() == "Play" and tab.status.text().startswith("Stopped")


def test_count(page, person):
    page.set_cube(SOLVED)
    tab = person.open("Count")
    for heading in ("÷ 12", "Schreier-Sims"):
        assert tab.facts.shown[heading].startswith("43,252,003,274,489,856,000")
    assert "× 3⁸ × 2¹²" in tab.facts.shown
    assert tab.facts.shown["54!"].startswith("about 2.3084 × 10⁷¹")
    assert tab.orbit.text().startswith("Orbit 1 of 12")
    person.type(tab.generators, "R2 U2", enter=True)
    assert tab.subgroup.text() == "They reach 12 positions: the order of their group."
    person.type(tab.state, "UUU")
    assert "54 letters" in tab.orbit.text()


def test_annealing_a_typed_scramble_shows_the_optimum_beside_it(person):
    tab = person.open("Anneal")
    person.type(tab.scramble, SCRAMBLE, enter=True)
    assert corners_solved(Cube.of(f"{SCRAMBLE} {tab.moves.toPlainText()}"))
    assert corners_solved(Cube.of(f"{SCRAMBLE} {tab.optimum.text().rpartition(':')[2]}"))
    assert tab.curves[0].getData()[1][-1] == 0
    person.click(tab.play)
    assert tab.view.is_animating and tab.play.text() == "Stop"
    person.click(tab.play)
    person.qtbot.waitUntil(lambda: not tab.view.is_animating, timeout=60_000)
    assert tab.play.text() == "Play" and not corners_solved(tab.view.pose.held.cube)


def test_a_solution_of_the_live_cube_is_handed_to_the_guide(qtbot, page, person):
    page.set_cube(Cube.of(SCRAMBLE))
    tab = person.open("Evolve")
    assert not tab.guide.isEnabled()
    person.click(tab.run)
    with qtbot.waitSignal(page.guide_requested) as sent:
        person.click(tab.guide)
    start, alg = sent.args
    assert start == Cube.of(SCRAMBLE) and start.after(alg.moves).is_solved


def test_with_no_cube_and_no_scramble_a_random_one_is_solved(person):
    tab = person.open("Evolve")
    person.click(tab.run)
    assert not Cube.of(tab.scramble.text()).is_solved
    assert Cube.of(f"{tab.scramble.text()} {tab.moves.toPlainText()}").is_solved


def test_a_long_run_shows_progress_and_can_be_stopped(qtbot, page, person):
    page.set_cube(Cube.of(SCRAMBLE))
    tab = person.open("Evolve")
    qtbot.keyClick(tab.method, Qt.Key.Key_Down)
    qtbot.mouseClick(tab.run, LEFT)
    qtbot.waitUntil(lambda: "generation" in tab.status.text(), timeout=60_000)
    assert tab.run.text() == "Stop"
    person.click(tab.run)
    assert tab.status.text().startswith("Stopped") and not tab.guide.isEnabled()
    person.type(tab.scramble, "R Q", enter=True)
    assert "'Q' is not a move" in tab.status.text() and tab.run.text() == "Run"


def test_polygons_turn_by_mouse_and_by_key(qtbot, person):
    tab = person.open("Shapes")
    for polygon, button in ((0, LEFT), (3, RIGHT)):
        person.click(
            tab.board, tab.board.outline(polygon).boundingRect().center().toPoint(), button
        )
    qtbot.keyClick(tab.board, Qt.Key.Key_Left)
    qtbot.keyClick(tab.board, Qt.Key.Key_Space)
    assert tab.position == SQUARE.effect([1, -4, 3])
    person.click(tab.solve)
    assert tab.turns.toPlainText().startswith("3 turns") and SQUARE.is_solved(tab.position)


def test_a_chain_is_built_scrambled_and_solved(person):
    tab = person.open("Shapes")
    person.type(tab.sizes, "4-5-6")
    assert "S13" in tab.group.text()
    person.click(tab.scramble)
    assert tab.position.support
    person.click(tab.solve)
    assert not tab.position.support and "conjugated swaps" in tab.turns.toPlainText()
    person.type(tab.pair, "2 13", enter=True)
    assert tab.position.cycles() == [(2, 13)]


def test_a_solution_can_be_stopped_part_way_and_taken_up_again(person):
    tab = person.open("Shapes")
    person.type(tab.sizes, "4 5 6")
    person.type(tab.pieces, "13 12 11 10 9 8 7 6 5 4 3 2 1", enter=True)
    assert not tab.stop.isEnabled()
    person.click(tab.solve)
    person.click(tab.stop)
    assert tab.position.support and not tab.stop.isEnabled()
    person.click(tab.solve)
    assert not tab.position.support


def test_a_colour_group_move_is_shown(qtbot, person):
    tab = person.open("Shapes")
    qtbot.keyClick(tab.named, Qt.Key.Key_Down)
    assert str(tab.position) == "(1 8)(2 6)(3 4)"


def test_a_bad_shape_or_position_is_refused_with_the_reason(person):
    tab = person.open("Shapes")
    person.type(tab.polygons, "(1 2 3) (4 5 6)")
    assert "shares no edge" in tab.group.text()
    person.type(tab.polygons, "(1 2 3) (3 4 5)")
    person.type(tab.pieces, "2 1 3 4 5", enter=True)
    person.click(tab.solve)
    assert "it is odd" in tab.status.text()
