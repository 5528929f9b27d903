"""What the system holds, and what bleak cannot be asked about it on Linux.

There bleak looks at one adapter, and goes on believing a BlueZ that has stopped.
"""

import sys

from bleak import BleakAdapter
from bleak.backends.device import BLEDevice

from protocols.registry import PROTOCOLS

_SERVICES = [uuid for protocol in PROTOCOLS.values() for uuid in protocol.services]


async def held_devices() -> list[BLEDevice]:
    """Those with a cube's service that any adapter is connected to, as after a crash."""
    if sys.platform != "linux":
        return await (await BleakAdapter.get()).get_connected_devices(_SERVICES)
    held = []
    for name, address in await _connections():
        adapter = await BleakAdapter.get(bluez={"adapter": name})
        devices = await adapter.get_connected_devices(_SERVICES)
        held += [device for device in devices if device.address == address]
    return held


async def check_service() -> None:
    """Raises as bleak would at first, if BlueZ has stopped since."""
    if sys.platform == "linux":
        await _connections()


async def start_afresh() -> None:
    """BlueZ may leave a request to scan unanswered, and then refuses all from that connection."""
    if sys.platform == "linux":
        from bleak.backends.bluezdbus.manager import get_global_bluez_manager

        # bleak offers no way to close its connection, but makes another when it finds it closed.
        if bus := (await get_global_bluez_manager())._bus:
            bus.disconnect()
            await bus.wait_for_disconnect()  # type: ignore[no-untyped-call, unused-ignore]


async def _connections() -> list[tuple[str, str]]:
    """The adapter's name and the device's address for each, from BlueZ itself."""
    from bleak.backends.bluezdbus import defs, utils
    from dbus_fast import BusType, Message, MessageFlag, unpack_variants
    from dbus_fast.aio import MessageBus

    request = Message(
        destination=defs.BLUEZ_SERVICE,
        path="/",
        interface=defs.OBJECT_MANAGER_INTERFACE,
        member="GetManagedObjects",
        flags=MessageFlag.NO_AUTOSTART,
    )
    bus = MessageBus(bus_type=BusType.SYSTEM, auth=utils.get_dbus_authenticator())
    try:
        await bus.connect()
        reply = await bus.call(request)
    finally:
        bus.disconnect()
    utils.assert_reply(reply)
    objects = unpack_variants(reply.body[0]).values()
    devices = [each[defs.DEVICE_INTERFACE] for each in objects if defs.DEVICE_INTERFACE in each]
    return [
        (device["Adapter"].rpartition("/")[2], device["Address"])
        for device in devices
        if device["Connected"]
    ]
