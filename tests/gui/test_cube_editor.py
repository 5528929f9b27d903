from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from gui.entering import StickerEditor
from smartcube.cube import SOLVED, Cube
from smartcube.cube.geometry import COLOURS, FACES, sticker_named

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def editor(qtbot):
    editor = StickerEditor(SOLVED)
    qtbot.addWidget(editor)
    with qtbot.waitActive(editor):
        editor.show()
        editor.activateWindow()
    return editor


def click(qtbot, editor, name):
    at = editor.net.sticker_rect(sticker_named(name)).center().toPoint()
    qtbot.mouseClick(editor.net, LEFT, pos=at)


def paint(qtbot, editor, **faces):
    for name, face in faces.items():
        qtbot.mouseClick(editor.swatches.buttons[face], LEFT)
        click(qtbot, editor, name)


def test_a_whole_cube_can_be_typed_in(editor, qtbot):
    cube = Cube.random(Random(3))
    for face in "ULFRBD":
        stickers = cube.facelets[9 * FACES.index(face) :][:9]
        qtbot.keyClicks(editor.net, "".join(COLOURS[s][0] for s in stickers[:4] + stickers[5:]))
    qtbot.keyClick(editor.net, Qt.Key.Key_Return)
    assert (editor.result(), editor.cube) == (QDialog.DialogCode.Accepted, cube)


def test_an_impossible_cube_is_pointed_at_and_refused(editor, qtbot):
    paint(qtbot, editor, UF="D")
    assert "8 U (white) and 10 D (yellow)" in editor.verdict.text()
    assert editor.net.flagged == set(map(sticker_named, ["UF", "FU", "DF", "FD"]))
    assert editor.preview.picture == editor.facelets
    qtbot.keyClick(editor.net, Qt.Key.Key_Return)
    editor.accept()
    assert editor.isVisible()
    assert editor.cube == SOLVED
    qtbot.keyClick(editor.net, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert editor.accept_button.isEnabled()
    assert not editor.net.flagged


def test_an_unsolvable_cube_gets_a_remedy_that_can_be_applied(editor, qtbot):
    paint(qtbot, editor, UFR="F", RUF="U", FUR="R", DB="B", BD="D")
    assert "a corner is twisted, an edge is flipped" in editor.verdict.text()
    assert "white-green-red corner one step anticlockwise" in editor.advice.text()
    assert "yellow-blue edge" in editor.advice.text()
    assert not editor.accept_button.isEnabled()
    qtbot.mouseClick(editor.done_button, LEFT)
    assert editor.facelets == SOLVED.facelets
    assert editor.accept_button.isEnabled()
    assert not editor.done_button.isVisible()


def test_a_centre_keeps_its_colour_and_lends_it(editor, qtbot):
    click(qtbot, editor, "B")
    assert (editor.facelets, editor.swatches.face) == (SOLVED.facelets, "B")


def test_digits_arrows_and_space_paint(editor, qtbot):
    for key in (Qt.Key.Key_2, Qt.Key.Key_Up, Qt.Key.Key_Right, Qt.Key.Key_Space):
        qtbot.keyClick(editor.net, key)
    assert editor.facelets == "UR" + SOLVED.facelets[2:]
