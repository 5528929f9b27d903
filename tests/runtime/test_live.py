import threading
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from smartcube.activities.base import Guidance, SessionSettings
from smartcube.cube import Cube, parse
from smartcube.cube.frame import HOME
from smartcube.runtime.library import LibraryService
from smartcube.runtime.live import LiveSession
from smartcube.runtime.realtime import SimulatedSource
from smartcube.session.view import View
from smartcube.simulation.demo import Demo
from smartcube.storage.recording import Recorder
from tests.rig import TRACK_ONLY


class Screen:
    view = View()

    def on_view(self, effects, view):
        self.view = view

    def on_error(self, error, is_fatal):
        raise error


def wait(condition):
    end = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.01)


@contextmanager
def running(source, settings):
    screen, library = Screen(), LibraryService(lambda call: call(), print, print)
    live = LiveSession(source, settings, screen, Recorder(), library)
    try:
        yield live, screen
    finally:
        live.close()
        library.close()


@pytest.mark.parametrize("settings", [TRACK_ONLY, SessionSettings(guidance=Guidance.OFF)])
@pytest.mark.parametrize("seconds", [0, 0.22])
def test_typed_moves_are_made_and_shown_in_the_grip_that_they_lead_to(settings, seconds):
    demo, moves = Demo(seed=1, scramble="F D L" * settings.scrambles), parse("R E E R'").expand()
    demo.player.deadline = 60_000
    with running(SimulatedSource(demo), settings) as (live, screen):
        wait(lambda: screen.view.cube and bool(screen.view.guide) == settings.scrambles)
        for move in moves:
            live.turn(move)
            time.sleep(seconds)
        expected = Cube.of("R E2 R'"), HOME.follow(moves)[1]
        wait(lambda: (screen.view.cube, screen.view.frame) == expected)
    assert not demo.is_playing


def test_control_runs_where_the_simulated_cube_lives():
    demo, calls = Demo(), []
    with running(SimulatedSource(demo), TRACK_ONLY) as (live, _):
        live.control(lambda given, now: calls.append((given, threading.current_thread())))
        live.call(lambda: calls.append((demo, threading.current_thread())))
        wait(lambda: len(calls) == 2)
    assert calls[0] == calls[1]


def test_a_real_cube_is_neither_controlled_nor_turned(monkeypatch):
    async def run(feed):
        pass

    calls, awake = [], SimpleNamespace(close=lambda: None)
    monkeypatch.setattr("smartcube.runtime.live.KeepAwake", lambda: awake)
    with running(SimpleNamespace(run=run), TRACK_ONLY) as (live, _):
        live.control(lambda demo, now: calls.append("controlled"))
        live.turn(parse("R").expand()[0])
        live.call(lambda: calls.append("done"))
        wait(lambda: calls)
    assert calls == ["done"]
