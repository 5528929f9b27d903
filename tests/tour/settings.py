from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from smartcube.cube.geometry import sticker_named


def pick(user, chooser, text):
    """From its list, by the keyboard."""
    chooser.setFocus()
    steps = chooser.findText(text) - chooser.currentIndex()
    user.press("Space")
    for key in [Qt.Key.Key_Down if steps > 0 else Qt.Key.Key_Up] * abs(steps) + [Qt.Key.Key_Return]:
        QTest.keyClick(chooser.view(), key)
    user.activate()
    assert chooser.currentText() == text


def type_letter(user, sticker, text):
    field = user.page.letters.fields[sticker_named(sticker)]
    QTest.mouseClick(field, Qt.MouseButton.LeftButton)
    QTest.keyClicks(field, text)


def route(user):
    user.go("Settings")
    yield "first"
    user.click("3-style", user.page.controls["style"])
    pick(user, user.page.controls["frame"], "Yellow up, red front")
    user.click("Colour-blind palette")
    yield "changed"
    field = user.page.controls["floating_edges"]
    field.setFocus()
    QTest.keyClicks(field, "ub, ufr")
    user.click("Old Pochmann", user.page.controls["corner_method"])
    user.press("Return")
    user.find(QScrollArea, user.page).ensureWidgetVisible(user.page.controls["pochmann_swap"])
    yield "blindfold"
    user.find(QScrollArea, user.page).setFocus()
    for _ in range(2):
        user.press("PgDown")
    type_letter(user, "UR", "A")
    user.read("UB and UR both have A.")
    yield "letters"
