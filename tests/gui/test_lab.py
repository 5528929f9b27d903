import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.live import Source
from gui.navigation import Explore, Page
from gui.pages.lab.explore import EXAMPLES
from gui.pages.lab.widgets import Tab
from smartcube.activities.following import FollowingScene
from smartcube.cube import SOLVED, Cube, parse
from smartcube.cube.geometry import sticker_named
from smartcube.lab.pocket import corners_solved
from smartcube.lab.shapes import SQUARE
from smartcube.solver.explain import Part
from tests.tour.lab import SCRAMBLE, open_tab, pick, settle, type_in

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


@pytest.fixture
def user(user):
    user.go("Lab")
    return user


def click(user, text):
    user.click(text)
    settle(user)


def hold_cube(user, moves=SCRAMBLE):
    """A live cube, which the demo's stands in for."""
    user.start_paused_demo()
    user.type_moves(moves)
    user.go("Lab")


def turn(user, moves):
    """As a smart cube reports them, while the Lab is on screen."""
    for move in parse(moves).expand():
        expected = user.view.cube.after([move])
        user.live.control(lambda demo, now, move=move: demo.turn([move], now))
        user.wait(lambda expected=expected: user.view.cube == expected)
    settle(user)


def copied(user):
    user.click("Copy the moves")
    return QApplication.clipboard().text()


def test_it_opens_on_an_example_and_builds_a_tab_when_first_shown(user):
    (tab,) = user.page.findChildren(Tab)
    assert tab.playback.stage.picture == Cube.of("[R U R', D]").facelets
    assert user.sees("They share 1 piece") and len(tab.playback.stage.marks.arrows) == 3
    for name in ("Free play", "Count", "Anneal", "Evolve", "Shapes"):
        open_tab(user, name)
    assert len(user.page.findChildren(Tab)) == 6 and user.live.source is Source.NONE


def test_every_example_is_understood(user):
    tab = user.find(Tab)
    for name, notation in EXAMPLES.items():
        user.choose(name)
        settle(user)
        assert tab.alg.text() == notation and tab.status.property("role") != "error"


def test_a_typed_algorithm_is_explained_and_played(user):
    tab = user.find(Tab)
    type_in(user, tab.alg, "R U")
    assert tab.facts.shown["Order"] == "105" and tab.facts.isVisible()
    assert tab.playback.stage.picture == Cube.of("R U").facelets
    type_in(user, tab.alg, "R U R' D R U' R' D'", enter=True)
    assert (tab.a.text(), tab.b.text()) == ("R U R'", "D") and tab.playback.player.is_playing
    type_in(user, tab.alg, "R <b>")
    assert "'<' is not a move" in tab.status.text()


def test_the_marked_pieces_keep_their_colours_as_they_travel(user):
    playback = user.find(Tab).playback
    at_end = playback.stage.marks.coloured
    for _ in range(7):
        user.press("Left")
    assert playback.player.begun == 2
    assert playback.stage.marks.coloured == set(map(Cube.of("R U").stickers, at_end)) != at_end


def test_a_commutator_is_built_from_its_parts(user):
    tab = user.find(Tab)
    user.click("Build")
    for field, text in ((tab.a, "M'"), (tab.b, "U2"), (tab.setup, "R")):
        type_in(user, field, text)
    assert tab.alg.text() == "[R: [M', U2]]" and tab.facts.shown["Both move"] == "UB UF"
    assert tab.playback.parts[:3] == [(Part.SETUP,), (Part.INSERTION,), (Part.INTERCHANGE,)]


def test_three_clicked_stickers_give_their_commutator(user):
    tab = user.find(Tab)
    user.click("Build")
    pick(user, tab.picker, "UFR RDF UBL")
    a, b, c = map(sticker_named, ("UFR", "RDF", "UBL"))
    moved = Cube.of(tab.alg.text()).stickers
    assert (moved(a), moved(b), len(moved.support)) == (b, c, 9)
    type_in(user, tab.stickers, "UF UB UFR")
    assert "not a mix" in tab.status.text()


def test_stickers_are_picked_by_keys_that_the_player_also_has(user):
    tab = user.find(Tab)
    user.click("Build")
    tab.picker.setFocus()
    user.press("Right")
    user.press("Space")
    assert tab.stickers.text() == "UB" and not tab.playback.player.is_playing


def test_turns_of_the_live_cube_are_explained_until_the_person_types(user):
    hold_cube(user)
    tab = user.find(Tab)
    turn(user, "R U R' U'")
    assert tab.alg.text() == "R U R' U'" and tab.facts.shown["Bracket form"] == "[R, U]"
    user.wait(lambda: tab.playback.stage.picture == Cube.of("R U R' U'").facelets)
    type_in(user, tab.alg, "F")
    turn(user, "U")
    assert tab.alg.text() == "F"


def test_a_slice_commutator_made_on_the_cube_is_recognised(user):
    hold_cube(user)
    tab = user.find(Tab)
    turn(user, "L R' F F R L' U' U'")  # M' U2 M U2, as the cube feels it.
    assert (tab.facts.shown["Bracket form"], tab.a.text()) == ("[M', U2]", "M'")


def test_a_plain_permutation_takes_the_place_of_the_cube(user):
    tab = user.find(Tab)
    type_in(user, tab.alg, "(1 2 3)(4 5)", enter=True)
    assert tab.facts.shown["Order"] == "6" and tab.rings.cycles == [(1, 2, 3), (4, 5)]
    assert tab.rings.isVisible() and not tab.playback.isVisible() and not tab.rings.grab().isNull()
    user.click("Build")
    type_in(user, tab.a, "(1 2 3 4 5)")
    type_in(user, tab.b, "(5 6 7 8 9)")
    assert (tab.facts.shown["Both move"], tab.facts.shown["Order"]) == ("5", "3")
    type_in(user, tab.alg, "(1 2 1)")
    assert "twice" in tab.status.text()
    type_in(user, tab.alg, "R")
    assert tab.playback.isVisible() and not tab.rings.isVisible()


@pytest.mark.parametrize("leaves", [False, True])
def test_an_algorithm_from_elsewhere_plays_until_it_is_paused_or_left(user, leaves):
    open_tab(user, "Shapes")
    user.go("Solve")
    user.app.go(Explore("(R U)1000"))
    settle(user)
    tab = user.find(Tab)
    assert (tab.alg.text(), tab.playback.bar.play.text()) == ("(R U)1000", "Pause")
    if leaves:
        open_tab(user, "Shapes")
    else:
        user.press("Space")
    user.wait(lambda: not tab.playback.stage.is_animating)
    assert tab.playback.bar.play.text() == "Play" and not tab.playback.is_at_end


@pytest.mark.parametrize("has_cube", [False, True])
def test_free_play_shows_the_cycles_of_all_pieces_or_the_corners_alone(user, has_cube):
    if has_cube:
        user.start_paused_demo()
        user.go("Lab")
    open_tab(user, "Free play")
    assert user.live.page is Page.SOLVE
    user.click("Start free play")
    user.read("all at home")
    user.type_moves("R U")
    assert user.sees("Order 105")
    user.panel.corners_only.click()
    assert (user.sees("Order 15"), user.panel.edges.isVisible()) == (True, False)
    user.panel.from_here.click()
    user.go("Solve")
    user.go("Lab")
    user.type_moves("U")
    assert user.panel.corners.text() == "(UFR UFL UBL UBR)"
    user.click("Stop")
    user.wait(lambda: user.buttons("Start free play"))
    assert user.live.source is (Source.DEMO if has_cube else Source.NONE)


def test_count(user):
    user.start_paused_demo()
    user.go("Lab")
    tab = open_tab(user, "Count")
    for heading in ("÷ 12", "Schreier-Sims"):
        assert tab.facts.shown[heading].startswith("43,252,003,274,489,856,000")
    assert "× 3⁸ × 2¹²" in tab.facts.shown
    assert tab.facts.shown["54!"].startswith("about 2.3084 × 10⁷¹")
    assert tab.orbit.text().startswith("Orbit 1 of 12") and tab.reached.text() == "73,483,200"
    type_in(user, tab.generators, "R2 U2", enter=True)
    assert tab.reached.text() == "12"
    type_in(user, tab.state, "UUU")
    assert "54 letters" in tab.orbit.text()


def test_annealing_a_typed_scramble_shows_the_optimum_beside_it(user):
    tab = open_tab(user, "Anneal")
    type_in(user, tab.scramble, SCRAMBLE, enter=True)
    assert corners_solved(Cube.of(f"{SCRAMBLE} {copied(user)}"))
    assert corners_solved(Cube.of(f"{SCRAMBLE} {tab.optimum.text().rpartition(':')[2]}"))
    assert tab.chart.plot.curves[0].points[-1][1] == 0
    stage = tab.playback.stage
    assert corners_solved(stage.pose.held.cube)
    user.click("Play")
    user.click("Pause")
    user.wait(lambda: not stage.is_animating)
    assert not corners_solved(stage.pose.held.cube)


def test_a_solution_of_the_live_cube_is_handed_to_the_guide(user):
    hold_cube(user)
    open_tab(user, "Evolve")
    assert not user.buttons("Follow in the guide")
    click(user, "Run")
    user.click("Follow in the guide")
    user.wait(lambda: isinstance(user.view.scene, FollowingScene) and user.view.guide)
    plan = user.view.guide.plan
    assert plan.start == Cube.of(SCRAMBLE) and plan.start.after(plan.moves).is_solved
    user.app.go(Explore("R"))
    assert user.find(Tab).alg.text() == "R" and isinstance(user.view.scene, FollowingScene)
    user.click("Evolve", user.page.tabs)
    assert user.screen and user.app.page is Page.LAB


def test_a_cube_on_screen_is_put_away_after_the_last_move_of_the_guide(user):
    tab = open_tab(user, "Anneal")
    type_in(user, tab.scramble, "R U", enter=True)
    user.click("Follow in the guide")
    user.click("Make the moves for me")
    user.wait(lambda: user.live.source is Source.NONE)
    assert tab.isVisible() and user.sees("That was the last move")


def test_with_no_cube_and_no_scramble_a_random_one_is_solved(user):
    tab = open_tab(user, "Evolve")
    assert tab.playback.stage.picture == SOLVED.facelets
    click(user, "Run")
    assert not Cube.of(tab.scramble.text()).is_solved
    assert Cube.of(f"{tab.scramble.text()} {copied(user)}").is_solved
    click(user, "Random scramble")
    assert tab.playback.stage.picture == Cube.of(tab.scramble.text()).facelets


def test_a_long_run_shows_progress_and_can_be_stopped(user):
    tab = open_tab(user, "Evolve")
    type_in(user, tab.scramble, SCRAMBLE)
    QTest.keyClick(tab.method, Qt.Key.Key_Down)
    user.click("Run")
    user.read("in generation")
    user.click("Stop")
    assert tab.status.text().startswith("Stopped") and not tab.guide.isVisible()
    type_in(user, tab.scramble, "R Q", enter=True)
    assert "'Q' is not a move" in tab.status.text() and tab.run.text() == "Run"


def test_polygons_turn_by_mouse_and_by_key(user):
    tab = open_tab(user, "Shapes")
    for polygon, button in ((0, LEFT), (3, RIGHT)):
        at = tab.board.outline(polygon).boundingRect().center().toPoint()
        QTest.mouseClick(tab.board, button, pos=at)
    tab.board.setFocus()
    user.press("Left")
    user.press("Space")
    assert tab.position == SQUARE.effect([1, -4, 3])
    click(user, "Solve it")
    assert tab.turns.text().startswith("3 turns") and SQUARE.is_solved(tab.position)


def build_shape(user, name, text):
    tab = open_tab(user, "Shapes")
    user.click("Another shape")
    type_in(user, getattr(tab, name), text)
    user.click("Moves", tab.sheets)
    return tab


def test_a_chain_is_built_scrambled_and_solved(user):
    tab = build_shape(user, "sizes", "4-5-6")
    assert "S13" in tab.group.text()
    click(user, "Scramble")
    assert tab.position.support
    click(user, "Solve it")
    assert not tab.position.support and "conjugated swaps" in tab.turns.text()
    type_in(user, tab.pair, "2 13", enter=True)
    assert tab.position.cycles() == [(2, 13)]
    user.click("Another shape")
    click(user, "Back to the Rubik's Square")
    assert tab.shape == SQUARE


def test_a_solution_can_be_stopped_part_way_and_taken_up_again(user):
    tab = build_shape(user, "sizes", "4 5 6")
    type_in(user, tab.pieces, "13 12 11 10 9 8 7 6 5 4 3 2 1", enter=True)
    assert not tab.stop.isVisible()
    click(user, "Solve it")
    click(user, "Stop")
    assert tab.position.support and not tab.stop.isVisible()
    click(user, "Solve it")
    assert not tab.position.support


def test_a_colour_group_move_is_shown(user):
    tab = open_tab(user, "Shapes")
    user.choose(tab.named.menu().actions()[0].text(), tab.named.menu())
    assert str(tab.position) == "(1 8)(2 6)(3 4)"


def test_a_bad_shape_or_position_is_refused_with_the_reason(user):
    tab = build_shape(user, "polygons", "(1 2 3) (4 5 6)")
    assert "shares no edge" in tab.group.text()
    build_shape(user, "polygons", "(1 2 3) (3 4 5)")
    type_in(user, tab.pieces, "2 1 3 4 5", enter=True)
    click(user, "Solve it")
    assert "it is odd" in tab.status.text()
