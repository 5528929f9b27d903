"""The real window: start-up, latency, idle CPU, memory and seeking. Memory needs Linux."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median, quantiles

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from gui.widgets.stage import Stage
from gui.window import MainWindow
from smartcube.activities.offer import ScrambleRequest
from smartcube.cube.alg import QUARTER_TURNS
from smartcube.runtime.background import planner
from smartcube.runtime.virtual import VirtualDriver
from smartcube.session.messages import Requested
from smartcube.session.timeline import Timeline
from smartcube.simulation.demo import Demo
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


def latency(window, is_planning):
    """From the stamp on a turn's packet to the end of the first paint of the cube after it."""
    page, rng = window.solve, Random(0)
    arrivals, delays, seen = [], [], [page.view.cube]

    def note_arrival():
        if page.view.cube != seen[-1]:
            seen.append(page.view.cube)
            arrivals.append(page.view.ms)

    def note_paint():
        while arrivals:
            delays.append(page.now() - arrivals.pop())

    AFTER_PAINT.append(note_paint)
    page.view_changed.connect(note_arrival)
    want = Requested(1, ScrambleRequest())
    jobs = [planner().submit(want.answered, seed) for seed in range(2000 * is_planning)]
    for move in rng.choices(list(QUARTER_TURNS.values()), k=300):
        page.demo_bar.turn_requested.emit(move)
        wait(rng.randint(50, 150))
    for job in jobs:
        job.cancel()
    page.view_changed.disconnect(note_arrival)
    AFTER_PAINT.clear()
    return spread(delays)


def simulated_hour(window, recorder):
    """Every view of an hour of solving, with a gyro, is shown. One in ten is painted."""
    screen, rng = window.solve.screen_view, Random(0)

    def observe(effects, view):
        screen.show_view(effects, view)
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
        for model in ("giiker", "moyu32"):
            demo = Demo(model, 0)
            demo.pause()
            window.solve.start_demo(demo)
            wait(3000)
            print(f"Idle CPU, simulated {model} at rest, simulator included:", idle_cpu())
        print("Packet to painted frame:", latency(window, is_planning=False))
        print("The same while planning:", latency(window, is_planning=True))
        window.solve.stop()
        window.solve.setCurrentWidget(window.solve.playing)
        with closing(Recorder()) as recorder:
            sizes = ", ".join(simulated_hour(window, recorder))
        print(f"MB after each ten simulated minutes, planning in the same process: {sizes}")
        print("An hour's recording:", seeking(recorder.path))
        window.close()


if __name__ == "__main__":
    main()
