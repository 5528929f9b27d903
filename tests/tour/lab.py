from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui.pages.lab.widgets import Status, Tab
from smartcube.cube.geometry import sticker_named

SCRAMBLE = "R U F2 D' L B2 U' R2 F D2 L' B"


def settle(user):
    user.wait(lambda: not any(each.is_busy for each in user.page.findChildren(Status)))


def open_tab(user, name):
    user.click(name, user.page.tabs)
    settle(user)
    return user.find(Tab)


def type_in(user, field, text, enter=False):
    assert field.isVisible()
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    if enter:
        QTest.keyClick(field, Qt.Key.Key_Return)
    settle(user)


def pick(user, picker, names):
    for name in names.split():
        at = picker.sticker_rect(sticker_named(name)).center().toPoint()
        QTest.mouseClick(picker, Qt.MouseButton.LeftButton, pos=at)
    settle(user)


def route(user):
    user.go("Lab")
    yield from _explore(user)
    open_tab(user, "Free play")
    yield "free-play-start"
    user.click("Start free play")
    user.read("all at home")
    user.type_moves("R U R' U'")
    yield "free-play"
    user.click("Stop")
    open_tab(user, "Count")
    yield "count"
    yield from _searches(user)
    yield from _shapes(user)


def _explore(user):
    tab = user.find(Tab)
    yield "explore"
    user.press("Space")
    user.press("Space")
    for _ in range(4):
        user.press("Right")
    user.click("Facts")
    yield "facts"
    user.click("Build")
    pick(user, tab.picker, "UF UB DF")
    user.click("Pause")
    yield "build"
    type_in(user, tab.alg, "R Q")
    yield "mistyped"
    user.choose("A plain permutation")
    settle(user)
    yield "permutation"


def _searches(user):
    tab = open_tab(user, "Anneal")
    yield "anneal-start"
    type_in(user, tab.scramble, SCRAMBLE, enter=True)
    yield "anneal"
    tab = open_tab(user, "Evolve")
    type_in(user, tab.scramble, SCRAMBLE, enter=True)
    yield "evolve"
    user.click("Follow in the guide")
    user.wait(lambda: user.view.guide)
    yield "follow"
    user.click("Stop")


def _shapes(user):
    tab = open_tab(user, "Shapes")
    type_in(user, tab.pieces, "7 2 11 4 9 1 12 3 5 10 6 8", enter=True)
    yield "shapes"
    user.click("Another shape")
    type_in(user, tab.sizes, "4 3 5")
    yield "own-shape"
