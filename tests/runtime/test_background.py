import asyncio
import os
import pickle
import signal
import subprocess
import sys
import threading

import pytest

from smartcube.cube import Cube, ImpossibleCubeError, NotationError, parse
from smartcube.errors import SmartcubeError
from smartcube.runtime.background import TRIES, Worker, event_loop


class AwkwardError(SmartcubeError):
    def __init__(self, *, first, second):
        super().__init__(f"{first} and {second}.")
        self.second = second


@pytest.fixture(scope="module")
def worker():
    with Worker() as worker:
        yield worker


def die(tally, times):
    with tally.open("ab") as file:
        file.write(b".")
    if tally.stat().st_size <= times:
        os._exit(1)
    return "done"


def test_a_worker_that_is_killed_while_idle_is_replaced(worker):
    first = worker.submit(os.getpid).result()
    os.kill(first, signal.SIGTERM)
    assert worker.submit(os.getpid).result() not in (first, os.getpid())


def test_the_job_that_a_worker_died_in_is_tried_again_and_so_are_those_behind_it(worker, tmp_path):
    jobs = [worker.submit(die, tmp_path / "tally", times=1), worker.submit(abs, -2)]
    assert [job.result() for job in jobs] == ["done", 2]


def test_a_job_that_kills_every_worker_is_given_up(worker, tmp_path):
    with pytest.raises(SmartcubeError, match="short of memory"):
        worker.submit(die, tmp_path / "tally", times=99).result()
    assert (tmp_path / "tally").stat().st_size == TRIES
    assert worker.submit(abs, -2).result() == 2


@pytest.mark.parametrize(
    ("job", "text", "kind"),
    [(parse, "R Q", NotationError), (Cube.from_facelets, "U" * 54, ImpossibleCubeError)],
)
def test_an_error_comes_back_from_the_worker_intact(worker, job, text, kind):
    with pytest.raises(kind) as here:
        job(text)
    there = worker.submit(job, text).exception()
    assert (type(there), str(there), vars(there)) == (kind, str(here.value), vars(here.value))


def test_an_unexpected_error_says_where_in_the_worker_it_arose(worker):
    error = worker.submit(die, None, times=0).exception()
    assert isinstance(error, AttributeError) and "in die" in error.__notes__[0]


def test_a_program_that_ends_just_as_its_worker_starts_does_end():
    code = """
from smartcube.runtime.background import event_loop, planner
import threading
asked = threading.Event()
event_loop().call_soon_threadsafe(lambda: (planner().submit(abs, 1), asked.set()))
asked.wait()
"""
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=120)
    assert (ran.returncode, ran.stderr) == (0, b"")


def test_any_error_of_ours_can_be_pickled_whatever_it_is_made_from():
    copy = pickle.loads(pickle.dumps(AwkwardError(first="This", second="that")))
    assert (type(copy), str(copy), copy.second) == (AwkwardError, "This and that.", "that")


def test_the_loop_is_made_on_its_own_thread(monkeypatch):
    makers, make = [], asyncio.new_event_loop

    def spy():
        makers.append(threading.current_thread())
        return make()

    monkeypatch.setattr(asyncio, "new_event_loop", spy)
    loop = event_loop.__wrapped__()
    assert [thread.name for thread in makers] == ["asyncio"]
    loop.call_soon_threadsafe(loop.stop)
    makers[0].join()
    loop.close()
