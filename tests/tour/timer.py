from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.navigation import Page
from smartcube.cube import parse
from smartcube.cube.alg import spell
from smartcube.solver.plan import BlindMethod
from smartcube.solver.planner import plan
from tests.gui.driving import pause
from tests.tour.samples import add_solves, made_up_solves

SCRAMBLE = "R U F' D L B' U R' D F L' U' B R D' F' L U' B' R'"


def route(user):
    user.go("Timer")
    paste_by_hand(user, SCRAMBLE)
    yield "start"
    yield from _by_hand(user)
    yield from _with_cube(user)
    yield from _blindfold(user)


def paste_by_hand(user, scramble):
    QApplication.clipboard().setText(scramble)
    user.press("Ctrl+V")
    user.click("OK", user.dialog())
    user.activate()
    user.wait(lambda: user.page.by_hand.scramble == scramble)


def space(user, is_down):
    send = QTest.keyPress if is_down else QTest.keyRelease
    send(QApplication.focusWidget() or user.window, Qt.Key.Key_Space)


def scramble(user, moves=SCRAMBLE):
    user.paste(moves)
    user.click("Make the moves for me")
    user.wait(lambda: user.phase == "ready")


def fail_blindfold(user, after_each=lambda: None, inverted=1, steps=None):
    """From the memo on, with one algorithm inverted. Returns the plan that was due."""
    right = plan(user.view.cube, user.app.settings.current.options_for(Page.TIMER))
    pause(1000)
    for at, step in enumerate(right.steps[:steps]):
        user.type_moves(str(step.alg.inverse() if at == inverted else step.alg))
        after_each()
    with user.saving():
        user.press("Space")
    return right


def _by_hand(user):
    user.press("Space")
    yield "inspection"
    space(user, True)
    user.read("Let go.")
    yield "held"
    space(user, False)
    yield "running"
    with user.saving():
        user.press("Esc")
    paste_by_hand(user, SCRAMBLE)
    yield "given-up"
    pill = user.page.sessions
    pill.menu.popup(pill.mapToGlobal(pill.rect().bottomLeft()))
    yield "sessions"
    pill.menu.close()
    user.choose("New session…")
    user.dialog().edits[0].setText("Evening")
    yield "new-session"
    user.click("OK", user.dialog())
    user.activate()
    user.click("Dismiss")


def _with_cube(user):
    add_solves(made_up_solves(14, demo=True))
    user.start_paused_demo()
    user.paste(SCRAMBLE)
    user.type_moves("R U F'")
    user.read("TPS")
    yield "scramble"
    user.type_moves("B")
    yield "wrong-turn"
    user.click("Make the moves for me")
    user.wait(lambda: user.phase == "ready")
    yield "ready"
    user.look()
    user.type_moves(spell(parse(SCRAMBLE).inverse().expand()[:-1]))
    user.read("One turn short")
    yield "one-short"
    with user.saving():
        user.press("Esc")
    user.wait(lambda: user.view.guide and user.view.guide.upcoming)
    yield "dnf"
    user.page.menu.popup(user.page.mapToGlobal(user.page.rect().topLeft()))
    yield "more"
    user.page.menu.close()


def _blindfold(user):
    user.click("Blindfold")
    user.wait(lambda: hasattr(user.view.scene, "debrief"))
    scramble(user)
    yield "blindfold-ready"
    user.press("Space")
    user.read("Memo.")
    yield "memo"
    fail_blindfold(user, inverted=7)
    user.read("The edges were right.")
    user.wait(lambda: user.sees("from here"))
    yield "blindfold"
    user.press("8")
    user.app.settings.choose(edge_method=BlindMethod.M2, corner_method=BlindMethod.OLD_POCHMANN)
    scramble(user)
    user.press("Space")
    fail_blindfold(user, inverted=None, steps=8)
    user.read("Right so far.")
    yield "blindfold-stopped"
