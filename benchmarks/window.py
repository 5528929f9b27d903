"""The real window: start-up, latency, idle CPU, memory and seeking. Memory needs Linux."""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median, quantiles
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from gui.navigation import Page
from gui.panels.screen import SessionDisplay
from gui.widgets.layouts import holding
from gui.widgets.stage import Stage, beside
from gui.window import MainWindow
from smartcube.activities.offer import ScrambleRequest
from smartcube.cube import Cube
from smartcube.cube.alg import QUARTER_TURNS
from smartcube.runtime.background import planner
from smartcube.runtime.virtual import VirtualDriver
from smartcube.session.messages import Requested
from smartcube.session.timeline import Timeline
from smartcube.simulation.demo import Demo
from smartcube.solver.plan import Kind
from smartcube.storage.recording import Recorder, read_inputs

_START = """
import gc, os
from gui.main import main
gc.disable()  # As it is when the app itself imports the view.
from gui.widgets.stage import Stage

paint = Stage.paintEvent
Stage.paintEvent = lambda self, event: (paint(self, event), os._exit(0))
main()
"""


AFTER_PAINT = []


def paint_and_tell(view, event, paint=Stage.paintEvent):
    paint(view, event)
    for tell in AFTER_PAINT:
        tell()


def wait(ms):
    loop = QEventLoop()
    QTimer.singleShot(ms, loop.quit)
    loop.exec()


def megabytes(pid="self", measure="Rss"):
    lines = Path(f"/proc/{pid}/smaps").read_text().splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith(f"{measure}:")) / 1024


def demo_memory():
    """Of `smartcube demo` and its child processes, part-way through a solve."""
    command = [Path(sys.executable).with_name("smartcube"), "demo", "--seed", "1"]
    with subprocess.Popen(command) as app:
        time.sleep(25)
        children = subprocess.check_output(["pgrep", "-P", str(app.pid)], text=True).split()
        resident = " + ".join(f"{megabytes(pid):.0f}" for pid in (app.pid, *children))
        together = sum(megabytes(pid, "Pss") for pid in (app.pid, *children))
        app.terminate()
    return f"{resident} MB resident; {together:.0f} MB with shared pages counted once"


def spread(values):
    return f"median {median(values):.1f}, p99 {quantiles(values, n=100)[-1]:.1f} ms"


def start_up():
    times = []
    for _ in range(7):
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", _START], check=True)
        times.append(time.perf_counter() - began)
    return f"{median(times):.2f} s"


def idle_cpu():
    wait(1000)
    began = time.process_time()
    wait(10_000)
    return f"{10 * (time.process_time() - began):.2f}%"


class Prerecorded:
    """A cube at rest, whose packets were all made beforehand, so that no simulator is counted."""

    def __init__(self, model):
        demo, self.inputs = Demo(model, 0, start=Cube.random(Random(0))), []
        demo.pause()
        advance = demo.advance

        def keep(ms):
            messages = advance(ms)
            self.inputs += [(ms, message) for message in messages]
            return messages

        demo.advance = keep
        VirtualDriver(demo).run(16_000)

    async def run(self, feed):
        loop = asyncio.get_running_loop()
        for ms, message in self.inputs:
            loop.call_later(ms / 1000, feed, message)
        await asyncio.Event().wait()

    def perform(self, effect):
        """The answers to the session's questions are among the packets."""


def cpu_at_rest(window, model):
    """With the guide on screen."""
    live, source = window.app.live, Prerecorded(model)
    window.settings.choose(checked_cubes=(source.inputs[0][1].device.key,))
    with patch("smartcube.bluetooth.BluetoothSource", lambda **_: source):
        live.connect_cube(Page.SOLVE)
    wait(3000)
    live.recentre()
    cpu = idle_cpu()
    assert live.view.guide and live.view.sync == "synced" and window.cover is None
    live.stop()
    return f"{cpu}, at {len(source.inputs) / 16:.0f} packets a second"


def first_commutator(window):
    live, began = window.app.live, time.perf_counter()
    window.app.start_demo(Demo("moyu32", 0))
    while not (live.view.guide and live.view.guide.step.kind is not Kind.TURNS):
        wait(20)
    return f"{time.perf_counter() - began:.1f} s"


def latency(window, is_planning):
    """From the stamp on a turn's packet to the end of the first paint of the cube after it."""
    live, rng = window.app.live, Random(0)
    arrivals, delays, seen = [], [], [live.view.cube]

    def note_arrival():
        if live.view.cube != seen[-1]:
            seen.append(live.view.cube)
            arrivals.append(live.view.ms)

    def note_paint():
        while arrivals:
            delays.append(live.now() - arrivals.pop())

    AFTER_PAINT.append(note_paint)
    live.changed.connect(note_arrival)
    want = Requested(1, ScrambleRequest())
    jobs = [planner().submit(want.answered, seed) for seed in range(2000 * is_planning)]
    for move in rng.choices(list(QUARTER_TURNS.values()), k=300):
        live.turn(move)
        wait(rng.randint(50, 150))
    for job in jobs:
        job.cancel()
    live.changed.disconnect(note_arrival)
    AFTER_PAINT.clear()
    return spread(delays)


def simulated_hour(window, recorder):
    """Every view of an hour of solving, with a gyro, is shown. One in ten is painted."""
    display, rng = SessionDisplay(window.app), Random(0)
    screen = holding(beside(display.stage, display.panels))
    screen.resize(window.size())
    screen.show()

    def observe(effects, view):
        display.show_view(effects, view)
        if rng.random() < 0.1:
            wait(0)

    driver = VirtualDriver(Demo("moyu32", 0), observe, recorder.write)
    for _ in range(6):
        driver.run(600_000)
        yield f"{megabytes():.0f}"


def seeking(path):
    began = time.perf_counter()
    timeline = Timeline(read_inputs(path))
    opening, rng, times = time.perf_counter() - began, Random(0), []
    for _ in range(200):
        began = time.perf_counter()
        timeline.seek(rng.uniform(0, timeline.duration))
        times.append(1000 * (time.perf_counter() - began))
    return f"{path.stat().st_size / 1e6:.2f} MB opens in {opening:.1f} s; seeks: {spread(times)}"


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["SMARTCUBE_HOME"] = home
        print("Start to first frame:", start_up())
        print("Memory:", demo_memory())
        Stage.paintEvent = paint_and_tell
        app, window = QApplication([]), MainWindow()
        window.show()
        print(f"Platform: {app.platformName()}, window {window.width()}×{window.height()}")
        print("Idle CPU, no cube:", idle_cpu())
        for model in ("giiker", "gan-gen2", "moyu32"):
            print(f"Idle CPU, {model} at rest:", cpu_at_rest(window, model))
        print("From the click to the demo's first commutator:", first_commutator(window))
        window.app.live.play(False)
        print("Packet to painted frame:", latency(window, is_planning=False))
        print("The same while planning:", latency(window, is_planning=True))
        window.app.live.stop()
        with closing(Recorder()) as recorder:
            sizes = ", ".join(simulated_hour(window, recorder))
        print(f"MB after each ten simulated minutes, planning in the same process: {sizes}")
        print("An hour's recording:", seeking(recorder.path))
        window.close()


if __name__ == "__main__":
    main()
