"""Importing, opening the history and scrambling. Run `python -m benchmarks.library`, with other
numbers of solves if you like.

The files are made up, but are shaped like real exports. Every solve has 60 timed turns, which is
the slow case: most csTimer solves have none. Opening is timed in a process of its own, in a window
that has just started: from the click on Review to its painted list, and then from the click on
Progress to its painted chart.
"""

import json
import os
import subprocess
import sys
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, sleep

from smartcube.cube.alg import FACE_TURNS, QUARTER_TURNS, spell
from smartcube.solver.scramble import random_scramble
from smartcube.storage.library import Library, transfer

SIZES = (20_000, 200_000)


def made_up(count):
    """The date, time, scramble and timed turns of each solve."""
    rng = Random(0)
    for number in range(count):
        ms = int(rng.lognormvariate(9.9 - 0.4 * number / count, 0.15))
        moves = rng.choices(list(QUARTER_TURNS), k=60)
        turns = [(move, ms * at // 59) for at, move in enumerate(moves)]
        yield 1_600_000_000 + 600 * number, ms, spell(rng.choices(FACE_TURNS, k=20)), turns


def write_cstimer(path, count):
    # A solve at a time, since a child process starts with its parent's peak of memory.
    with path.open("w") as file:
        for number, (date, ms, scramble, turns) in enumerate(made_up(count)):
            moves = " ".join(f"{move}@{at}" for move, at in turns)
            file.write(", " if number else '{"session1": [')
            file.write(json.dumps([[0, ms], scramble, "", date, [moves, "333"]]))
        file.write("]}")


def write_cubeast(path, count):
    parts = ("name", "recognition_time", "execution_time", *(f"other_{n}" for n in range(11)))
    header = ["date", "dnf", "time", "timer_time", "scramble", "solution"]
    header += [f"step_{step}_{part}" for step in range(9) for part in parts]
    header += [f"other_{n}" for n in range(164 - len(header))]
    with path.open("w") as file:
        print(*header, sep=",", file=file)
        for date, ms, scramble, turns in made_up(count):
            when = f"{datetime.fromtimestamp(date, UTC):%Y-%m-%d %H:%M:%S} UTC"
            solution = " ".join(f"{move}[{at}]" for move, at in turns)
            step = f"F2L,{ms // 14},{ms // 14}," + "1234567," * 11
            rest = step * 7 + "," * 28 + "1234," * 31
            file.write(f"{when},false,{ms},{ms},{scramble},{solution},{rest}\n")


def time_opening():
    from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QWidget

    from gui.window import MainWindow

    app = QApplication([])
    window = MainWindow()
    window.show()
    app.processEvents()

    def shown(kind):
        return [each for each in window.findChildren(kind) if each.isVisible()]

    def has_list():
        return any(view.model().rowCount() for view in shown(QAbstractItemView))

    def has_chart():
        return any(each.accessibleName() == "Times, solve by solve" for each in shown(QWidget))

    for name, text, is_ready in ("list", "Review", has_list), ("chart", "Progress", has_chart):
        (button,) = (each for each in shown(QAbstractButton) if each.text() == text)
        start = perf_counter()
        button.click()
        while not is_ready():
            sleep(0.01)
            app.processEvents()
        window.repaint()
        print(f"    {name} after {perf_counter() - start:.2f} s, {peak_megabytes():.0f} MB")
    window.close()


def time_import(path):
    start = process_time()
    with Library.open() as library:
        report = transfer.finish(transfer.import_file(library, path))
        seconds = process_time() - start
        peak = f"{peak_megabytes():.0f} MB at the most"
        print(f"    import {seconds:.2f} s of CPU for {report.imported:,} solves, {peak}")
        (session,) = library.sessions()
        start = process_time()
        library.summary(session.id)
        print(f"    the timer's figures {process_time() - start:.3f} s of CPU")


def peak_megabytes():
    import resource  # Windows has none.

    bytes_each = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_each / 1e6


def time_library(sizes):
    for write in write_cstimer, write_cubeast:
        for count in sizes:
            with TemporaryDirectory() as folder:
                os.environ["SMARTCUBE_HOME"] = folder
                path = Path(folder, "export")
                write(path, count)
                name = write.__name__.removeprefix("write_")
                print(f"{name}, {count:,} solves, {path.stat().st_size / 1e6:.0f} MB", flush=True)
                for job in ["import", path], ["open"]:
                    subprocess.run([sys.executable, "-m", __spec__.name, *job], check=True)


def time_scrambles(count=300):
    seconds, lengths = [], Counter()
    for seed in range(count + 1):
        start = perf_counter()
        lengths[len(random_scramble(Random(seed)).moves)] += 1
        seconds.append(perf_counter() - start)
    first, *later = seconds
    print(f"first scramble, with the tables: {first:.2f} s")
    print(f"later ones: median {median(later) * 1000:.0f} ms, worst {max(later) * 1000:.0f} ms")
    print("lengths:", dict(sorted(lengths.items())))


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    match sys.argv[1:]:
        case ["open"]:
            time_opening()
        case ["import", path]:
            time_import(Path(path))
        case []:
            time_scrambles()
            time_library(SIZES)
        case sizes:
            time_library(list(map(int, sizes)))
