"""Filling the table of analyses and adding it up, as Progress does, while solves are being saved.

Run `python -m benchmarks.survey`, with other numbers of solves if you like. The library is the
shared CFOP solves over and over. Each size runs in a process of its own, for its peak of memory.
"""

import os
import subprocess
import sys
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Thread
from time import perf_counter, thread_time

from smartcube.runtime.survey import survey
from smartcube.solver.plan import Options
from smartcube.solves.solve import Solve
from smartcube.storage.analyses import Span
from smartcube.storage.library import Library, transfer
from smartcube.storage.library.store import insert
from tests.people import timed_solves

SIZES = (20_000, 200_000)
SHARED = Path(__file__).parents[2] / "shared"
_MB = 1e6 if sys.platform == "darwin" else 1e3


def make_library(count):
    solves = islice(cycle(timed_solves(SHARED)), count)
    with Library.open() as library:
        while some := list(islice(solves, 2000)):
            with library.database.writing() as connection:
                for solve in some:
                    insert(connection, solve)


def keep_saving(seconds, stop):
    while not stop.wait(0.2):
        start = perf_counter()
        with Library.open() as library:
            library.add(Solve(9000, demo=True))
        seconds.append(perf_counter() - start)


def time_survey(count):
    import resource  # Windows has none.

    for name, adds_up in ("fill", False), ("add up", True):
        saves, stop = [], Event()
        saver = Thread(target=keep_saving, args=(saves, stop))
        saver.start()
        before, ours = resource.getrusage(resource.RUSAGE_CHILDREN), thread_time()
        with Library.open() as library:
            transfer.finish(survey(library, [Span()], Options(), adds_up=adds_up))
        after, ours = resource.getrusage(resource.RUSAGE_CHILDREN), thread_time() - ours
        stop.set()
        saver.join()
        cpu = sum(after[:2]) - sum(before[:2])
        print(
            f"    {name}: {cpu:.1f} s of CPU ({count / cpu:,.0f} solves a second) "
            f"and {after.ru_maxrss / _MB:.0f} MB in its process, {ours:.2f} s in the window's; "
            f"a save took {1000 * median(saves or [0]):.0f} ms, "
            f"at worst {1000 * max(saves, default=0):.0f} ms"
        )


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["survey", count]:
            time_survey(int(count))
        case sizes:
            for size in map(int, sizes or SIZES):
                with TemporaryDirectory() as folder:
                    os.environ["SMARTCUBE_HOME"] = folder
                    print(f"{size:,} solves", flush=True)
                    make_library(size)
                    job = [sys.executable, "-m", __spec__.name, "survey", str(size)]
                    subprocess.run(job, check=True)
