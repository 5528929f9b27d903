"""What a window runs its sessions on: one asyncio thread, and one process that plans."""

import asyncio
import multiprocessing
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any, ParamSpec, TypeVar

from smartcube.errors import SmartcubeError

P = ParamSpec("P")
T = TypeVar("T")

TRIES = 3
"""A job that outlives this many processes is probably what ends them."""


@cache
def event_loop() -> asyncio.AbstractEventLoop:
    """One loop for the whole program, since bleak's objects belong to the loop that made them."""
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
        self._process: _Process | None = None

    def submit(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return self._minder.submit(self._see_through, partial(job, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._minder.shutdown(wait, cancel_futures=cancel_futures)
        if wait and self._process:
            self._process.end()

    def _see_through(self, job: Callable[[], Any]) -> Any:
        request = pickle.dumps(job)
        for _ in range(TRIES):
            process = self._process = self._process or _Process()
            try:
                process.pipe.send_bytes(request)
                result, error = process.pipe.recv()
            except (EOFError, OSError):
                process.end()
                self._process = None
                continue
            if error:
                raise error
            return result
        raise SmartcubeError(
            f"The planner was stopped {TRIES} times in a row; the computer may be short of memory."
        )


class _Process:
    """A daemon on a pipe. A process pool that starts as Python is exiting would hang the exit."""

    def __init__(self) -> None:
        if sys.platform != "win32":
            # Ctrl-C reaches the process too. It inherits this thread's mask, which covers its
            # start. Starting the tracker clears that mask, and so comes first.
            resource_tracker.ensure_running()
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=[theirs], daemon=True)
        with theirs:
            self._process.start()

    def end(self) -> None:
        self.pipe.close()
        self._process.kill()
        self._process.join()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):  # The parent has gone, perhaps killed.
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes()))


def _answer(request: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(request)(), None))
    except Exception as error:
        if not isinstance(error, SmartcubeError):  # A traceback is not pickled, and a log needs it.
            error.add_note(traceback.format_exc())
        return pickle.dumps((None, error))
