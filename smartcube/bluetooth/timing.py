"""How long the connection waits for each thing, and how it stops waiting."""

import asyncio
from collections.abc import Coroutine
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")

GRACE_SECONDS = 7
"""How long a step may take to finish once it has been told to stop. BlueZ takes 2 to disconnect."""


@dataclass(frozen=True, slots=True)
class Timing:
    """In seconds."""

    scan_round: float = 4
    """A running scan does not notice that the adapter has gone, so it is restarted this often."""
    refresh: float = 0.5
    """Between updates of the live list."""
    fade: float = 12
    """A cube that has not been heard for this long leaves the list."""
    advertisement: float = 6
    """For a name or a MAC that the first advertisement lacked."""
    hint: float = 10
    """Before saying why a cube may not be heard."""
    give_way: float = 1.5
    """With no cube asked for, a device lets others go first for this long, for each failure."""
    permission: float = 2
    """Before saying that macOS is asking for permission."""
    scan_start: float = 4
    connect: float = 15
    operation: float = 8
    first_retry: float = 0.25
    last_retry: float = 8
    after_failure: float = 3

    def back_off(self, setbacks: int) -> float:
        return min(self.first_retry * 2.0 ** min(setbacks, 16), self.last_retry)


async def uninterrupted(step: Coroutine[Any, Any, T]) -> T:
    """Run a step that must not be left half done. A cancellation waits for it, but not for ever."""
    task = asyncio.create_task(step)
    try:
        await asyncio.wait([task])
    except asyncio.CancelledError:
        await _outlast(task)
        raise
    return task.result()


async def within(seconds: float | None, step: Coroutine[Any, Any, T]) -> T:
    """Like a timeout, but it also gives up on a step that hangs when it is told to stop."""
    task = asyncio.create_task(step)
    try:
        done, _ = await asyncio.wait([task], timeout=seconds)
    finally:
        await stop(task)
    if not done:
        raise TimeoutError
    return task.result()


async def stop(task: asyncio.Task[Any]) -> None:
    """Cancel a task, and let it clean up."""
    if task.cancel():
        await uninterrupted(_outlast(task))


async def _outlast(task: asyncio.Task[Any]) -> None:
    task.add_done_callback(lambda done: done.cancelled() or done.exception())  # No one will ask.
    try:
        await asyncio.wait([task], timeout=GRACE_SECONDS)
    finally:
        task.cancel()
