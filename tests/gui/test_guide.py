import re
from dataclasses import replace

import pytest
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QLabel

from gui.panels import guide as module
from gui.panels.guide import GuideView
from gui.theme import SIDE_WIDTH, apply_theme, colours
from gui.widgets.stage import Stage
from smartcube.cube import Cube, Frame, Move
from smartcube.cube.alg import spell
from smartcube.solver.guide import Guide
from smartcube.solver.plan import Kind
from tests.solver.test_explain import solving, step
from tests.solver.test_guide import after, guide_for
from tests.tour.checks import faults_of

PLAN = solving(step("[R' D R, U]"), step("[M', U2]", Kind.EDGES, "UA"))
SLICES = Guide.start(solving(step("[M', U2]", Kind.EDGES), step("[R' D R, U]")))


@pytest.fixture
def stage(qtbot):
    apply_theme("light")
    stage = Stage()
    qtbot.addWidget(stage)
    stage.show()
    return stage


@pytest.fixture
def view(qtbot, stage, monkeypatch):
    monkeypatch.setattr(module, "PREVIEW_MS", 60)
    view = GuideView(stage)
    qtbot.addWidget(view)
    view.setFixedSize(SIDE_WIDTH, 560)
    view.show()
    return view


def shown(view, guide, **how):
    """All the words on it, once it has been laid out and painted."""
    view._stage.set_state(guide.cube, guide.frame)
    view.show_guide(guide, **how)
    view.grab()
    return " | ".join(each.text() for each in view.findChildren(QLabel) if each.isVisible())


def upcoming(view):
    return view.moves.accessibleDescription()


def test_a_step_is_shown_with_its_next_move_and_why_only_on_request(view, stage):
    guide = after(Guide.start(PLAN), "R'")
    words = shown(view, guide)
    assert "Bottom to the right" in words
    assert "overlap" not in words
    assert len(words.replace("|", "").split()) <= 40
    assert view.position.text() == "Step 1 of 2"
    assert (upcoming(view), stage.marks.turn) == ("D R U R' D' R U'", Move("D"))
    view.ask_why.click()
    for expected in ("yellow-green-orange", "overlap"):
        assert expected in shown(view, guide)
    assert (len(stage.marks.ringed), len(stage.marks.arrows)) == (9, 3)


def test_the_next_tile_is_outlined_and_its_part_colours_the_arrow(view, stage):
    shown(view, after(Guide.start(PLAN), "R'"))
    image, box = view.moves.grab().toImage(), view.moves.boxes()[1].toRect()
    assert image.pixelColor(box.center().x(), box.top() + 1) == colours().accent
    assert image.pixelColor(box.center().x(), box.bottom() + 6) == colours().insertion
    assert stage.marks.turn_colour == "insertion"


def test_the_next_step_replaces_the_explanation(view):
    shown(view, Guide.start(PLAN))
    words = shown(view, after(Guide.start(PLAN), "R' D R U R' D' R U'"))
    assert "Cycle three edges: UA" in words
    assert "corner" not in words


def test_a_wrong_turn_shows_the_way_back_and_moves_nothing_else(view):
    guide = Guide.start(PLAN)
    assert "Wrong turn" not in shown(view, guide)
    places = view.instruction.geometry(), view.show_me.mapTo(view, view.rect().topLeft())
    assert "Wrong turn" in shown(view, after(guide, "F B B"))
    assert upcoming(view) == "B2 F'"
    assert (view.instruction.geometry(), view.show_me.mapTo(view, view.rect().topLeft())) == places


def test_an_algorithm_of_ones_own_is_not_called_wrong_even_one_move_from_the_plan(view):
    guide = after(Guide.start(solving(step("[M2 U: [M, U2]]", Kind.EDGES))), "R U' R")
    remarks = ""
    for move in ["U", "R", "U", "R", "U'", "R'"]:
        guide = after(guide, move)
        assert "Wrong" not in shown(view, guide)
        remarks += view.remark.text()
    assert "Your own way" in remarks
    assert len(guide.way_back) == 1
    assert after(guide, "U' R R").done


def test_each_state_without_a_move_says_so(view):
    assert "starts afresh" in shown(view, Guide.start(PLAN).jumped(Cube.of("R U F L D B")))
    assert not view.moves.boxes()
    assert "Done" in shown(view, after(guide_for("R"), "R"))


def test_3_style_leads_with_the_letter_pair_and_the_memo_stays_text(view):
    guide = after(Guide.start(replace(PLAN, memo="<b>AB")), "R' D R U R' D' R U'")
    shown(view, guide)
    assert view.memo.isVisible()
    assert QTextDocumentFragment.fromHtml(view.memo.text()).toPlainText() == "<b>AB"
    assert (view.instruction.text(), view.detail.text()) == ("UA", "[M', U2]")


def test_the_memo_shows_from_the_first_move_with_the_current_letters_marked(view):
    guide = Guide.start(replace(PLAN, memo="Edges: UA. Corners: <i."))
    assert "Hold it with white up, green front" in shown(view, guide)
    assert (view.title.text(), view.memo.isVisible()) == ("Memo", True)
    assert re.findall("<b .*?>(.*?)</b>", view.memo.text()) == ["&lt;i"]
    shown(view, after(guide, "R' D R U R' D' R U'"))
    assert re.findall("<b .*?>(.*?)</b>", view.memo.text()) == ["UA"]


def test_a_scramble_fits_and_a_longer_one_keeps_the_next_move_in_view(view):
    shown(view, guide_for("(R U)10"))
    boxes = view.moves.boxes()
    assert len(boxes) == 20
    assert all(view.moves.rect().toRectF().contains(box) for box in boxes.values())
    shown(view, after(guide_for("(R U)50"), "(R U)35"))
    assert 70 in view.moves.boxes()
    assert 0 not in view.moves.boxes()


def test_a_long_commutator_keeps_to_two_rows(view):
    guide = Guide.start(solving(step("[F B: [(R' D' R D)4, U]]", Kind.TWIST)))
    while guide.step:
        shown(view, guide)
        assert len({box.y() for box in view.moves.boxes().values()}) == 2
        assert guide.move_index in view.moves.boxes()
        guide = guide.advanced()
    assert faults_of(view) == []


def test_moves_that_do_not_fit_are_counted_after_the_last_tile(view):
    guide = guide_for("(R U)10 F")
    shown(view, guide)
    tiles, last = view.moves, view.moves.boxes()[17]
    assert (len(tiles.boxes()), tiles.still_to_come) == (18, 3)
    beyond = tiles.grab(last.translated(last.width() + 4, 0).toRect()).toImage()
    assert len({beyond.pixel(x, beyond.height() // 2) for x in range(beyond.width())}) > 1
    shown(view, after(guide, "(R U)5"))
    assert (max(tiles.boxes()), tiles.still_to_come) == (20, 0)


def test_the_instruction_is_the_largest_text_and_always_fits(view):
    for move in (Move(letter, n) for letter in "URFDLBMESurfdlb" for n in (1, 2, 3)):
        shown(view, guide_for(str(move), Frame("L", "D")))
        assert faults_of(view) == []
        assert view.instruction.fitted_font().pixelSize() > view.title.font().pixelSize()


def test_the_grip_is_pictured_and_follows_a_wrong_slice(view):
    guide = after(guide_for("U S' U"), "U")
    assert "Orange is now on top" in shown(view, after(guide, "F' B"))

    assert view.picture.facelets[4] == "L"


def test_mixing_a_solved_cube_is_not_a_wrong_turn_and_has_its_whole_way_back(view):
    assert "Wrong" not in shown(view, after(guide_for("R U"), "F"))
    assert "Wrong" not in shown(view, after(guide_for("R U"), "(F D)6"))
    assert len(view.moves.boxes()) == 12


def test_a_hint_shows_one_step_and_nothing_of_the_rest(view):
    guide = after(Guide.start(replace(PLAN, memo="Edges: XY")), "R'")
    assert "XY" not in shown(view, guide, hint=True)
    assert view.moves.isVisible()
    assert (view.position.text(), view.dashes.isHidden()) == ("Hint", True)


def test_a_steps_own_reason_is_shown(view):
    plan = solving(replace(step("[R' D R, U]"), reason="The corner is in the way."))
    view.ask_why.click()
    assert "The corner is in the way." in shown(view, Guide.start(plan))


def test_nothing_is_pointed_to_while_the_state_is_in_doubt(view, stage):
    shown(view, SLICES)
    pointed = stage.grab().toImage()
    shown(view, SLICES, sure=False)
    doubted = stage.grab().toImage()
    assert not view.isEnabled()
    view.show_guide(None)
    assert pointed != doubted == stage.grab().toImage()


def test_show_me_plays_the_step_with_the_tiles_following_and_comes_back(view, stage, qtbot):
    shown(view, SLICES)
    seen, before = [], stage.grab().toImage()
    view.player.reached.connect(lambda: seen.append(upcoming(view)))
    with qtbot.waitSignal(view.player.ended):
        view.show_me.click()
    assert seen[0] == upcoming(view) == "M' U2 M U2"
    assert "U2" in seen
    assert stage.grab().toImage() == before


def test_show_me_is_paused_and_stepped(view, stage, qtbot):
    shown(view, SLICES)
    view.show_me.click()
    view.player.pause()
    assert (view.remark.text(), spell(view.player.moves)) == ("On the screen only", "M' U2 M U2")
    view.player.jump(1)
    qtbot.waitUntil(lambda: not stage.is_animating)
    later = SLICES.advanced()
    assert (stage.picture, upcoming(view)) == (later.cube.picture(later.frame), "U2 M U2")
    view.player.jump(-1)
    assert stage.picture == SLICES.cube.facelets
    assert view.instruction.text() == "Middle column up"


def test_a_real_turn_ends_show_me_but_the_same_guide_does_not(view, stage):
    shown(view, SLICES)
    view.show_me.click()
    view.show_guide(SLICES)
    assert view.player.is_playing
    turned = SLICES.turned(Move("F"))
    view.show_guide(turned)
    assert not view.player.is_playing
    assert stage.picture == turned.cube.facelets
