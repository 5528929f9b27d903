"""Running a source, a command or the window in a test."""

import asyncio
import sys
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from PySide6.QtWidgets import QApplication

from protocols.base import Identity
from protocols.registry import PROTOCOLS
from smartcube.bluetooth import BluetoothSource
from smartcube.bluetooth.timing import Timing
from smartcube.session.link import Linked, Unlinked, Verified

QUICK = Timing(
    scan_round=0.1,
    refresh=0.01,
    fade=0.5,
    advertisement=0.1,
    hint=0.1,
    give_way=0.1,
    first_retry=0.001,
    after_failure=0.02,
)
UUID = "5C1B9D1E-0000-4000-8000-1F2E3D4C5B6A"
"""An address as macOS gives it."""
TORNADO_LE = replace(
    PROTOCOLS["qiyi"], example=Identity("XMD-TornadoV4LE-1F6A", "CC:A9:00:00:1F:6A")
)
# A test run in the background may inherit an ignored Ctrl-C.
ENTRY = (
    "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
    "from gui.main import main; main()"
)


async def until(condition, seconds=20):
    async with asyncio.timeout(seconds):
        while not (result := condition()):
            await asyncio.sleep(0.002)
    return result


@asynccontextmanager
async def running(work):
    task = asyncio.create_task(work)
    try:
        yield task
    finally:
        if task.cancel():
            with suppress(asyncio.CancelledError):
                await task


@asynccontextmanager
async def started(*arguments, seconds=60):
    """The command, in a process that is killed at the end."""
    pipes = dict.fromkeys(["stdout", "stderr"], asyncio.subprocess.PIPE)
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", ENTRY, *arguments, **pipes)
    try:
        async with asyncio.timeout(seconds):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


async def shown(condition):
    """The cubes run on this thread, so Qt and asyncio take turns."""
    await until(lambda: QApplication.processEvents() or condition(), 60)


def once(monkeypatch, owner, method, instead):
    """The next call of bleak's method does this instead."""
    original = getattr(owner, method)

    async def first_call(*arguments, **options):
        monkeypatch.setattr(owner, method, original)
        await instead()

    monkeypatch.setattr(owner, method, first_call)


async def called_off():
    raise asyncio.CancelledError


class Script:
    """A source whose session is played by the test."""

    def __init__(self, *arguments, timing=None, **options):
        self.lists = []
        self.inputs = []
        self._read = 0
        timing = replace(QUICK, **timing or {})
        self.source = BluetoothSource(
            *arguments, on_nearby=self.lists.append, timing=timing, **options
        )

    async def __aenter__(self):
        self._running = running(self.source.run(self.inputs.append))
        self.task = await self._running.__aenter__()
        return self

    async def __aexit__(self, *error):
        await self._running.__aexit__(*error)

    async def linked(self):
        return (await self._next(lambda each: isinstance(each, Linked))).device

    async def verified(self):
        device = await self.linked()
        self.source.perform(Verified(device))
        await until(lambda: self.source.state.name == "CONNECTED")
        return device

    async def says(self, phase, text=""):
        def fits(each):
            return isinstance(each, Unlinked) and each.phase == phase and text in each.message

        return (await self._next(fits)).message

    async def _next(self, fits):
        while True:
            await until(lambda: self._read < len(self.inputs) or self.task.done())
            if self._read == len(self.inputs):
                raise self.task.exception()
            self._read += 1
            if fits(found := self.inputs[self._read - 1]):
                return found
