"""What bleak does on Windows and macOS, forced on the stand-in BlueZ."""

import asyncio
import json
import sqlite3
import sys
import threading

import pytest
from bleak import BleakClient, BleakScanner

from protocols.operations import Subscribe
from protocols.registry import PROTOCOLS
from smartcube.bluetooth import advice, scan, timing
from smartcube.errors import SmartcubeError
from smartcube.session.link import LinkPhase
from tests.bluetooth.running import Script, called_off, once, until

GAN = PROTOCOLS["gan-gen2"]
NOTIFY = "28be4cb6-cd67-11e9-a32f-2a2ae2dbcce4"
BATTERY_ONLY = {"0000180f-0000-1000-8000-00805f9b34fb": {}}


def offer(cube, services):
    """The services that the next connection finds."""
    cube.services = services
    cube.bluez.remove(f"{cube.path}/")


@pytest.mark.parametrize("short", [{}, BATTERY_ONLY, PROTOCOLS["gan-gen1"].services])
@pytest.mark.parametrize("automatic", [True, False])
async def test_a_short_list_of_services_does_not_end_reconnection(bluez, short, automatic):
    cube = bluez.cube(GAN)
    async with Script(cube.address, automatic=automatic) as script:
        device = await script.verified()
        offer(cube, short)
        cube.disconnect()
        await script.says(LinkPhase.FAILED, "services were missing")
        offer(cube, GAN.services)
        assert await script.verified() == device


@pytest.mark.parametrize("is_remembered", [True, False])
async def test_nor_does_it_make_a_stranger_at_the_first_attempt(bluez, is_remembered):
    cube = bluez.cube(GAN)
    if is_remembered:
        async with Script() as script:
            await script.verified()
    offer(cube, BATTERY_ONLY if is_remembered else {})
    async with Script(cube.address, automatic=False) as script:
        await script.says(LinkPhase.FAILED, "services were missing")
        offer(cube, GAN.services)
        await script.verified()


async def test_a_short_list_is_not_taken_for_another_brand(bluez):
    protocol = PROTOCOLS["gan-gen1"]
    _, own = protocol.services  # Without the first, the rest would do for a QiYi.
    cube = bluez.cube(protocol)
    async with Script() as script:
        await script.verified()
    offer(cube, {own: protocol.services[own]})
    async with Script(automatic=False) as script:
        await script.says(LinkPhase.FAILED, "services were missing")
        offer(cube, protocol.services)
        assert (await script.verified()).protocol == protocol.id


async def test_a_scan_that_failed_to_start_is_stopped_before_it_is_begun_again(bluez, monkeypatch):
    stops = []

    async def stop():
        stops.append(list(bluez.calls))

    bluez.cube(GAN)
    once(monkeypatch, BleakScanner, "start", called_off)
    once(monkeypatch, BleakScanner, "stop", stop)
    assert len(await scan(0.1)) == 1
    assert "StartDiscovery" not in stops[0]


@pytest.mark.parametrize(
    ("owner", "method"),
    [(BleakScanner, "start"), (BleakScanner, "stop"), (BleakClient, "connect")],
)
async def test_a_cancellation_by_the_system_is_a_failed_attempt(bluez, monkeypatch, owner, method):
    cube = bluez.cube(GAN)
    once(monkeypatch, owner, method, called_off)
    async with Script(cube.address, automatic=False) as script:
        assert (await script.verified()).address == cube.address


@pytest.mark.parametrize("method", ["start_notify", "disconnect"])
async def test_a_link_is_replaced_after_such_a_cancellation(bluez, monkeypatch, method):
    cube = bluez.cube(GAN)
    once(monkeypatch, BleakClient, method, called_off)
    async with Script() as script:
        await script.linked()
        if method == "disconnect":
            cube.disconnect()
        else:
            script.source.perform(Subscribe(NOTIFY))
        await script.verified()
    assert cube.connections == 2


async def test_the_permission_dialog_is_waited_for_and_named(bluez, monkeypatch, caplog):
    monkeypatch.setattr(advice, "asks_permission", lambda: True)
    bluez.cube(GAN)
    bluez.delays["StartDiscovery"] = 1.5
    async with Script(timing={"permission": 0.05, "scan_start": 0.5}) as script:
        await script.says(LinkPhase.IDLE, "choose Allow")
        await script.verified()
    assert "choose Allow" in caplog.text
    assert "Privacy & Security" in caplog.text


@pytest.mark.parametrize("is_bundle", [True, False])
def test_macos_is_asked_to_allow_the_app_that_holds_the_permission(monkeypatch, is_bundle):
    monkeypatch.setattr(advice, "asks_permission", lambda: True)
    monkeypatch.setattr(sys, "frozen", is_bundle, raising=False)
    notice = advice.permission_notice()
    assert ("allow smartcube in" in notice, "Terminal" in notice) == (is_bundle, not is_bundle)


async def test_with_no_dialog_a_scan_that_never_starts_is_a_failure(bluez):
    bluez.delays["StartDiscovery"] = 0.3
    with pytest.raises(SmartcubeError, match="no answer"):
        await Script(timing={"scan_start": 0.05}).source.run([].append)


async def test_a_connection_that_hangs_even_when_cancelled_is_given_up(bluez, monkeypatch):
    async def hang():
        try:
            await asyncio.Future()
        finally:
            await asyncio.Future()

    monkeypatch.setattr(timing, "GRACE_SECONDS", 0.05)
    cube = bluez.cube(GAN)
    once(monkeypatch, BleakClient, "connect", hang)
    async with Script(timing={"connect": 0.5, "operation": 0.1}) as script:
        assert (await script.verified()).address == cube.address


async def test_an_unknown_signal_is_neither_the_strongest_nor_a_connection(bluez, smartcube):
    bluez.cube(GAN, name="GAN unknown", rssi=127)
    bluez.cube(GAN, name="GAN far", address="00:00:00:00:00:01", rssi=-90)
    ran = await asyncio.to_thread(smartcube, "scan", "--seconds", 0.1)
    assert [line.split()[3] for line in ran.out.splitlines()[1:]] == ["-90", "unknown"]


@pytest.mark.parametrize(
    ("name", "words"),
    [("GANic251_1A", "2×2×2, which is not supported"), ("GAN Timer", "not a cube")],
)
async def test_a_2x2_or_a_timer_is_never_connected_to(bluez, name, words):
    device = bluez.cube(GAN, name=name)
    with pytest.raises(SmartcubeError, match=words):
        await Script(device.address).source.run([].append)
    async with Script(automatic=False) as script:
        await until(lambda: any(script.lists))
        script.source.choose(device.address)
        await script.says(LinkPhase.FAILED, words)
    assert device.connections == 0


async def test_the_terminal_names_a_2x2_and_goes_on_to_a_3x3(bluez, smartcube):
    small = bluez.cube(GAN, name="gan251UI", address="00:00:00:00:00:01")
    ran = await asyncio.to_thread(smartcube, "scan", "--json", "--seconds", 0.1)
    assert (json.loads(ran.out), "2×2×2" in ran.err) == ([], True)
    async with Script() as script:
        await script.says(LinkPhase.SCANNING, "2×2×2")
        cube = bluez.cube(GAN)
        assert (await script.linked()).address == cube.address
    assert small.connections == 0


async def test_the_window_can_pick_a_cube_with_an_unknown_name(bluez):
    bluez.cube(GAN, name="Cube 2027")
    async with Script(automatic=False) as script:
        [device] = await until(lambda: script.lists and script.lists[-1])
        script.source.choose(device.address)
        assert (device.brand, (await script.verified()).protocol) == ("", GAN.id)


async def test_sqlite_stays_off_the_thread_that_stamps_packets(bluez, monkeypatch):
    connect, threads = sqlite3.connect, set()

    def watched(*arguments, **options):
        threads.add(threading.current_thread())
        return connect(*arguments, **options)

    monkeypatch.setattr(sqlite3, "connect", watched)
    bluez.cube(GAN)
    for automatic in (True, False):
        async with Script(automatic=automatic) as script:
            await script.verified()
    assert threads
    assert threading.current_thread() not in threads
