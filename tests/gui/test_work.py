import itertools
import threading

import shiboken6
from PySide6.QtCore import QObject

from gui import work
from gui.work import Latest


def endless(closed):
    try:
        yield from itertools.count()
    finally:
        closed.set()


def test_a_function_runs_elsewhere_and_reports_here(qtbot):
    heard = []
    here = threading.current_thread()
    job = work.run(
        threading.current_thread,
        on_result=lambda there: heard.append((there is here, threading.current_thread() is here)),
    )
    assert job.running
    qtbot.waitUntil(lambda: heard == [(False, True)])
    assert not job.running


def test_a_generator_reports_every_step_and_then_its_result(qtbot):
    def steps():
        yield from range(200)
        return {"done": (1, 2)}

    heard = []
    work.run(steps, on_progress=heard.append, on_result=heard.append)
    qtbot.waitUntil(lambda: heard == [*range(200), {"done": (1, 2)}])


def test_an_error_goes_to_its_listener(qtbot):
    with qtbot.waitSignal(work.run(lambda: 1 / 0).error) as caught:
        pass
    assert isinstance(caught.args[0], ZeroDivisionError)


def test_an_error_with_no_listener_is_not_lost(qtbot):
    with qtbot.captureExceptions() as raised:
        work.run(lambda: 1 / 0)
        qtbot.waitUntil(lambda: bool(raised))
    assert raised[0][0] is ZeroDivisionError


def test_nothing_is_heard_after_cancelling(qtbot):
    closed, heard = threading.Event(), []
    job = work.run(lambda: endless(closed), on_result=heard.append)
    job.progress.connect(lambda step: (heard.append(step), job.cancel()))
    qtbot.waitUntil(closed.is_set)
    qtbot.wait(10)
    assert heard == [0]


def test_destroying_the_parent_cancels(qtbot):
    closed, parent = threading.Event(), QObject()
    with qtbot.waitSignal(work.run(lambda: endless(closed), parent).progress):
        pass
    shiboken6.delete(parent)
    qtbot.waitUntil(closed.is_set)


def test_shutting_down_lets_generators_tidy_up(qtbot):
    closed = threading.Event()
    with qtbot.waitSignal(work.run(lambda: endless(closed)).progress):
        pass
    work.shut_down()
    assert closed.is_set()


def test_an_unexpected_failure_is_told_and_then_raised(qtbot):
    owner, heard = QObject(), []
    with qtbot.captureExceptions() as raised:
        Latest(owner).run(lambda: 1 / 0, heard.append, heard.append)
        qtbot.waitUntil(lambda: bool(raised))
    assert (heard, raised[0][0]) == (["division by zero"], ZeroDivisionError)
