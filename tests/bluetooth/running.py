"""Running a source in a test."""

import asyncio
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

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
