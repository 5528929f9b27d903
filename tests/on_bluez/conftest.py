import asyncio
from contextlib import AsyncExitStack

import pytest
import pytest_asyncio

from tests.bluetooth.running import running
from tests.on_bluez.cube import AirCube
from tests.on_bluez.guest import FOLDER, booted


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def guest():
    if not (FOLDER / "initrd.cpio").exists():
        pytest.fail("There is no guest yet: `make test-bluez` fetches it.")
    async with booted() as guest:
        yield guest


@pytest_asyncio.fixture(loop_scope="session")
async def put_in_range(guest, monkeypatch):
    """Makes a cube. bleak, in this process or another, then has the guest for its system."""

    async def put(protocol, *arguments, **changes):
        cube = AirCube(guest.adapters, protocol, *arguments, **changes)
        await stack.enter_async_context(running(cube.live()))
        stack.push_async_callback(take_away, cube)
        return cube

    async def take_away(cube):
        cube.sleep()
        await asyncio.sleep(4 * cube.interval)
        await guest.forget(cube)

    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", guest.bus)
    async with AsyncExitStack() as stack:
        yield put
