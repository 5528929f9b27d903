import pytest
from gui.solve import preview
from gui.solve.guide_display import GuideDisplay

from gui.panels.guide import GuidePanel
from gui.widgets.stage import Stage
from smartcube.cube import Cube, Move
from smartcube.solver.guide import Guide
from smartcube.solver.plan import Kind
from tests.solver.test_explain import solving, step
from tests.solver.test_guide import guide_for

GUIDE = Guide.start(solving(step("[M', U2]", Kind.EDGES), step("[R' D R, U]")))


class Screen:
    def __init__(self, qtbot):
        self.cube, self.panel = Stage(), GuidePanel()
        for widget in (self.cube, self.panel):
            qtbot.addWidget(widget)
            widget.show()
        self.display = GuideDisplay(self.cube, self.panel)
        self.preview = self.display.preview
        self.display.show_with_cube(GUIDE)
        self.rest = lambda: qtbot.waitUntil(lambda: not self.cube.is_animating)

    def shows(self, guide):
        return self.cube.picture == guide.cube.picture(guide.frame)

    @property
    def chips(self):
        return [chip.split()[0] for chip in self.panel.moves.accessibleDescription().split(", ")]


@pytest.fixture
def screen(qtbot, monkeypatch):
    monkeypatch.setattr(preview, "READING_MS", 5)
    monkeypatch.setattr(preview, "TURNING_MS", 5)
    return Screen(qtbot)


def test_nothing_is_pointed_to_while_the_state_is_in_doubt(screen):
    pointed = screen.cube.grab().toImage()
    screen.display.show(GUIDE, sure=False)
    doubted = screen.cube.grab().toImage()
    assert not screen.panel.isEnabled()
    screen.display.show(None)
    assert pointed != doubted == screen.cube.grab().toImage()


def test_a_preview_plays_the_step_with_the_chips_following_and_comes_back(screen, qtbot):
    seen, before = [], screen.cube.grab().toImage()
    screen.preview.moved.connect(lambda: seen.append(" ".join(screen.chips)))
    screen.panel.preview.click()
    qtbot.waitUntil(lambda: screen.preview.shown is None)
    assert seen == ["M' U2 M U2", "M' U2 M U2", "U2 M U2", "M U2", "U2", "M' U2 M U2"]
    assert screen.cube.grab().toImage() == before


def test_a_preview_is_paused_and_stepped(screen, qtbot):
    screen.panel.preview.click()
    screen.preview.pause.click()
    qtbot.wait(60)
    assert screen.panel.instruction.text() == "Watch the ringed pieces"
    for _ in range(2):
        screen.preview.later.click()
        screen.rest()
    assert screen.shows(GUIDE.advanced())
    assert screen.chips == ["U2", "M", "U2"]
    screen.preview.earlier.click()
    assert screen.shows(GUIDE)
    assert screen.panel.instruction.text() == "Middle column up"
    screen.preview.leave.click()
    assert screen.panel.preview.isVisible()


def test_a_real_turn_ends_a_preview_but_the_same_guide_does_not(screen):
    screen.panel.preview.click()
    screen.display.show(GUIDE)
    assert screen.preview.shown
    turned = GUIDE.turned(Move("F"))
    screen.display.show(turned)
    screen.rest()
    assert screen.preview.shown is None
    assert screen.shows(turned)


def test_an_ordinary_cube_is_stepped_forwards_and_back(screen):
    guides = [guide_for("R y M2 | U")]
    screen.display.show_with_cube(guides[0])
    while not guides[-1].done:
        guides.append(guides[-1].advanced())
        screen.display.show_with_cube(guides[-1])
        assert screen.cube.is_animating
        screen.rest()
        assert screen.shows(guides[-1])
    assert guides[-1].cube == Cube.of("R y M2 U")
    screen.display.show_with_cube(guides[1])
    assert screen.shows(guides[1])
    assert screen.panel.grip.words.text().startswith("First hold")
