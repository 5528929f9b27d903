"""The connection's states, with the test playing the session."""

import asyncio
import os
import sys

import pytest

from protocols.gan import gen1
from protocols.operations import Read, Subscribe, Write
from protocols.registry import PROTOCOLS
from smartcube.bluetooth import BluetoothSource, Nearby, scan
from smartcube.bluetooth.states import TRANSITIONS, State, Trigger
from smartcube.bluetooth.timing import Timing
from smartcube.errors import SmartcubeError
from smartcube.session.link import HangUp, HangUpCause, LinkPhase
from smartcube.storage.cubes import KnownCubes
from tests.bluetooth.bluez import ADAPTER_PATH, SECOND_ADAPTER_PATH, RefusedError
from tests.bluetooth.running import UUID, Script, running, until

GAN = PROTOCOLS["gan-gen2"]
NOTIFY, WRITE = "28be4cb6-cd67-11e9-a32f-2a2ae2dbcce4", "28be4a4a-cd67-11e9-a32f-2a2ae2dbcce4"
OTHER_MAC = "12:34:56:78:9A:BC"


def test_the_user_can_redirect_from_every_state_and_every_state_can_be_reached():
    assert {TRANSITIONS[state][Trigger.REDIRECTED] for state in State} == {State.SEARCHING}
    assert {state for row in TRANSITIONS.values() for state in row.values()} == set(State)


def test_backing_off_doubles_up_to_a_limit():
    assert [Timing().back_off(each) for each in (0, 1, 2, 5, 10**6)] == [0.25, 0.5, 1, 8, 8]


async def test_scanning_lists_cubes_alone_strongest_first(bluez):
    bluez.cube(GAN, name="GAN far   ", address="00:00:00:00:00:01", rssi=-80)
    bluez.cube(GAN, name="GAN near", address="00:00:00:00:00:02", rssi=-40)
    bluez.cube(GAN, name="Kettle", address="00:00:00:00:00:03")
    assert await scan(0.1) == [
        Nearby("GAN near", "00:00:00:00:00:02", -40, "GAN"),
        Nearby("GAN far", "00:00:00:00:00:01", -80, "GAN"),
    ]
    assert not bluez.scanners


async def test_the_live_list_follows_a_cube_that_is_nameless_at_first_and_then_sleeps(bluez):
    cube = bluez.cube(GAN, name="")
    async with Script(automatic=False) as script:
        await script.says(LinkPhase.SCANNING, "one app at a time")
        assert script.lists == [[]]
        cube.name = "GAN12ui"
        await until(lambda: script.lists[-1] == [Nearby("GAN12ui", cube.address, -60, "GAN")])
        cube.sleep()
        await until(lambda: script.lists[-1] == [])
    assert cube.connections == 0


async def test_the_window_connects_by_itself_only_to_the_cube_it_remembers(bluez):
    neighbour, cube = bluez.cube(GAN, address=OTHER_MAC, rssi=-30), bluez.cube(GAN)
    async with Script(automatic=False) as script:
        await script.says(LinkPhase.SCANNING)
        script.source.choose(cube.address)
        device = await script.verified()
    async with Script(automatic=False) as script:
        assert await script.verified() == device == KnownCubes().last()
        script.source.disconnect()
        await script.says(LinkPhase.SCANNING, "Looking for cubes")
        await until(lambda: bluez.scanners)
        await asyncio.sleep(0.15)
        assert not cube.connected
    assert (neighbour.connections, cube.connections) == (0, 2)


async def test_a_cube_is_remembered_only_once_verified(bluez):
    bluez.cube(GAN)
    async with Script() as script:
        await script.linked()
    assert KnownCubes().last() is None


async def test_an_address_picks_the_cube_whatever_its_name(bluez):
    bluez.cube(GAN)
    cube = bluez.cube(GAN, address=OTHER_MAC, name="?#!")
    async with Script(OTHER_MAC.lower()) as script:
        assert (await script.linked()).address == cube.address


async def test_a_cube_that_the_system_still_holds_is_taken_over(bluez):
    cube = bluez.cube(GAN)
    cube.advertise()
    cube.connect()
    assert [each.rssi for each in await scan(0.01)] == [None]
    async with Script() as script:
        assert (await script.linked()).mac == GAN.example.mac
    assert not cube.connected


@pytest.mark.parametrize("adapter", [ADAPTER_PATH, SECOND_ADAPTER_PATH])
async def test_a_held_cube_is_found_on_either_adapter_within_the_first_scan(bluez, adapter):
    bluez.plug_in(SECOND_ADAPTER_PATH)
    cube = bluez.cube(GAN)
    cube.advertise(adapter)
    cube.connect(adapter)
    async with Script(timing={"scan_round": 600}) as script:
        assert (await script.linked()).address == cube.address
    assert cube.connections == 1


async def test_a_cube_that_the_system_has_forgotten_is_found_again(bluez):
    cube = bluez.cube(GAN)
    async with Script() as script:
        device = await script.verified()
        cube.sleep()
        await until(lambda: cube.path not in bluez.objects)
        cube.awake = True
        assert await script.verified() == device


async def test_a_cube_that_falls_asleep_as_it_is_called_is_connected_once_it_wakes(bluez):
    cube = bluez.cube(GAN)
    bluez.delays["Connect"] = 0.1
    async with Script(cube.address, automatic=False, timing={"connect": 1}) as script:
        await until(lambda: "Connect" in bluez.calls)
        cube.sleep()
        await until(lambda: "Disconnect" in bluez.calls)
        cube.awake = True
        await script.verified()


async def test_a_scan_that_is_never_answered_is_begun_again(bluez):
    bluez.cube(GAN)
    bluez.starts_to_lose = 1
    async with Script(timing={"scan_start": 1}) as script:
        await script.verified()
    assert bluez.starts_to_lose == 0


async def test_a_scan_that_joins_another_lists_what_that_one_has_heard(bluez):
    cube = bluez.cube(GAN)
    cube.advertise()
    cube.advertise = lambda _: None  # The adapter reports each device once in a scan.
    assert await scan(0.01) == [Nearby(cube.name, cube.address, -60, "GAN")]
    assert await scan(0.01) == []


async def test_quitting_waits_for_a_disconnection_that_takes_twice_the_usual_time(bluez):
    cube = bluez.cube(GAN)
    bluez.delays["Disconnect"] = 4.6
    async with Script() as script:
        await script.verified()
    assert not cube.connected


async def test_a_read_is_not_queued_twice_and_an_urgent_one_goes_between_the_others(bluez):
    cube = bluez.cube(PROTOCOLS["gan-gen1"])
    times, state, motion = Read(gen1.TIMES), Read(gen1.STATE), Read(gen1.MOTION)
    async with Script() as script:
        await script.linked()
        for operation in [times, state, times, gen1.READ_TURNS, gen1.READ_TURNS]:
            script.source.perform(operation)
        perform = cube.simulated.perform

        def poll_again(*arguments):
            if len(cube.operations) == 1:
                script.source.perform(gen1.READ_TURNS)
            return perform(*arguments)

        cube.simulated.perform = poll_again
        await until(lambda: state in cube.operations)
    assert cube.operations == [motion, times, motion, state]


async def test_a_read_after_a_write_is_made_although_one_waits_before_it(bluez):
    cube = bluez.cube(PROTOCOLS["gan-gen1"])
    operations = [Read(gen1.STATE), Write(gen1.STATE, bytes(18)), Read(gen1.STATE)]
    async with Script() as script:
        await script.linked()
        for operation in operations:
            script.source.perform(operation)
        await until(lambda: cube.operations == operations)


async def test_a_device_with_a_strange_name_that_hangs_up_is_left_alone(bluez):
    device = bluez.cube(PROTOCOLS["gocube"], name="Door lock")
    async with Script(device.address, automatic=False) as script:
        await script.linked()
        device.disconnect()
        await script.says(LinkPhase.FAILED, "Door lock is not a cube")
    assert device.connections == 1


async def test_a_silent_device_with_a_strange_name_is_not_asked_for_its_mac(bluez):
    device = bluez.cube(PROTOCOLS["qiyi"], name="Kettle")
    async with Script(device.address, automatic=False) as script:
        await script.linked()
        script.source.perform(HangUp(HangUpCause.UNVERIFIED))
        await script.says(LinkPhase.FAILED, "Kettle is not a cube")


async def test_a_device_with_only_a_cubes_name_is_passed_over_untouched(bluez):
    stranger = bluez.cube(GAN, name="GANDALF", address=OTHER_MAC, services={UUID.lower(): {}})
    async with Script() as script:
        await script.says(LinkPhase.SCANNING, "GANDALF is not a cube")
        cube = bluez.cube(GAN)
        assert (await script.linked()).address == cube.address
    assert (stranger.connections, stranger.connected, stranger.operations) == (1, False, [])
    with pytest.raises(SmartcubeError, match="GANDALF is not a cube"):
        await Script(OTHER_MAC).source.run([].append)


@pytest.mark.parametrize("vanishes", [True, False])
async def test_a_device_that_takes_no_connection_gives_way_to_a_cube(bluez, vanishes):
    def refuse(_):
        phone.awake = not vanishes
        cubes.append(bluez.cube(GAN))
        raise RefusedError("org.bluez.Error.Failed", "No")

    cubes = []
    phone = bluez.cube(GAN, name="Gina", address=OTHER_MAC, connect=refuse)
    async with Script(timing={"give_way": 5}) as script:
        assert (await script.verified()).address == cubes[0].address
    assert len(cubes) == 1


async def test_a_cube_that_has_worked_is_waited_for_whatever_else_is_near(bluez):
    cube = bluez.cube(GAN)
    async with Script() as script:
        device = await script.verified()
        neighbour = bluez.cube(GAN, address=OTHER_MAC)
        cube.sleep()
        await until(lambda: any(each.address == OTHER_MAC for each in script.lists[-1]))
        cube.awake = True
        assert await script.verified() == device
    assert neighbour.connections == 0


async def test_a_mac_that_the_first_advertisement_lacks_is_waited_for(bluez):
    cube = bluez.cube(
        GAN, address=UUID, manufacturer_data={0x6162: bytes.fromhex("743a00ffffff64")}
    )
    async with Script(timing={"advertisement": 60}) as script:
        await until(lambda: any(script.lists))
        cube.manufacturer_data = {0x0501: bytes.fromhex("00000022fb9d506c54")}
        assert (await script.linked()).mac == "54:6C:50:9D:FB:22"


async def test_each_candidate_mac_is_tried_once_and_then_the_user_is_asked(bluez):
    bluez.cube(PROTOCOLS["moyu32"], address=UUID, name="WCU_MY33_AF9E", manufacturer_data={})
    async with Script(UUID, OTHER_MAC, automatic=False) as script:
        tried = []
        for _ in range(4):
            device = await script.linked()
            tried.append((device.mac, device.guessed))
            script.source.perform(HangUp(HangUpCause.UNVERIFIED))
        assert OTHER_MAC in await script.says(LinkPhase.NEEDS_MAC)
    guesses = [(f"CF:30:16:{byte}:AF:9E", True) for byte in ("02", "01", "00")]
    assert tried == [(OTHER_MAC, False), *guesses]


async def test_a_typed_mac_is_asked_for_only_once(bluez):
    cube = bluez.cube(GAN, address=UUID, manufacturer_data={})
    with pytest.raises(SmartcubeError, match=r"needs its MAC address.*--mac"):
        await Script().source.run([].append)
    async with Script(UUID, automatic=False) as script:
        await script.says(LinkPhase.NEEDS_MAC)
        assert not cube.connected
        with pytest.raises(SmartcubeError, match="MAC address"):
            script.source.use_mac("12:34")
        script.source.use_mac(OTHER_MAC.lower())
        assert (await script.verified()).mac == OTHER_MAC
    async with Script() as script:
        assert (await script.linked()).mac == OTHER_MAC


def test_a_malformed_mac_is_refused_at_once():
    with pytest.raises(SmartcubeError, match="MAC address"):
        BluetoothSource(mac="GAN")


async def test_a_mac_that_has_worked_is_not_blamed_for_silence(bluez):
    bluez.cube(GAN)
    async with Script() as script:
        device = await script.verified()
        script.source.perform(HangUp(HangUpCause.SILENT))
        for _ in range(3):
            assert await script.linked() == device
            script.source.perform(HangUp(HangUpCause.UNVERIFIED))
        await script.says(LinkPhase.FAILED, "sends no readable state")
        assert await script.verified() == device


async def test_a_goodbye_closes_the_link_and_says_how_to_wake_the_cube(bluez):
    cube = bluez.cube(GAN)
    async with Script() as script:
        await script.verified()
        cube.awake = False
        script.source.perform(HangUp(HangUpCause.GOODBYE))
        await script.says(LinkPhase.RECONNECTING, "went to sleep")
        await until(lambda: not cube.connected)
        cube.awake = True
        await script.verified()


async def test_operations_keep_their_order_behind_a_slow_subscription(bluez):
    cube = bluez.cube(
        GAN, services={next(iter(GAN.services)): {NOTIFY: ["notify"], WRITE: ["write"]}}
    )
    bluez.delays["StartNotify"] = 0.2
    async with Script() as script:
        await script.linked()
        writes = [Write(WRITE, bytes([number] * 20)) for number in range(12)]
        absent = [Subscribe(UUID.lower(), optional=True), Read(UUID.lower())]
        for operation in [Subscribe(NOTIFY), *absent, *writes, writes[0]]:
            script.source.perform(operation)
        script.source.perform(Write(WRITE, b"last", response=False))
        await until(lambda: len(cube.operations) == 14)
    assert cube.operations == [Subscribe(NOTIFY), *writes, Write(WRITE, b"last", response=True)]


@pytest.mark.parametrize("fault", ["refused", "stuck"])
async def test_a_link_that_cannot_subscribe_is_replaced(bluez, fault):
    cube = bluez.cube(GAN)
    if fault == "refused":
        bluez.refusals["StartNotify"] = "org.bluez.Error.Failed", "Operation failed"
    else:
        bluez.delays["StartNotify"] = 60
    async with Script(timing={"operation": 0.2}) as script:
        await script.linked()
        script.source.perform(Subscribe(NOTIFY))
        await script.linked()
    assert cube.connections == 2


@pytest.mark.parametrize("step", ["StartDiscovery", "StopDiscovery", "Connect", "StartNotify"])
async def test_quitting_at_any_step_leaves_nothing_open(bluez, step):
    cube = bluez.cube(GAN)
    await scan(0)  # bleak starts one lasting task of its own.
    tasks = asyncio.all_tasks()
    bluez.calls.clear()
    bluez.delays[step] = 0.1
    async with Script() as script:
        if step == "StartNotify":
            await script.linked()
            script.source.perform(Subscribe(NOTIFY))
        await until(lambda: step in bluez.calls)
    await asyncio.sleep(0.15)
    assert (cube.connected, bluez.scanners, asyncio.all_tasks()) == (False, set(), tasks)


@pytest.mark.parametrize("step", ["StartDiscovery", "Connect"])
async def test_another_cube_can_be_chosen_at_any_step(bluez, step):
    first, second = bluez.cube(GAN), bluez.cube(GAN, address=OTHER_MAC)
    bluez.delays[step] = 0.1
    async with Script(first.address, automatic=False) as script:
        await until(lambda: step in bluez.calls)
        script.source.choose(second.address)
        assert (await script.linked()).address == second.address
        assert not first.connected


async def test_a_hundred_reconnects_leak_no_task_and_no_file_descriptor(bluez):
    def held():
        return len(asyncio.all_tasks()), len(os.listdir("/proc/self/fd"))  # noqa: PTH208

    cube = bluez.cube(GAN)
    async with Script() as script:
        await script.verified()
        await asyncio.sleep(0.01)
        before = held()
        for count in range(100):
            if count % 2:
                cube.disconnect()
            else:
                script.source.perform(HangUp(HangUpCause.SILENT))
            await script.verified()
        await asyncio.sleep(0.01)
        assert (held(), cube.connections) == (before, 101)


async def test_macos_hears_about_permission_before_bluetooth_is_touched(bluez, monkeypatch):
    script, calls_by_then = Script(), []
    monkeypatch.setattr(sys, "platform", "darwin")

    def feed(news):
        monkeypatch.setattr(sys, "platform", "linux")
        calls_by_then.append((news, list(bluez.calls)))

    async with running(script.source.run(feed)):
        news, calls = (await until(lambda: calls_by_then))[0]
    assert "Privacy & Security > Bluetooth" in news.message
    assert calls == []
