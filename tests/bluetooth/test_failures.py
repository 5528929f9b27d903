"""Each failure says what to do, and the connection gets past it once that is done."""

import re

import pytest

from protocols.registry import PROTOCOLS
from smartcube.bluetooth import scan
from smartcube.errors import SmartcubeError
from smartcube.session.link import HangUp, HangUpCause, LinkPhase
from tests.bluetooth.bluez import ADAPTER_PATH
from tests.bluetooth.running import Script

GAN = PROTOCOLS["gan-gen2"]


def refuse(method, error, text="No"):
    return lambda bluez: bluez.refusals.update({method: (error, text)})


FAILURES = {
    "No Bluetooth adapter was found: plug one in": lambda bluez: bluez.unplug(),
    "Bluetooth is off: turn it on": lambda bluez: bluez.change(ADAPTER_PATH, Powered=False),
    "lacks Low Energy": lambda bluez: bluez.change(ADAPTER_PATH, Roles=[]),
    "denied: add yourself to the bluetooth group": refuse(
        "GetManagedObjects", "org.freedesktop.DBus.Error.AccessDenied"
    ),
    "Busy.*turn it off and on": refuse("StartDiscovery", "org.bluez.Error.InProgress", "Busy"),
    "Could not connect to GAN.*close any other app": refuse("Connect", "org.bluez.Error.Failed"),
}


@pytest.mark.parametrize("message", FAILURES)
async def test_the_terminal_stops_with_the_remedy(bluez, message):
    bluez.cube(GAN)
    FAILURES[message](bluez)
    with pytest.raises(SmartcubeError, match=message):
        await Script().source.run([].append)


@pytest.mark.parametrize("message", FAILURES)
async def test_the_window_gives_the_remedy_and_connects_once_it_is_applied(bluez, message):
    cube = bluez.cube(GAN)
    FAILURES[message](bluez)
    async with Script(cube.address, automatic=False) as script:
        assert re.search(message, await script.says(LinkPhase.FAILED))
        bluez.refusals.clear()
        bluez.plug_in()
        bluez.change(ADAPTER_PATH, Powered=True, Roles=["central"])
        await script.verified()


async def test_no_system_bus():
    with pytest.raises(SmartcubeError, match="no D-Bus system bus"):
        await Script().source.run([].append)


async def test_no_bluez(private_bus, monkeypatch):
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", private_bus)
    with pytest.raises(SmartcubeError, match="systemctl start bluetooth"):
        await Script().source.run([].append)


async def test_a_connection_that_never_completes(bluez):
    bluez.cube(GAN)
    bluez.delays["Connect"] = 60
    with pytest.raises(SmartcubeError, match=r"Could not connect to GAN.*\(no answer\)"):
        await Script(timing={"connect": 0.3}).source.run([].append)


async def test_an_adapter_switched_off_during_a_scan_is_noticed(bluez):
    async with Script(automatic=False) as script:
        await script.says(LinkPhase.SCANNING)
        bluez.change(ADAPTER_PATH, Powered=False)
        await script.says(LinkPhase.FAILED, "Bluetooth is off")
        bluez.change(ADAPTER_PATH, Powered=True)
        await script.says(LinkPhase.SCANNING)


async def test_once_a_cube_has_worked_the_terminal_outlives_a_crash_of_bluez(bluez):
    cube = bluez.cube(GAN)
    async with Script() as script:
        await script.verified()
        await bluez.stop()
        script.source.perform(HangUp(HangUpCause.SILENT))
        await script.says(LinkPhase.FAILED, "BlueZ")
        await bluez.start()
        await script.verified()
        assert cube.connected


async def test_a_bluez_that_was_stopped_is_not_taken_for_a_missing_adapter(bluez):
    async with Script(automatic=False) as script:
        await script.says(LinkPhase.SCANNING)
        await bluez.shut_down()
        try:
            await script.says(LinkPhase.FAILED, "is not running")
        finally:
            await bluez.start()
        await script.says(LinkPhase.SCANNING)


async def test_a_link_that_a_crashed_bluez_had_is_not_taken_for_a_held_one(bluez):
    cube = bluez.cube(GAN)
    async with Script() as script:
        await script.verified()
        await bluez.stop()
        cube.awake = False
        await bluez.start()
        assert await scan(0.01) == []
