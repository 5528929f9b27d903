from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from gui.panels.guide import GuidePanel
from gui.theme import apply_theme, colours
from smartcube.cube import Cube, Frame, Move
from smartcube.solver.guide import Guide
from smartcube.solver.plan import Kind
from tests.gui.test_cube_view import letter_of
from tests.solver.test_explain import solving, step
from tests.solver.test_guide import after, guide_for

PLAN = solving(step("[R' D R, U]"), step("[M', U2]", Kind.EDGES, "UA"))


@pytest.fixture
def panel(qtbot):
    apply_theme("light")
    panel = GuidePanel()
    qtbot.addWidget(panel)
    panel.setFixedSize(430, 500)
    panel.show()
    return panel


def shown(panel, guide):
    """All the words on the panel, once it has been laid out and painted."""
    panel.show_guide(guide)
    panel.grab()
    return " | ".join(each.text() for each in panel.findChildren(QLabel) if each.isVisible())


def test_a_step_is_shown_with_its_pieces_and_its_next_move(panel):
    words = shown(panel, after(Guide.start(PLAN), "R'"))
    for expected in ("Step 1 of 2", "yellow-green-orange", "overlap", "Bottom to the right"):
        assert expected in words
    assert panel.moves.accessibleDescription().startswith("D yellow, R red, U white")
    assert panel.bar.accessibleDescription() == "1 of 12 moves"


def test_the_next_chip_is_outlined_and_carries_its_centres_colour(panel):
    shown(panel, after(Guide.start(PLAN), "R'"))
    image, box = panel.moves.grab().toImage(), panel.moves.boxes()[1].toRect()
    assert image.pixelColor(box.center().x(), box.top() + 1) == colours().accent
    assert image.pixelColor(box.center().x(), box.bottom() - 9) == colours().stickers["D"]


def test_the_next_step_replaces_the_explanation(panel):
    shown(panel, Guide.start(PLAN))
    words = shown(panel, after(Guide.start(PLAN), "R' D R U R' D' R U'"))
    assert "Cycle three edges: UA" in words
    assert "corner" not in words


def test_a_wrong_turn_shows_the_way_back_and_moves_nothing_else(panel):
    guide = Guide.start(PLAN)
    assert "Wrong turn" not in shown(panel, guide)
    place = panel.instruction.geometry()
    assert "Wrong turn" in shown(panel, after(guide, "F B B"))
    assert panel.way_back.accessibleDescription() == "B2 blue, F' green"
    assert panel.instruction.geometry() == place


def test_an_algorithm_of_ones_own_is_not_called_wrong_even_one_move_from_the_plan(panel):
    guide = after(Guide.start(solving(step("[M2 U: [M, U2]]", Kind.EDGES))), "R U' R")
    titles = set()
    for move in ["U", "R", "U", "R", "U'", "R'"]:
        guide = after(guide, move)
        assert "Wrong" not in shown(panel, guide)
        titles.add(panel.title.text())
    assert "Your own way" in titles
    assert len(guide.way_back) == 1
    assert after(guide, "U' R R").done


def test_each_state_without_a_move_says_what_to_do(panel):
    guide = Guide.start(PLAN)
    assert "Connect a cube" in shown(panel, None)
    assert "starts afresh" in shown(panel, guide.jumped(Cube.of("R U F L D B")))
    assert not panel.moves.isVisible()
    assert "Scramble the cube" in shown(panel, guide.jumped(PLAN.goal))
    assert "Every move is made" in shown(panel, after(guide_for("R"), "R"))


def test_the_memo_stays_text(panel):
    assert "<b>AB" in shown(panel, Guide.start(replace(PLAN, memo="<b>AB")))
    assert panel.memo.textFormat() == Qt.TextFormat.PlainText


def test_a_scramble_fits_and_a_longer_one_keeps_the_next_move_in_view(panel):
    shown(panel, guide_for("(R U)10"))
    boxes = panel.moves.boxes()
    assert len(boxes) == 20
    assert all(panel.moves.rect().toRectF().contains(box) for box in boxes.values())
    shown(panel, after(guide_for("(R U)50"), "(R U)35"))
    assert 70 in panel.moves.boxes()
    assert 0 not in panel.moves.boxes()


def test_a_long_commutator_takes_no_more_room_than_a_scramble(panel):
    shown(panel, guide_for("(R U)12"))
    height = panel.moves.height()
    guide = Guide.start(solving(step("[F B: [(R' D' R D)4, U]]", Kind.TWIST)))
    while guide.step:
        shown(panel, guide)
        assert panel.moves.height() <= height
        assert guide.move_index in panel.moves.boxes()
        guide = guide.advanced()


def test_the_longest_heading_fits_the_narrowest_panel(panel):
    shown(panel, guide_for(" | " * 11 + "R", Frame("L", "D")))
    assert panel.position.text().startswith("Step 12 of 12")
    assert panel.position.sizeHint().width() <= panel.position.width()


def test_the_instruction_is_the_largest_text_and_always_fits(panel):
    for move in (Move(letter, n) for letter in "URFDLBMESurfdlb" for n in (1, 2, 3)):
        shown(panel, guide_for(str(move)))
        for words in (panel.instruction, panel.detail):
            assert words.heightForWidth(words.width()) <= words.height()
    sizes = {each.font().pointSizeF(): each for each in panel.findChildren(QLabel)}
    assert sizes[max(sizes)] is panel.instruction


def test_the_grip_is_pictured_and_follows_a_wrong_slice(panel):
    guide = after(guide_for("U S' U"), "U")
    assert "White is on top" in shown(panel, guide)
    assert "Orange is now on top" in shown(panel, after(guide, "F' B"))
    image = panel.grip.picture.grab().toImage()
    assert letter_of(image.pixelColor(image.width() // 2, image.height() // 5)) == "L"


def test_mixing_a_solved_cube_is_not_a_wrong_turn_and_has_its_whole_way_back(panel):
    assert "Wrong" not in shown(panel, after(guide_for("R U"), "F"))
    assert "Wrong" not in shown(panel, after(guide_for("R U"), "(F D)6"))
    assert len(panel.way_back.boxes()) == 12


def test_a_hint_shows_one_step_and_nothing_of_the_rest(panel):
    panel.show_guide(Guide.start(replace(PLAN, memo="UA")), hint=True)
    assert panel.moves.isVisible()
    assert not any(w.isVisible() for w in (panel.steps, panel.memo, panel.summary, panel.bar))
    assert panel.position.text() == "Hint"


def test_a_steps_own_reason_is_shown(panel):
    plan = solving(replace(step("[R' D R, U]"), reason="The corner is in the way."))
    assert "The corner is in the way." in shown(panel, Guide.start(plan))


def test_the_glossary_is_a_click_away(panel):
    panel.glossary.click()
    assert "Commutator | Part 1, part 2" in shown(panel, None)


def test_preview_is_asked_for(panel, qtbot):
    shown(panel, Guide.start(PLAN))
    with qtbot.waitSignal(panel.preview_requested):
        panel.preview.click()
