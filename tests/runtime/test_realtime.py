import asyncio
import sqlite3
import threading
import time
from contextlib import asynccontextmanager

from smartcube.cube import SOLVED, Cube
from smartcube.runtime.realtime import RealTimeDriver, SimulatedSource
from smartcube.session.messages import Match, Slept
from smartcube.simulation.cube import SimulatedCube
from smartcube.simulation.demo import Demo
from smartcube.storage.cubes import KnownCubes
from tests.rig import TRACK_ONLY, replayed


@asynccontextmanager
async def connected(model, inputs):
    """To a cube whose firmware is off by R."""
    demo = Demo(model)
    demo.pause()
    demo.radio.cube = SimulatedCube(demo.cube.protocol, Cube.of("R"))
    ready = asyncio.Event()

    def observe(effects, view):
        if view.cube:
            ready.set()

    driver = RealTimeDriver(SimulatedSource(demo), observe, lambda *timed: inputs.append(timed))
    driver.feed(TRACK_ONLY)
    task = asyncio.create_task(driver.run())
    await asyncio.wait_for(ready.wait(), 10)
    yield driver
    task.cancel()
    await asyncio.wait([task])


async def test_a_correction_outlives_a_restart_for_that_cube_only():
    async with connected("gan-gen2", []) as driver:
        driver.feed(Match(SOLVED.facelets))
        while not driver.session.view.is_corrected:
            await asyncio.sleep(0.01)
    inputs = []
    async with connected("gan-gen2", inputs) as driver:
        assert driver.session.view.cube == SOLVED
        key = driver.session.view.link.device.key
    async with connected("qiyi", []) as driver:
        assert driver.session.view.cube == Cube.of("R")
    KnownCubes().set_correction(key, None)
    assert replayed(inputs)["final"] == SOLVED.facelets


async def test_a_wall_clock_that_leaps_ahead_tells_of_sleep(monkeypatch):
    inputs, wall = [], time.time
    async with connected("gan-gen2", inputs):
        monkeypatch.setattr(time, "time", lambda: wall() + 600)
        while not any(isinstance(message, Slept) for _, message in inputs):
            await asyncio.sleep(0.01)
    assert sum(isinstance(message, Slept) for _, message in inputs) == 1


async def test_corrections_are_read_and_kept_off_the_thread_that_stamps_packets(monkeypatch):
    threads, connect = set(), sqlite3.connect

    def spy(*args, **kwargs):
        threads.add(threading.current_thread())
        return connect(*args, **kwargs)

    monkeypatch.setattr(sqlite3, "connect", spy)
    async with connected("gan-gen2", []) as driver:
        driver.feed(Match(SOLVED.facelets))
        while not threads:
            await asyncio.sleep(0.01)
    assert threading.current_thread() not in threads
