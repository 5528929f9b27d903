"""The real commands and the real window, through bleak, D-Bus, BlueZ and the kernel."""

import asyncio
import json
from contextlib import asynccontextmanager
from random import Random
from time import monotonic

import pytest
from bleak import BleakScanner

from protocols.registry import PROTOCOLS
from smartcube.cube import Cube
from smartcube.cube.alg import QUARTER_TURNS
from tests.bluetooth.running import TORNADO_LE, running, shown, started, until
from tests.gui.driving import User

pytestmark = pytest.mark.asyncio(loop_scope="session")

GAN, GEN1, QIYI = PROTOCOLS["gan-gen2"], PROTOCOLS["gan-gen1"], PROTOCOLS["qiyi"]
SCRAMBLED = Cube.random(Random(3))
PATIENCE_SECONDS = 90


class Track:
    """`smartcube track`, and all that it has said."""

    def __init__(self, process):
        self.process = process
        self.lines = []

    def events(self, name):
        return [line for line in self.lines if line["event"] == name]

    async def says(self, text):
        before = len(self.lines)
        await self._until(lambda: any(text in it.get("message", "") for it in self.lines[before:]))

    async def follows(self, cube):
        def is_in_step():
            phases, last = [line["phase"] for line in self.events("link")], self.lines[-1]
            said = phases[-1], last["sync"], last["state"]
            return said == ("connected", "synced", cube.simulated.physical.facelets)

        await self._until(lambda: self.lines and is_in_step())

    async def listen(self):
        async for line in self.process.stdout:
            print(line.decode(), end="")  # pytest shows it if the test fails.
            self.lines.append(json.loads(line))

    async def _until(self, condition):
        await until(lambda: condition() or self.process.returncode is not None, PATIENCE_SECONDS)
        assert condition(), await self.process.stderr.read()


@asynccontextmanager
async def tracking(*arguments):
    async with started("track", "--json", *arguments, seconds=None) as process:
        track = Track(process)
        async with running(track.listen()):
            yield track


async def let_go(cube):
    """The kernel says that a link is closed before the connection event that closes it."""
    await until(lambda: not cube.connected, 1)


async def turn_fast(cube, count, per_second=15):
    turns, began = Random(count).choices(list(QUARTER_TURNS), k=count), monotonic()
    for number, turn in enumerate(turns):
        await asyncio.sleep(began + number / per_second - monotonic())
        cube.turn(turn)
    return turns


async def assert_keeps_up(cube, count):
    async with tracking() as track:
        await track.follows(cube)
        turns = await turn_fast(cube, count)
        await track.follows(cube)
        assert [line["move"] for line in track.events("move")] == turns
        assert "inferred" not in {line["source"] for line in track.events("move")}
        assert track.events("resync") == []


@pytest.mark.parametrize("name", PROTOCOLS)
async def test_no_turn_is_lost_at_fifteen_a_second(put_in_range, name):
    await assert_keeps_up(await put_in_range(PROTOCOLS[name], SCRAMBLED), 150)


@pytest.mark.parametrize(("interval", "count"), [(0.03, 150), (0.06, 1000)])
async def test_a_gen1_keeps_up_at_any_usual_interval(put_in_range, interval, count):
    """The long run lasts until the battery is read again."""
    await assert_keeps_up(await put_in_range(GEN1, interval=interval), count)


@pytest.mark.parametrize("name", PROTOCOLS)
async def test_a_cube_sleeps_and_wakes_and_is_let_go_at_the_end(put_in_range, name):
    cube = await put_in_range(PROTOCOLS[name], SCRAMBLED)
    async with tracking() as track:
        await track.follows(cube)
        cube.sleep()
        await track.says("Turn a face")
        cube.turn("R U R' U' F D L B R' F")
        cube.awake = True
        await track.follows(cube)
        cube.turn("U")
        await track.follows(cube)
        track.process.terminate()
        assert await track.process.wait() == 0
        assert await track.process.stderr.read() == b""
        await let_go(cube)


async def test_a_cube_goes_out_of_range_and_comes_back(put_in_range):
    cube = await put_in_range(GAN)
    async with tracking() as track:
        await track.follows(cube)
        cube.is_in_range = False
        cube.turn("R U F")
        await track.says("Lost")
        cube.is_in_range = True
        await track.follows(cube)


async def test_a_link_that_outlived_a_kill_is_taken_over(put_in_range):
    cube = await put_in_range(GAN)
    async with tracking() as track:
        await track.follows(cube)
    cube.turn("R U")
    (link,) = cube.chip.links
    async with tracking() as track:
        await track.follows(cube)
        assert list(cube.chip.links) == [link]


@pytest.mark.parametrize("holder", [0, 1])
async def test_such_a_link_is_found_on_either_of_two_adapters(guest, put_in_range, holder):
    await guest.plug_in(1)
    try:
        await guest.power(1 - holder, on=False)
        cube = await put_in_range(GAN)
        async with tracking() as track:
            await track.follows(cube)
        await guest.power(1 - holder, on=True)
        for _ in range(4):  # bleak picks an adapter at random in each process.
            async with tracking() as track:
                await track.follows(cube)
        assert list(cube.chip.links) == list(guest.adapters[holder].links)
    finally:
        await guest.unplug(1)


async def test_the_second_adapter_takes_over_from_one_that_is_unplugged(guest, put_in_range):
    cube = await put_in_range(GAN)
    async with tracking() as track:
        await track.follows(cube)
        await guest.plug_in(1)
        await guest.unplug(0)
        try:
            cube.turn("R U F")
            await track.follows(cube)
            assert guest.adapters[1].links
        finally:
            await guest.plug_in(0)
            await guest.unplug(1)


async def test_bluetooth_is_switched_off_and_on(guest, put_in_range):
    cube = await put_in_range(GAN)
    async with tracking() as track:
        await track.follows(cube)
        await asyncio.gather(track.says("Bluetooth is off"), guest.power(0, on=False))
        cube.turn("R U F")
        await guest.power(0, on=True)
        await track.follows(cube)


@pytest.mark.parametrize("signal", ["TERM", "KILL"])
async def test_bluetoothd_ends_and_is_started_again(guest, put_in_range, signal):
    cube = await put_in_range(GAN)
    async with tracking() as track:
        await track.follows(cube)
        try:
            await asyncio.gather(track.says("is not running"), guest.stop_bluetoothd(signal))
        finally:
            await guest.start_bluetoothd()
        cube.turn("R U F")
        await track.follows(cube)


async def test_bluetoothd_is_back_before_its_crash_is_noticed(guest, put_in_range):
    cube = await put_in_range(GAN)
    async with tracking() as track:
        await track.follows(cube)
        await guest.stop_bluetoothd("KILL")
        await guest.start_bluetoothd()
        cube.turn("R U F")
        await track.follows(cube)


async def scanned(seconds):
    async with started("scan", "--json", "--seconds", str(seconds)) as process:
        out, err = await process.communicate()
    return [found["name"] for found in json.loads(out or "[]")], err


async def test_two_programs_begin_to_scan_at_once(guest, put_in_range):
    cube = await put_in_range(GAN)
    guest.adapters[0].hesitation = 1.5  # So that the second asks while the first is waiting
    assert await asyncio.gather(scanned(2), scanned(2)) == [([cube.name], b"")] * 2


async def test_a_scan_joins_one_that_has_already_heard_the_cube(put_in_range):
    cube = await put_in_range(GAN)
    async with BleakScanner() as other:
        await until(lambda: other.discovered_devices)
        assert await scanned(1) == ([cube.name], b"")


async def test_a_tornado_v4_le_is_followed(put_in_range):
    await assert_keeps_up(await put_in_range(TORNADO_LE), 5)


async def test_a_qiyi_with_a_strange_name_is_followed_by_its_address(put_in_range):
    cube = await put_in_range(QIYI, SCRAMBLED, name="Cube 2027")
    async with tracking("--address", cube.address) as track:
        await track.follows(cube)


@pytest.mark.parametrize("mtu", [23, 40])
async def test_a_qiyi_whose_packets_do_not_fit_is_told_from_a_wrong_mac(put_in_range, mtu):
    await put_in_range(QIYI, mtu=mtu)
    async with started("track") as process:
        _, err = await process.communicate()
    assert (process.returncode, b"cut short" in err) == (1, True), err


async def test_the_window_connects_and_guides(put_in_range, qapp):
    user, cube = User(), await put_in_range(GAN, SCRAMBLED)
    try:
        for text in ("Connect a smart cube", cube.name, "Yes, it does"):
            await shown(lambda text=text: user.buttons(text))
            user.click(text)
        await shown(lambda: user.sees("Step 1 of"))
        while user.view.guide and user.view.guide.step_index == 0:
            cube.turn(str(user.view.guide.next_move))
            await shown(lambda: user.view.cube == cube.simulated.physical)
        await shown(lambda: user.sees("Step 2 of"))
        assert user.window.pill.words.text().endswith("In sync")
        await asyncio.to_thread(user.live._session.close)  # The air runs on this thread.
        await let_go(cube)
    finally:
        user.close()
