"""scan, track and doctor, as a script would run them."""

import asyncio
import json
import signal

import pytest

from protocols.registry import PROTOCOLS
from smartcube.cube.state import Cube
from smartcube.storage.recording.format import FORMAT
from tests.bluetooth.running import started, until

GAN = PROTOCOLS["gan-gen2"]


async def line_with(process, **wanted):
    while not wanted.items() <= (line := json.loads(await process.stdout.readline())).items():
        pass
    return line


async def test_scan_prints_json(bluez):
    cube = bluez.cube(GAN)
    async with started("scan", "--json", "--seconds", "0.2") as process:
        out, err = await process.communicate()
    found = {"name": cube.name, "address": cube.address, "rssi": -60, "brand": "GAN"}
    assert (process.returncode, json.loads(out), err) == (0, [found], b"")


async def test_a_name_cannot_steer_the_terminal(bluez, smartcube):
    bluez.cube(GAN, name="GAN\x1b[2J")
    ran = await asyncio.to_thread(smartcube, "scan", "--seconds", 0.1)
    assert ran.out.splitlines()[1].split()[:5] == ["GAN", "[2J", "GAN", "-60", "dBm"]


async def test_an_empty_scan_says_what_to_try(bluez, smartcube):
    ran = await asyncio.to_thread(smartcube, "scan", "--json", "--seconds", 0.01)
    assert (ran.code, ran.out) == (0, "[]\n")
    assert "Turn a face" in ran.err


async def test_track_follows_until_ctrl_c_and_its_recording_replays(bluez, smartcube, tmp_path):
    cube, recording = bluez.cube(GAN, Cube.of("F")), tmp_path / "bug.jsonl"
    async with started("track", "--json", "--record", recording) as process:
        await line_with(process, sync="synced")
        cube.turn("R U'")
        await line_with(process, event="move", move="R")
        last = await line_with(process, event="move", move="U'")
        process.send_signal(signal.SIGINT)
        _, err = await process.communicate()
    assert last["state"] == Cube.of("F R U'").facelets
    assert (process.returncode, err, cube.connected) == (0, b"", False)
    assert json.loads(smartcube("replay", recording, "--json").out)["final"] == last["state"]


async def test_ctrl_c_while_connecting_calls_the_connection_off(bluez):
    bluez.cube(GAN)
    bluez.delays["Connect"] = 60
    async with started("track", "--json") as process:
        await until(lambda: "Connect" in bluez.calls, seconds=60)
        process.send_signal(signal.SIGINT)
        _, err = await process.communicate()
    assert (process.returncode, err, bluez.calls[-1]) == (0, b"", "Disconnect")


async def test_track_stops_by_itself_and_closes_the_link(bluez, smartcube):
    cube = bluez.cube(GAN)
    ran = await asyncio.to_thread(smartcube, "track", "--seconds", 2)
    assert (ran.code, cube.connections, cube.connected) == (0, 1, False)
    assert cube.name in ran.out + ran.err


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("scan --json", "no D-Bus"),
        ("track", "no D-Bus"),
        ("track --mac 12:34", "not a MAC address"),
        ("scan --seconds nan", "above 0"),
        ("track --seconds -1", "above 0"),
    ],
)
def test_a_failure_is_one_sentence(smartcube, command, cause):
    ran = smartcube(*command.split())
    assert (ran.code, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert cause in ran.err


async def test_doctor_finds_all_well(bluez, smartcube):
    cube = bluez.cube(GAN)
    ran = await asyncio.to_thread(smartcube, "doctor", "--seconds", 0.1)
    findings = dict(line.split(maxsplit=1) for line in ran.out.splitlines())
    assert ran.code == 0
    assert [findings[part] for part in ("window", "bluetooth", "cubes")] == ["ok", "ok", cube.name]


def test_doctor_reports_every_problem(smartcube, monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.setenv(name, "")
    ran = smartcube("doctor", "--json")
    problems = json.loads(ran.out)["problems"]
    assert ran.code == 1
    assert "no display" in problems["window"]
    assert "no D-Bus" in problems["bluetooth"]


async def test_sigterm_closes_the_link(bluez):
    cube = bluez.cube(GAN)
    async with started("track", "--json") as process:
        await line_with(process, sync="synced")
        process.terminate()
        _, err = await process.communicate()
    assert (err, cube.connected) == (b"", False)


async def test_track_replaces_a_recording_only_once_a_cube_is_linked(bluez, smartcube, tmp_path):
    recording = tmp_path / "old.jsonl"
    old = json.dumps({"format": FORMAT, "version": 1}).encode() + b"\n"
    recording.write_bytes(old)
    await asyncio.to_thread(smartcube, "track", "--seconds", 0.2, "--record", recording)
    assert recording.read_bytes() == old
    cube = bluez.cube(GAN)
    async with started("track", "--json", "--record", recording) as process:
        await line_with(process, sync="synced")
    assert cube.name in recording.read_text()


async def test_track_goes_on_unrecorded_when_the_disk_is_full(bluez):
    cube = bluez.cube(GAN)
    async with started("track", "--json", "--record", "/dev/full") as process:
        await line_with(process, sync="synced")
        cube.turn("R")
        await line_with(process, event="move", move="R")
        process.send_signal(signal.SIGINT)
        _, err = await process.communicate()
    assert (process.returncode, err.count(b"\n"), b"No space" in err) == (0, 1, True)
