"""Simulated firmware, the stand-in BlueZ, unmodified bleak, and the real driver and session."""

from random import Random

import pytest

from protocols.registry import PROTOCOLS
from smartcube.activities.base import Guidance, SessionSettings
from smartcube.bluetooth import BluetoothSource
from smartcube.cube.state import Cube
from smartcube.runtime.realtime import RealTimeDriver
from smartcube.session.link import LinkPhase
from smartcube.storage.cubes import KnownCubes
from tests.bluetooth.running import QUICK, UUID, running, until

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
