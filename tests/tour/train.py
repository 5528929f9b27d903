import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PySide6.QtTest import QTest

from gui.navigation import Drill
from smartcube.algs.case import CaseKind, cycles_from, last_layer_cases
from smartcube.cube import parse
from smartcube.cube.geometry import sticker_named
from smartcube.storage.library import Library
from smartcube.storage.progress import Logbook
from smartcube.training.schedule import Review
from tests.tour.samples import add_solves, made_up_solves

SHEET = "AB: [R' B' R: [R D R', U']]\nAD: R U R' Q"


def route(user):
    yield from _cases(user)
    yield from _drills(user)


def settle(user):
    user.wait(lambda: user.page.browser.grid.listed and not user.page.browser.is_busy)
    return user.page.browser


def show(user, case_set):
    user.click(case_set)
    return settle(user)


def type_in(user, text):
    QTest.keyClicks(user.window.focusWidget(), text)


def attempt(user):
    """The next one that is under way."""
    user.wait(lambda: (it := getattr(user.view.scene, "attempt", None)) and not it.done)
    return user.view.scene.attempt


def _add_drills():
    rng = Random(1)
    cases = [*cycles_from(sticker_named("UFR"))[:30], *last_layer_cases(CaseKind.PLL)[:8]]
    with Library.open() as library:
        for at, case in enumerate(cases):
            ms = rng.randint(1200, 1700)
            for days in (6, 5, 3, 2, 1) if at % 7 == 6 else (4, 2) if at % 5 else (1,):
                is_slow = at % 7 == 6 and days < 4
                review = Review(case.key, time.time() - 86_400 * days, 600, ms + 1500 * is_slow)
                Logbook(library.database).add_review(review)


def _cases(user):
    user.go("Train")
    settle(user)
    yield "first"
    user.go("Solve")
    add_solves(made_up_solves(120))
    _add_drills()
    user.go("Train")
    settle(user)
    type_in(user, "g")
    for _ in range(2):
        user.press("Return")
    yield "found"
    user.press("Backspace")
    yield "pll"
    browser = show(user, "OLL")
    user.click("Slowest")
    yield "oll"
    show(user, "Twists, flips, parity")
    user.click("Why?")
    yield "others"
    show(user, "Corners")
    user.click("Show me")
    user.click("Pause")
    for _ in range(3):
        user.press("Right")
    yield "watch"
    user.click("Change")
    type_in(user, "[R' B' R: [U', R D R']]")
    user.wait(browser.case.own.alternatives.count)
    yield "change"
    user.click("Change")
    with TemporaryDirectory() as folder:
        Path(folder, "mine.tsv").write_text(SHEET)
        user.drop(str(Path(folder, "mine.tsv")))
        settle(user)
    yield "imported"
    user.click("Dismiss")
    yield "corners"
    show(user, "Edges")
    user.choose("Algorithms in place of letter pairs")
    yield "spelt-out"


def _drills(user):
    show(user, "PLL")
    user.click("All")
    user.click("Drill 21 cases")
    attempt(user)
    yield "drill"
    user.click("Stop")
    user.app.go(Drill("UFR UBL UBR", "UF UB UR", is_new=True))
    for at in range(2):
        algorithm = attempt(user).drill.algorithm
        if at == 0:
            yield "algorithm"
        user.type_moves(algorithm)
        user.wait(lambda at=at: len(user.view.scene.finished) > at)
    algorithm = attempt(user).drill.algorithm
    user.type_moves(str(parse(algorithm).inverse()))
    user.read("the inverse")
    yield "wrong"
    user.type_moves(algorithm)
    user.wait(lambda: len(user.view.scene.finished) == 3)
    user.click("Stop")
    user.read("0 of 1 right")
    yield "done"
