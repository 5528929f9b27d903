"""Simulated firmware, the stand-in BlueZ, unmodified bleak, and the real driver and session."""

from random import Random

import pytest
from bleak import BleakClient
from bleak.backends.characteristic import BleakGATTCharacteristic

from protocols.registry import PROTOCOLS
from smartcube.activities.base import Guidance, SessionSettings
from smartcube.bluetooth import BluetoothSource
from smartcube.cube.alg import QUARTER_TURNS
from smartcube.cube.state import Cube
from smartcube.errors import SmartcubeError
from smartcube.runtime.realtime import RealTimeDriver
from smartcube.session import tracked_cube
from smartcube.session.link import LinkPhase
from smartcube.storage.cubes import KnownCubes
from smartcube.tracking.log import Source
from tests.bluetooth.running import QUICK, TORNADO_LE, UUID, called_off, once, running, until

SCRAMBLED = Cube.random(Random(3))
WITH_MAC = [name for name, protocol in PROTOCOLS.items() if protocol.needs_mac]


class App:
    def __init__(self, **options):
        self.phases = []
        self.driver = RealTimeDriver(BluetoothSource(timing=QUICK, **options), self._observe)
        self.driver.feed(SessionSettings(guidance=Guidance.OFF, scrambles=False))

    @property
    def view(self):
        return self.driver.session.view

    async def follows(self, cube):
        wanted = (LinkPhase.CONNECTED, "synced", cube.simulated.physical)
        await until(lambda: (self.view.link.phase, self.view.sync, self.view.cube) == wanted)

    def _observe(self, effects, view):
        if [view.link.phase] != self.phases[-1:]:
            self.phases.append(view.link.phase)


@pytest.mark.parametrize("name", PROTOCOLS)
async def test_a_cube_is_found_tracked_lost_and_regained(bluez, name):
    cube, app = bluez.cube(PROTOCOLS[name], SCRAMBLED), App()
    async with running(app.driver.run()):
        await app.follows(cube)
        moves = ["R", "U'", "F", "D", "L'", "B"]
        for move in moves:
            cube.turn(move)
            await app.follows(cube)
        assert [str(entry.turn.move) for entry in app.view.recent if entry.turn] == moves

        cube.sleep()
        await until(lambda: app.view.link.phase is LinkPhase.RECONNECTING)
        cube.turn("R U R' U' F D L B R' F")
        cube.awake = True
        await app.follows(cube)
        cube.turn("U")
        await app.follows(cube)
    assert " ".join(app.phases) == (
        "idle scanning connecting verifying connected reconnecting verifying connected"
    )
    assert (app.view.link.rejected, cube.connections, cube.connected) == (0, 2, False)
    assert KnownCubes().last().protocol == name


@pytest.mark.parametrize("name", WITH_MAC)
async def test_where_addresses_are_hidden_the_mac_comes_from_the_advertisement(bluez, name):
    cube, app = bluez.cube(PROTOCOLS[name], SCRAMBLED, address=UUID), App()
    async with running(app.driver.run()):
        await app.follows(cube)
    assert KnownCubes().macs()[UUID] == PROTOCOLS[name].example.mac


@pytest.mark.parametrize("name", ["moyu32", "qiyi"])
async def test_with_no_other_clue_the_mac_is_guessed_from_a_padded_name(bluez, name):
    protocol, app = PROTOCOLS[name], App()
    padded = protocol.example.name.ljust(21)
    cube = bluez.cube(protocol, SCRAMBLED, name=padded, address=UUID, manufacturer_data={})
    async with running(app.driver.run()):
        await app.follows(cube)
    assert app.view.link.device.guessed
    assert KnownCubes().macs()[UUID] == protocol.example.mac


async def test_a_wrong_mac_is_never_called_connected_and_gives_way_to_the_right_one(bluez):
    cube, app = bluez.cube(PROTOCOLS["gan-gen2"], SCRAMBLED), App(mac="12:34:56:78:9A:BC")
    async with running(app.driver.run()):
        await app.follows(cube)
    assert app.phases[-4:] == ["verifying", "connecting", "verifying", "connected"]
    assert app.phases.count("connected") == 1


async def test_a_link_that_dies_silently_is_noticed_and_replaced(bluez):
    cube, app = bluez.cube(PROTOCOLS["gan-gen2"], SCRAMBLED), App()
    async with running(app.driver.run()):
        await app.follows(cube)
        cube.mute = True
        cube.turn("R U F")
        await until(lambda: app.view.link.phase is LinkPhase.RECONNECTING)
        cube.mute = False
        await app.follows(cube)


@pytest.mark.parametrize("interval", [0.05, 0.06])
async def test_a_gen1_loses_no_turn_at_fifteen_a_second(bluez, monkeypatch, interval):
    monkeypatch.setattr(tracked_cube, "BATTERY_MS", 700)
    cube, app = bluez.cube(PROTOCOLS["gan-gen1"], interval=interval), App()
    turns = Random(1).choices(list(QUARTER_TURNS), k=45)
    async with running(app.driver.run()):
        await app.follows(cube)
        # Turns are paced by the reads, and not by a clock that a busy machine would outrun.
        before = len(cube.operations)
        for number, turn in enumerate(turns):
            reads = before + number / 15 / (2 * interval)
            await until(lambda reads=reads: len(cube.operations) >= reads)
            cube.turn(turn)
        await app.follows(cube)
    entries = app.driver.session.cube.tracker.log.entries[1:]
    assert [it.turn and str(it.turn.move) for it in entries] == turns
    assert Source.INFERRED not in {it.turn.source for it in entries}


@pytest.mark.parametrize("hidden", [{}, {"address": UUID, "manufacturer_data": {}}])
async def test_a_tornado_v4_le_is_followed(bluez, hidden):
    cube, app = bluez.cube(TORNADO_LE, SCRAMBLED, **hidden), App()
    async with running(app.driver.run()):
        await app.follows(cube)
    assert cube.connections == 1


@pytest.mark.parametrize("name", PROTOCOLS)
async def test_a_strange_name_hides_no_protocol_from_someone_who_gives_the_address(bluez, name):
    cube = bluez.cube(PROTOCOLS[name], SCRAMBLED, name="Cube 2027")
    app = App(address=cube.address)
    async with running(app.driver.run()):
        await app.follows(cube)


@pytest.mark.parametrize("mtu", [23, 40, 51])
async def test_packets_that_are_cut_short_are_not_blamed_on_the_mac(bluez, mtu):
    bluez.cube(PROTOCOLS["qiyi"], mtu=mtu)
    with pytest.raises(SmartcubeError, match=f"packets are cut short at {mtu - 3} bytes"):
        await App().driver.run()


async def test_a_system_that_understates_the_mtu_is_not_believed(bluez, monkeypatch):
    monkeypatch.setattr(BleakGATTCharacteristic, "max_write_without_response_size", 20)
    cube, app = bluez.cube(PROTOCOLS["qiyi"], SCRAMBLED), App()
    once(monkeypatch, BleakClient, "write_gatt_char", called_off)
    async with running(app.driver.run()):
        await app.follows(cube)
        cube.turn("R")
        await app.follows(cube)
