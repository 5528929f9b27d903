"""Regenerates the pictures in the README and the manual from the real window.

`--all FOLDER` writes every screen instead, in both themes and at the smallest size.
"""

import argparse
import os
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QTableView, QTabWidget

from gui.lab.widgets import Status
from gui.window import SMALLEST, MainWindow
from smartcube.activities.messages import Finished
from smartcube.cube import Cube
from smartcube.links.virtual import VirtualDriver
from smartcube.simulation.demo import Demo
from smartcube.simulation.faults import Weather
from smartcube.storage.library import Library
from smartcube.storage.recording import Recorder
from smartcube.tracking.tracker import Sync

MANUAL = {
    "solve": "light",
    "replay": "dark",
    "match": "light",
    "history": "light",
    "lab-explore": "light",
    "lab-anneal": "light",
    "lab-shapes": "light",
}
FIRST_DATE = 1_790_000_000


def wait(condition=lambda: True, ms=300):
    while True:
        loop = QEventLoop()
        QTimer.singleShot(ms, loop.quit)
        loop.exec()
        if condition():
            return


def record_solves():
    """Stores half an hour of simulated solves, and returns a recording and a moment in it."""
    demo, solves, doubts = Demo("gan-gen4", 2, Weather.LOSSY), [], []

    def keep(effects, view):
        solves.extend(effect.solve for effect in effects if isinstance(effect, Finished))
        if view.sync is not Sync.SYNCED:
            doubts.append(view.ms)

    with closing(Recorder()) as recorder:
        driver = VirtualDriver(demo, keep, recorder.write)
        driver.run(125_000)
    driver.run(1_800_000)
    with Library.open() as library:
        for number, solve in enumerate(solves):
            library.add(replace(solve, date=FIRST_DATE + 60 * number, recording=str(recorder.path)))
    moments = count(solves[0].recording_ms + solves[0].ms // 3, 500)
    return recorder.path, next(ms for ms in moments if all(abs(ms - at) > 2000 for at in doubts))


def screens(window):
    """Brings up each screen in turn, and yields its name and its widget."""
    solve = window.solve
    yield "welcome", window
    for name, page in (("replay-empty", window.replay), ("history-empty", window.history)):
        window.tabs.setCurrentWidget(page)
        yield name, window
    window.tabs.setCurrentWidget(solve)

    demo = Demo(seed=1)
    demo.pause()
    solve.start_demo(demo)
    wait(lambda: solve.view.guide)
    yield "scramble", window
    while solve.view.stage != "solving" or solve.view.guide.step_index < 2:
        solve.demo_bar.step.click()
        wait(lambda: solve.view.guide, ms=200)
    yield "solve", window
    solve.demo_bar.turn_requested.emit(solve.view.guide.next_move.inverse())
    yield "wrong-turn", window
    for name, text in (
        ("match", "Match my cube"),
        ("paste", "Paste a scramble"),
        ("buffers", "Buffers and letters"),
        ("keys", "Keys"),
    ):
        actions = (a for menu in window.menuBar().actions() for a in menu.menu().actions())
        next(action for action in actions if action.iconText().startswith(text)).trigger()
        dialog = next(each for each in window.findChildren(QDialog) if each.isVisible())
        yield name, dialog
        dialog.close()

    window.open_recording(*record_solves())
    wait(lambda: window.replay.page.is_open, ms=20)
    window.replay.page.transport.set_playing(False)
    yield "replay", window
    window.tabs.setCurrentWidget(window.history)
    wait(ms=1500)
    yield "history-trend", window
    window.history.findChild(QTableView).selectRow(1)
    window.history.findChild(QTabWidget).setCurrentIndex(1)
    yield "history", window

    solve.stop()
    window.tabs.setCurrentWidget(window.lab)
    lab = window.lab.page
    lab.set_cube(Cube.of("R U F2 D' L B2 U' R2 F D2 L' B"))
    for name, button in (
        ("Explore", None),
        ("Count", None),
        ("Anneal", "run"),
        ("Evolve", "run"),
        ("Shapes", "scramble"),
    ):
        tab = lab.open(name)
        if button:
            getattr(tab, button).click()
        wait(lambda: not any(status.is_busy for status in lab.findChildren(Status)))
        yield f"lab-{name.lower()}", window


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    everything = parser.parse_args().all
    folder = everything or Path(__file__).with_name("pictures")
    folder.mkdir(exist_ok=True)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["SMARTCUBE_HOME"] = home
        _app, window = QApplication([]), MainWindow()
        window.resize(*(SMALLEST if everything else (1160, 740)))
        window.show()
        for name, widget in screens(window):
            for theme in ("light", "dark"):
                if everything or MANUAL.get(name) == theme:
                    window.preferences.choose(theme=theme)
                    wait()
                    widget.grab().save(
                        str(folder / f"{name}{f'-{theme}' if everything else ''}.png")
                    )
        window.close()


if __name__ == "__main__":
    main()
