"""What the system holds, and what bleak cannot be asked about it on Linux.

There bleak looks at one adapter, and goes on believing a BlueZ that has stopped.
"""

import sys
from typing import Any

from bleak import BleakAdapter
from bleak.backends.device import BLEDevice

from protocols.registry import PROTOCOLS

_SERVICES = [uuid for protocol in PROTOCOLS.values() for uuid in protocol.services]


async def held_devices() -> list[BLEDevice]:
    """Those with a cube's service that any adapter is connected to, as after a crash."""
    if sys.platform != "linux":
        return await (await BleakAdapter.get()).get_connected_devices(_SERVICES)
    held = []
    for known in await _known_devices():
        if known["Connected"]:
            adapter = await BleakAdapter.get(bluez={"adapter": known["Adapter"].split("/")[-1]})
            devices = await adapter.get_connected_devices(_SERVICES)
            held += [device for device in devices if device.address == known["Address"]]
    return held


async def heard_devices() -> list[tuple[BLEDevice, int]]:
    """All that the running scan has heard, each with its signal strength.

    A scan that joins another program's is not told again of what that one has heard.
    """
    known = await _known_devices() if sys.platform == "linux" else []
    return [
        (BLEDevice(each["Address"], each.get("Name"), None), each["RSSI"])
        for each in known
        if "RSSI" in each
    ]


async def check_service() -> None:
    """Raises as bleak would at first, if BlueZ has stopped since."""
    if sys.platform == "linux":
        await _known_devices()


async def start_afresh() -> None:
    """BlueZ may leave a request to scan unanswered, and then refuses all from that connection."""
    if sys.platform == "linux":
        from bleak.backends.bluezdbus.manager import get_global_bluez_manager

        # bleak offers no way to close its connection, but makes another when it finds it closed.
        if bus := (await get_global_bluez_manager())._bus:
            bus.disconnect()
            await bus.wait_for_disconnect()  # type: ignore[no-untyped-call, unused-ignore]


async def _known_devices() -> list[dict[str, Any]]:
    """The properties of each, from BlueZ itself."""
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
    return [each[defs.DEVICE_INTERFACE] for each in objects if defs.DEVICE_INTERFACE in each]
