"""Real cubes' traffic, against what another library made of it."""

import json
import math
from dataclasses import astuple
from itertools import groupby

import pytest

from protocols.base import SOLVED_FACELETS, Identity
from protocols.discovery import brand_of
from protocols.events import Battery, Doubt, Hardware, Orientation, Rejected, Snapshot, Turns
from protocols.operations import Write
from protocols.registry import PROTOCOLS
from tests.protocols.bench import after, moves, only, snapshots

T = "R U R' U' R' F R R U' R' U' R U R' F'"
CUBES = ["GAN12ui", "GANicXXX", "GANi4", "MY32", "MY33", "Tornado", "GoCube", "Giiker"]
every_cube = pytest.mark.parametrize("cube", CUBES)


class Replayed:
    def __init__(self, path):
        self.file = json.loads(path.read_text())
        device = self.file["device"]
        identity = Identity(device["name"], device.get("mac", ""))
        self.host = PROTOCOLS[self.file["protocol"]["id"]].host(identity)
        self.said = [
            item
            for entry in self.traffic("notify", "read")
            for item in self.host.receive(entry["characteristic"], bytes.fromhex(entry["data"]))
        ]

    def traffic(self, *kinds):
        return [entry for entry in self.file["traffic"] if entry["op"] in kinds]

    def theirs(self, kind):
        return [entry["event"] for entry in self.file["events"] if entry["event"]["type"] == kind]

    @property
    def turning(self):
        """The packets that tell of a new turn. Some are repeats, or come with the first state."""
        distinct = [turns for turns, _ in groupby(only(Turns, self.said))]
        return distinct[1:] if self.file["protocol"]["id"] == "giiker" else distinct


@pytest.fixture
def replayed(capture, cube):
    return Replayed(capture(cube))


@every_cube
def test_every_packet_is_understood(replayed):
    assert brand_of(replayed.file["device"]["name"])
    assert replayed.said
    assert not only(Rejected | Doubt, replayed.said)


@every_cube
def test_turns(replayed, cube):
    ours = moves(turns.turns[-1] for turns in replayed.turning)
    assert ours == ("U' U' " if cube == "MY33" else "") + f"{T} {T}"
    assert ours.endswith(" ".join(event["move"] for event in replayed.theirs("MOVE")))


@every_cube
def test_repeated_turns_agree_with_the_packets_before(replayed):
    made = []
    for packet in replayed.turning:
        made.append(packet.turns[-1])
        assert packet.turns[-len(made) :] == tuple(made[-len(packet.turns) :])


@pytest.mark.parametrize("cube", ["GAN12ui", "GANicXXX", "GANi4", "Tornado"])
def test_times(replayed):
    turns = [packet.turns[-1] for packet in replayed.turning]
    ours = [
        sum(t.interval for t in turns[: n + 1]) if turns[n].interval else turns[n].clock
        for n in range(len(turns))
    ]
    assert ours == pytest.approx([e["cubeTimestamp"] for e in replayed.theirs("MOVE")], abs=1)


@every_cube
def test_every_snapshot_follows_from_the_turns(replayed, cube):
    first = snapshots(replayed.said)[0].facelets
    assert first == after(SOLVED_FACELETS, "U2" if cube == "MY33" else "")
    state, waiting, states = first, replayed.turning, {first}
    for item in replayed.said:
        if waiting and item is waiting[0]:
            state = after(state, waiting.pop(0).turns[-1].move)
            states.add(state)
        assert all(snapshot.facelets == state for snapshot in snapshots([item]))
    assert state == SOLVED_FACELETS
    assert {event["facelets"] for event in replayed.theirs("FACELETS")} <= states


@pytest.mark.parametrize("cube", ["GoCube"])
def test_gocube_angles_follow_the_turns(replayed):
    angles = dict(zip("URFDLB", snapshots(replayed.said)[0].angles, strict=True))
    for item in only(Turns | Snapshot, replayed.said):
        if isinstance(item, Snapshot):
            assert item.angles == tuple(angles.values())
        else:
            (turn,) = item.turns
            angles[turn.move[0]] = (angles[turn.move[0]] + (-1 if "'" in turn.move else 1)) % 4
            assert turn.angle == angles[turn.move[0]]


@every_cube
def test_battery(replayed, cube):
    ours = [percent for percent, _ in groupby(b.percent for b in only(Battery, replayed.said))]
    theirs = [level for level, _ in groupby(e["batteryLevel"] for e in replayed.theirs("BATTERY"))]
    before_their_log_begins = [99] if cube == "MY33" else []
    assert ours == before_their_log_begins + theirs


@every_cube
def test_gyro(replayed):
    ours, theirs = only(Orientation, replayed.said), replayed.theirs("GYRO")
    assert len(ours) >= len(theirs)
    assert bool(ours) == bool(theirs)
    for orientation, event in zip(reversed(ours), reversed(theirs), strict=False):
        # Theirs has y through B and z through U.
        w, x, y, z = (event["quaternion"][part] for part in "wxyz")
        expected = [part / math.hypot(w, x, y, z) for part in (w, x, z, -y)]
        assert astuple(orientation) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("cube", "expected"),
    [
        ("GAN12ui", Hardware("GANuiB3C", "0.3", "7.17")),
        ("GANicXXX", Hardware("GANicEqV", "0.1", "3.12")),
        ("GANi4", Hardware("GANi4", "1.0", "1.12")),
        ("MY32", Hardware("WCU_MY32", "2.1", "2.7")),
        ("MY33", Hardware("WCU_MY33", "3.1", "3.7")),
    ],
)
def test_hardware(replayed, expected):
    assert only(Hardware, replayed.said)[-1] == expected


@every_cube
def test_our_requests_and_acknowledgements_are_those_the_cube_got(replayed):
    host = replayed.host
    ours = only(Write, [*host.request_state(), *host.request_battery(), *replayed.said])
    theirs = {(w["characteristic"], bytes.fromhex(w["data"])) for w in replayed.traffic("write")}
    assert ours
    assert {(write.characteristic, write.data) for write in ours} <= theirs
