"""Keeps the screen on while a cube is being turned, which no system counts as user input."""

import asyncio
import logging
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress

IDLE_SECONDS = 300
ANSWER_SECONDS = 2

_ES_CONTINUOUS, _ES_SYSTEM_REQUIRED, _ES_DISPLAY_REQUIRED = 0x80000000, 0x1, 0x2
_SCREEN_SAVER = "org.freedesktop.ScreenSaver"

Inhibitor = Callable[[], AbstractContextManager[object]]

log = logging.getLogger(__name__)


class KeepAwake:
    """Holds the screen on from a poke until none has come for one to two `idle_seconds`."""

    def __init__(
        self, inhibitor: Inhibitor | None = None, idle_seconds: float = IDLE_SECONDS
    ) -> None:
        self._inhibitor = inhibitor or _INHIBITORS.get(sys.platform, _by_screen_saver)
        self._idle_seconds = idle_seconds
        self._poked, self._closed = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._serve, name="awake", daemon=True)
        self._thread.start()

    def poke(self) -> None:
        """The cube has turned. It returns at once, on any thread."""
        self._poked.set()

    def close(self) -> None:
        self._closed.set()
        self._poked.set()
        self._thread.join(ANSWER_SECONDS)

    def _serve(self) -> None:
        while self._poked.wait() and not self._closed.is_set():
            with ExitStack() as held:
                try:
                    held.enter_context(self._inhibitor())
                except Exception as error:  # Many desktops have no such service.
                    log.debug("The screen cannot be kept on: %r", error)
                self._wait_for_rest()

    def _wait_for_rest(self) -> None:
        while self._poked.is_set():
            self._poked.clear()
            if self._closed.wait(self._idle_seconds):
                self._poked.set()
                return


@contextmanager
def _by_execution_state() -> Iterator[None]:
    """Windows keeps this state for each thread, so one thread sets it and clears it."""
    import ctypes

    set_state = ctypes.windll.kernel32.SetThreadExecutionState  # type: ignore[attr-defined, unused-ignore]
    set_state.argtypes = [ctypes.c_uint32]
    set_state(_ES_CONTINUOUS | _ES_SYSTEM_REQUIRED | _ES_DISPLAY_REQUIRED)
    try:
        yield
    finally:
        set_state(_ES_CONTINUOUS)


@contextmanager
def _by_caffeinate() -> Iterator[None]:
    """With `-w` it also ends if we are killed."""
    with subprocess.Popen(["/usr/bin/caffeinate", "-d", "-w", str(os.getpid())]) as process:
        try:
            yield
        finally:
            process.terminate()


@contextmanager
def _by_screen_saver() -> Iterator[None]:
    """The desktop lifts the inhibition when the connection that asked for it closes."""
    from dbus_fast import Message
    from dbus_fast.aio import MessageBus

    async def inhibit(held: ExitStack) -> None:
        request = Message(
            destination=_SCREEN_SAVER,
            path="/org/freedesktop/ScreenSaver",
            interface=_SCREEN_SAVER,
            member="Inhibit",
            signature="ss",
            body=["smartcube", "A cube is being turned"],
        )
        async with asyncio.timeout(ANSWER_SECONDS):
            bus = await MessageBus().connect()
            held.callback(lambda: loop.run_until_complete(hang_up(bus)))
            await bus.call(request)

    async def hang_up(bus: MessageBus) -> None:
        with suppress(Exception):  # The bus may have gone first.
            bus.disconnect()
            await bus.wait_for_disconnect()  # type: ignore[no-untyped-call, unused-ignore]

    with closing(asyncio.new_event_loop()) as loop, ExitStack() as held:
        loop.run_until_complete(inhibit(held))
        yield


_INHIBITORS: dict[str, Inhibitor] = {"win32": _by_execution_state, "darwin": _by_caffeinate}
