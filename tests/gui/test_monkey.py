"""The monkey on every page, with each kind of cube.

For a longer run: `MONKEY_SEEDS=10-200 MONKEY_STEPS=60 pytest tests/gui/test_monkey.py`. A seed
also chooses the cube and the library, and every third ten do not wait for the app between steps.
"""

import logging
import os
import threading

import pytest
from PySide6.QtCore import QTimer

from gui.live import Source
from gui.navigation import Page, SolveOrdinary
from smartcube.cube import Cube
from tests.gui.monkey import Monkey
from tests.tour.connect import MAC
from tests.tour.samples import add_solves, lossy_recording, made_up_attempts, made_up_solves

FIRST, LAST = map(int, os.environ.get("MONKEY_SEEDS", "0-9").split("-"))
STEPS = int(os.environ.get("MONKEY_STEPS", "8"))
"""On each page."""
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
        user.app.begin(Page.LEARN, start=MIXED)
        user.wait(lambda: user.view.cube)


CUBES = no_cube, demo, smart, ordinary, on_screen


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_nothing_that_a_monkey_does_on_any_page_is_an_error(user, tmp_path, seed):
    take_cube, is_filled, is_patient = CUBES[seed % 5], seed % 2, seed // 10 % 3 != 2
    user.app.settings.choose(sounds=False)
    if is_filled:
        add_solves([*made_up_solves(13, days=9, demo=take_cube is demo), *made_up_attempts(6)])
        lossy_recording()
    monkey, worked = Monkey(user, seed, tmp_path / "files"), set()
    with monkey.caged():
        for page in monkey.rng.sample(list(Page), len(Page)):
            monkey.close_dialogs()
            monkey.say(f"take {take_cube.__name__}, and go to {page}")
            take_cube(user)
            user.go(page.capitalize())
            monkey.settle()
            for _ in range(STEPS):
                worked |= {name for name, it in user.window.pages.items() if it.isVisible()}
                monkey.step(is_patient)
        assert worked == set(Page)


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
