"""Regenerates the pictures in the README and the manual from the real window.

`--all FOLDER` writes every screen instead, in both themes, at the size given by `--size`.
"""

import argparse
import os
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

from PIL import Image
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QTableView

from gui.commands import Command
from gui.lab.widgets import Status
from gui.settings import Audience, suited_to
from gui.window import MainWindow
from smartcube.activities.attempt import Solving
from smartcube.activities.base import Finished
from smartcube.activities.lesson import Study
from smartcube.activities.round import NewScramble
from smartcube.algs.last_layer import ALGORITHMS
from smartcube.cube import Cube, parse
from smartcube.cube.frame import HOME
from smartcube.runtime.virtual import VirtualDriver
from smartcube.simulation.demo import Demo
from smartcube.simulation.faults import Weather
from smartcube.solves.solve import Solve, TimedTurn
from smartcube.storage.library import Library
from smartcube.storage.recording import Recorder
from smartcube.tracking.tracker import Sync

MANUAL = {
    "solve": "light",
    "timer": "dark",
    "replay": "dark",
    "match": "light",
    "history": "light",
    "lab-explore": "light",
    "lab-anneal": "light",
    "lab-shapes": "light",
}
FIRST_DATE = 1_790_000_000
FRAME_MS, READING_MS = 50, 1500
FIRST_TWO_LAYERS = (
    "F2 R' D L B'",
    "U R U' R' U2 R U R'",
    "U' L' U L U2 L' U' L",
    "U R' U2 R U' R' U R",
    "U2 L U L' U' L U L'",
)


def wait(condition=lambda: True, ms=300):
    while True:
        loop = QEventLoop()
        QTimer.singleShot(ms, loop.quit)
        loop.exec()
        if condition():
            return


def made_up_solves(number, demo):
    """CFOP solves with a random last layer, at a made-up pace."""
    rng = Random(1)
    for at in range(number):
        last_layer = [rng.choice(list(ALGORITHMS[step].values())) for step in ("oll", "pll")]
        ms, turns = 0, []
        for step in (*FIRST_TWO_LAYERS, *last_layer):
            ms += rng.randint(400, 1700) if turns else 0
            for turn in HOME.follow(parse(step).moves)[0]:
                for quarter in turn.quarters():
                    turns.append(TimedTurn(str(quarter), ms))
                    ms += rng.randint(80, 200 - at)
        state = Cube.of(" ".join(turn.move for turn in turns)).inverse().facelets
        date = FIRST_DATE + 90 * at
        yield Solve(turns[-1].ms, date=date, turns=tuple(turns), state=state, demo=demo)


def recording():
    """Of a guided solve over a lossy link, and a calm moment in it."""
    solves, doubts = [], []

    def keep(effects, view):
        solves.extend(effect.solve for effect in effects if isinstance(effect, Finished))
        if view.sync is not Sync.SYNCED:
            doubts.append(view.ms)

    with closing(Recorder()) as recorder:
        VirtualDriver(Demo("gan-gen4", 2, Weather.LOSSY), keep, recorder.write).run(125_000)
    moments = count(solves[0].recording_ms + solves[0].ms // 3, 500)
    return recorder.path, next(ms for ms in moments if all(abs(ms - at) > 2000 for at in doubts))


def begin_as(window, person):
    window.settings.adopt(suited_to(person, window.settings.current))
    window.tabs.go_to(window.solve)
    demo = Demo(seed=1)
    demo.pause()
    window.solve.start_demo(demo)
    wait(lambda: window.solve.view.guide)


def make_next_move(solve):
    solve.demo_bar.turn_requested.emit(solve.view.guide.next_move)


def reach_step(solve, index):
    while not isinstance(solve.view.scene.phase, Solving) or solve.view.guide.step_index < index:
        make_next_move(solve)
        wait(lambda: solve.view.guide, ms=150 if solve.view.scene.ready else 700)


def animate_a_step(window, path):
    """One commutator, with a moment to read each instruction."""
    begin_as(window, Audience.NEWCOMER)
    solve, frames, durations = window.solve, [], []
    reach_step(solve, 1)

    def add_frame(ms):
        frames.append(Image.fromqpixmap(window.grab()).convert("RGB").quantize(128, dither=0))
        durations.append(ms)

    while solve.view.guide.step_index == 1:
        wait(lambda: not solve.screen_view.cube.is_animating)
        add_frame(READING_MS)
        make_next_move(solve)
        wait(lambda: solve.screen_view.cube.is_animating, ms=1)
        for _ in range(2):
            wait(ms=5)
            add_frame(2 * FRAME_MS)
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, loop=0)


def solving_screens(window):
    solve = window.solve
    yield "welcome", window
    begin_as(window, Audience.NEWCOMER)
    yield "scramble", window
    reach_step(solve, 2)
    yield "solve", window
    solve.demo_bar.turn_requested.emit(solve.view.guide.next_move.inverse())
    yield "wrong-turn", window
    for name, command in (
        ("match", Command.MATCH),
        ("paste", Command.PASTE_SCRAMBLE),
        ("buffers", Command.BLINDFOLD_SETTINGS),
        ("keys", Command.KEYS),
    ):
        window.menus[command].trigger()
        dialog = next(each for each in window.findChildren(QDialog) if each.isVisible())
        yield name, dialog
        dialog.close()
    solve.take_on(Study("commutators"))
    yield "lesson", window
    window.tabs.go_to(window.practise)
    yield "practise", window

    begin_as(window, Audience.SPEEDSOLVER)
    for made_up in made_up_solves(14, demo=True):
        window.library.save(made_up)
    solve.send(NewScramble())
    wait(ms=1500)
    for _ in range(6):
        make_next_move(solve)
        wait(ms=150)
    yield "timer", window
    solve.stop()


def other_screens(window):
    with Library.open() as library:
        for made_up in made_up_solves(60, demo=False):
            library.add(made_up)
    window.tabs.go_to(window.history)
    wait(ms=1500)
    yield "history-trend", window
    history = window.history.page
    history.table.findChild(QTableView).selectRow(1)
    for at, name in ((1, "history"), (2, "history-time")):
        history.tabs.setCurrentIndex(at)
        wait(ms=1500)
        yield name, window

    window.open_recording(*recording())
    wait(lambda: window.replay.page.is_open, ms=20)
    window.replay.page.transport.set_playing(False)
    yield "replay", window
    window.tabs.go_to(window.algorithms)
    wait(lambda: not window.algorithms.page.is_busy)
    yield "algorithms", window

    window.tabs.go_to(window.lab)
    lab = window.lab.page
    lab.set_cube(Cube.of("R U F2 D' L B2 U' R2 F D2 L' B"))
    buttons = {"Anneal": "run", "Evolve": "run", "Shapes": "scramble"}
    for name in ("Explore", "Count", "Anneal", "Evolve", "Shapes"):
        tab = lab.open(name)
        if name in buttons:
            getattr(tab, buttons[name]).click()
        wait(lambda: not any(status.is_busy for status in lab.findChildren(Status)))
        yield f"lab-{name.lower()}", window


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    parser.add_argument("--size", type=int, nargs=2, default=(1160, 740))
    arguments = parser.parse_args()
    everything = arguments.all
    folder = everything or Path(__file__).with_name("pictures")
    folder.mkdir(exist_ok=True)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["SMARTCUBE_HOME"] = home
        _app, window = QApplication([]), MainWindow()
        window.resize(*arguments.size)
        window.show()
        if not everything:
            animate_a_step(window, folder / "step.gif")
            window.solve.stop()
        for screens in (solving_screens, other_screens):
            for name, widget in screens(window):
                for theme in ("light", "dark") if everything else filter(None, [MANUAL.get(name)]):
                    window.settings.choose(theme=theme)
                    wait()
                    suffix = f"-{theme}" if everything else ""
                    widget.grab().save(str(folder / f"{name}{suffix}.png"))
        window.close()


if __name__ == "__main__":
    main()
