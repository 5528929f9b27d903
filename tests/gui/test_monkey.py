"""The monkey on every page, with each kind of cube.

For a longer run: `MONKEY_SEEDS=2-50 MONKEY_STEPS=30 pytest tests/gui/test_monkey.py`. An odd seed
begins with a filled library, and every third, from 2, does not wait for the app between steps.
"""

import logging
import os
import threading
from itertools import product

import pytest
from PySide6.QtCore import QTimer

from gui.live import Source
from gui.navigation import Page, SolveOrdinary
from smartcube.cube import Cube
from tests.gui.monkey import Monkey
from tests.tour.connect import MAC
from tests.tour.samples import add_solves, made_up_attempts, made_up_solves

FIRST, LAST = map(int, os.environ.get("MONKEY_SEEDS", "0-1").split("-"))
STEPS = int(os.environ.get("MONKEY_STEPS", "4"))
"""On each page, with each kind of cube."""
MIXED = Cube.of("R U F' D2 L B")


def no_cube(user):
    user.live.stop()


def demo(user):
    if not user.live.is_demo:
        user.app.start_demo()
        user.live.play(False)
        user.wait(lambda: user.view.cube)


def smart(user):
    if not (user.live.source is Source.SMART and user.view.cube):
        user.live.stop()
        user.live.connect_cube(Page.SOLVE)
        user.live.tell_bluetooth(lambda source: source.use_mac(MAC))
        user.wait(lambda: user.view.cube)


def ordinary(user):
    if user.live.source is not Source.NONE or not user.app.settings.current.ordinary:
        user.app.go(SolveOrdinary(MIXED))


def on_screen(user):
    if user.live.source is not Source.SCREEN:
        user.live.stop()
        user.app.settings.choose(ordinary=None)  # The coach would take that one instead.
        user.app.begin(Page.LEARN, start=MIXED)
        user.wait(lambda: user.view.cube)


CUBES = no_cube, demo, smart, ordinary, on_screen


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_nothing_that_a_monkey_does_on_any_page_is_an_error(user, tmp_path, seed):
    if seed % 2:
        add_solves([*made_up_solves(13, days=9), *made_up_solves(6, demo=True)])
        add_solves(made_up_attempts(6))
    monkey = Monkey(user, seed, tmp_path / "files")
    visits = list(product(monkey.rng.sample(CUBES, len(CUBES)), Page))
    with monkey.caged():
        for take_cube, page in visits:
            monkey.close_dialogs()
            monkey.say(f"take {take_cube.__name__}, and go to {page}")
            take_cube(user)
            user.go(page.capitalize())
            assert user.window.pages[page].isVisible()
            monkey.settle()
            for _ in range(STEPS):
                monkey.step(is_patient=seed % 3 != 2)


def in_a_slot():
    QTimer.singleShot(0, lambda: 1 / 0)


def on_a_thread():
    thread = threading.Thread(target=lambda: 1 / 0)
    thread.start()
    thread.join()


def in_the_log():
    logging.getLogger("smartcube").error("ZeroDivisionError")


@pytest.mark.parametrize("fail", [in_a_slot, on_a_thread, in_the_log])
def test_an_error_fails_the_monkey_with_its_seed_and_steps(user, tmp_path, fail):
    monkey = Monkey(user, 7, tmp_path / "files")
    with pytest.raises(AssertionError, match="ZeroDivisionError") as failure, monkey.caged():
        monkey.say("the last step")
        fail()
    assert failure.value.__notes__ == ["Seed 7, after these steps:\n   0 solve: the last step"]
