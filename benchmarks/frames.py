"""How fast the cube is painted, and how far its picture lags behind quick turning.

A frame is a whole repaint of a cube in mid-turn, with three mirrors, rings and an arrow. Lag
is the time from handing over a turn to the end of the first paint in which that turn has landed.
"""

import os
import statistics
import time
from random import Random

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QImage, QPaintEvent
from PySide6.QtWidgets import QApplication

from gui.theme import apply_theme
from gui.widgets.stage import Stage
from smartcube.cube import SOLVED, Cube, Move, parse
from smartcube.cube.frame import HOME
from smartcube.cube.marks import Marks

SIZE = 800


class WatchedView(Stage):
    def __init__(self) -> None:
        super().__init__()
        self.resize(SIZE, SIZE)
        self.waiting: list[tuple[Cube, float]] = []
        self.lags: list[float] = []
        self.paints = 0

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self.paints += 1
        cubes = [cube for cube, _ in self.waiting]
        if self.pose.held.cube in cubes:
            landed = cubes.index(self.pose.held.cube) + (not any(self.pose.angles))
            self.lags += [1000 * (time.perf_counter() - at) for _, at in self.waiting[:landed]]
            del self.waiting[:landed]


def wait(ms: int) -> None:
    loop = QEventLoop()
    timer = QTimer(timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(ms)
    loop.exec()


def painting(pixel_ratio: int) -> str:
    view = WatchedView()
    view.play(Cube.random(Random(1)), parse("(R U M' F2 D' S)50").expand(), ms_per_move=200)
    view.mark(Marks(ringed=frozenset(range(0, 54, 6)), turn=Move("R", 2)))
    image = QImage(SIZE * pixel_ratio, SIZE * pixel_ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(pixel_ratio)
    times = []
    for _ in range(200):
        QApplication.processEvents()
        began = time.thread_time()
        view.render(image)
        times.append(1000 * (time.thread_time() - began))
    view.set_state(None)
    return f"{spread(times)} of CPU a frame, or {1000 / statistics.mean(times):.0f} frames a second"


def turning(seconds: int = 5) -> str:
    view, rng = WatchedView(), Random(1)
    view.set_state(cube := SOLVED)
    view.show()
    wait(100)
    view.paints, began = 0, time.perf_counter()
    for count in range(20 * seconds):
        # Each turn is on a new axis, so none can overlap the last: the worst case.
        turn = Move(rng.choice(("RL", "UD", "FB")[count % 3]), rng.choice((1, 3)))
        cube = cube.after([turn])
        view.waiting.append((cube, time.perf_counter()))
        view.show_turns([turn], cube, HOME)
        wait(max(0, round(50 * (count + 1) - 1000 * (time.perf_counter() - began))))
    rate = view.paints / (time.perf_counter() - began)
    wait(500)
    view.paints = 0
    wait(1000)
    return f"lag {spread(view.lags)}; {rate:.0f} frames a second; then {view.paints} when idle"


def spread(times: list[float]) -> str:
    p99 = statistics.quantiles(times, n=100, method="inclusive")[-1]
    return f"median {statistics.median(times):.1f}, p99 {p99:.1f}, worst {max(times):.1f} ms"


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    apply_theme("light")
    print(f"{SIZE}×{SIZE}: {painting(1)}")
    print(f"{SIZE}×{SIZE} at 2×: {painting(2)}")
    apply_theme("light", colour_blind=True)
    print(f"{SIZE}×{SIZE} with a letter on each sticker: {painting(1)}")
    apply_theme("light")
    print(f"20 turns a second: {turning()}")
    app.quit()


if __name__ == "__main__":
    main()
