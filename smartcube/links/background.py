"""What a window runs its sessions on: one asyncio thread, and one process that plans."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from functools import cache, partial
from typing import ParamSpec, TypeVar

from smartcube.errors import SmartcubeError

P = ParamSpec("P")
T = TypeVar("T")

TRIES = 3
"""A job that outlives this many processes is probably what ends them."""


@cache
def event_loop() -> asyncio.AbstractEventLoop:
    """It lives as long as the program, since bleak's objects belong to the loop that made them."""
    made: Future[asyncio.AbstractEventLoop] = Future()

    def serve() -> None:
        # Made on the main thread, Windows's loop would take over the waking of Qt by signals.
        loop = asyncio.new_event_loop()
        made.set_result(loop)
        loop.run_forever()

    threading.Thread(target=serve, name="asyncio", daemon=True).start()
    return made.result()


@cache
def planner() -> Executor:
    """A process, because a planning thread would hold the GIL against painting."""
    return Worker()


class Worker(Executor):
    """One process. When it dies another is started, and given the job that was under way."""

    def __init__(self) -> None:
        self._minder = ThreadPoolExecutor(1, "planner")
        self._process: ProcessPoolExecutor | None = None

    def submit(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return self._minder.submit(self._see_through, partial(job, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._minder.shutdown(wait, cancel_futures=cancel_futures)
        if self._process:
            self._process.shutdown(wait)

    def _see_through(self, job: Callable[[], T]) -> T:
        for _ in range(TRIES):
            process = self._process = self._process or _new_process()
            try:
                return process.submit(job).result()
            except BrokenExecutor:
                process.shutdown()
                self._process = None
        raise SmartcubeError(
            f"The planner was stopped {TRIES} times in a row; the computer may be short of memory."
        )


def _new_process() -> ProcessPoolExecutor:
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_serve_parent)
    if sys.platform != "win32":
        # Ctrl-C reaches the process too. It inherits this thread's mask, which covers its start.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    return pool


def _serve_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A pool's worker would otherwise wait for ever on a parent that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
