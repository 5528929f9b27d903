"""Traffic from real cubes, whole and with packets cut out."""

import json

import pytest

from protocols.events import Turns
from smartcube.cube import SOLVED, Cube
from smartcube.session.link import Linked, Packet
from smartcube.session.tracked_cube import Connection
from smartcube.storage.recording import read_inputs
from tests.rig import replayed

T = "R U R' U' R' F R R U' R' U' R U R' F'"
NAMES = ["GAN12ui", "GANicXXX", "GANi4", "MY32", "MY33", "Tornado", "GoCube", "Giiker"]
pytestmark = pytest.mark.parametrize("name", NAMES)


def packets_by_turn(inputs):
    """For each turn, the places of the packets that announce it."""
    host = Connection(next(m.device for _, m in inputs if isinstance(m, Linked)), 0).host
    groups, last = [], None
    for at, (_, message) in enumerate(inputs):
        events = (
            host.receive(message.characteristic, message.data)
            if isinstance(message, Packet)
            else []
        )
        for event in events:
            if isinstance(event, Turns):
                groups += [] if event == last else [[]]
                groups[-1].append(at)
                last = event
    return groups


def with_turns_cut(inputs, count):
    groups = packets_by_turn(inputs)
    for first in range(2, len(groups) - count):
        cut = {at for group in groups[first : first + count] for at in group}
        yield replayed([timed for at, timed in enumerate(inputs) if at not in cut])


def end_of(report):
    moves = " ".join(move["move"] for move in report["moves"])
    return Cube.from_facelets(report["initial"]) * Cube.of(moves)


def test_a_capture_replays_exactly(name, capture, smartcube):
    report = json.loads(smartcube("replay", capture(name), "--json").out)
    opening = "U' U' " if name == "MY33" else ""
    assert " ".join(move["move"] for move in report["moves"]) == f"{opening}{T} {T}"
    assert {move["source"] for move in report["moves"]} == {"reported"}
    assert report["initial"] == Cube.of(opening).facelets
    assert (report["final"], report["sync"]) == (SOLVED.facelets, "synced")
    assert (report["resyncs"], report["rejected"]) == ([], 0)

    second_opinion = json.loads(capture(name).read_text())["events"]
    levels = [each["event"].get("batteryLevel") for each in second_opinion]
    assert report["battery"] == ([level for level in levels if level] or [report["battery"]])[-1]


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_few_cut_turns_are_restored(name, count, capture):
    for report in with_turns_cut(read_inputs(capture(name)), count):
        assert end_of(report).is_solved
        assert (report["final"], report["sync"]) == (SOLVED.facelets, "synced")
        times = [move["ms"] for move in report["moves"]]
        assert times == sorted(times)


def test_twelve_cut_turns_are_never_passed_over(name, capture):
    for report in with_turns_cut(read_inputs(capture(name)), 12):
        assert report["resyncs"]
        assert report["sync"] == "uncertain" or report["final"] == SOLVED.facelets


def test_repeated_and_late_packets_raise_no_alarm(name, capture):
    inputs = read_inputs(capture(name))
    groups = packets_by_turn(inputs)
    noisy = list(inputs)
    for earlier, group in reversed(list(zip(groups, groups[2:], strict=False))):
        ms, packet = inputs[group[0]]
        # A GoCube's packets carry nothing by which a late one could be told.
        late = [] if name == "GoCube" else [(ms, inputs[earlier[0]][1])]
        noisy[group[0] + 1 : group[0] + 1] = [(ms, packet), *late]
    assert replayed(noisy) == replayed(inputs)
