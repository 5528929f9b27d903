"""What every protocol promises, with its host talking to its firmware."""

import copy
import math
from dataclasses import astuple
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from protocols.base import SOLVED_FACELETS
from protocols.events import Battery, Doubt, Event, Hardware, History, Orientation, Rejected, Turns
from protocols.operations import Operation, Read, Subscribe, Write
from protocols.registry import PROTOCOLS
from smartcube.cube import Cube
from tests.protocols.bench import QUARTER_TURNS, Bench, moves, newest_turns, only, snapshots

SCRAMBLED = Cube.random(Random(1)).facelets
COUNTED = {"gan-gen1", "gan-gen2", "gan-gen3", "gan-gen4", "moyu32", "heykube"}
TURNS_PER_PACKET = {
    "gan-gen1": 6,
    "gan-gen2": 7,
    "moyu32": 5,
    "qiyi": 10,
    "giiker": 2,
    "heykube": 18,
}
WITH_HISTORY = ["gan-gen2", "gan-gen3", "gan-gen4", "heykube"]
WITH_GYRO = ["gan-gen1", "gan-gen2", "gan-gen4", "moyu32", "moyu-mhc", "qiyi", "gocube"]
WITH_CHECKSUM = ["gan-gen3", "gan-gen4", "qiyi", "gocube"]

every_protocol = pytest.mark.parametrize("model", PROTOCOLS)


def random_moves(count, seed=2):
    return Random(seed).choices(QUARTER_TURNS, k=count)


def started(model, **settings):
    bench = Bench(model, SCRAMBLED, counter=240, **settings)
    bench.start()
    return bench


def exercised(model):
    """A bench on which every kind of packet and request has passed."""
    bench = started(model)
    for move in random_moves(3):
        bench.turn(move)
    bench.hold(Orientation(), ms=1200)
    host = bench.host
    bench.run(host.request_battery() + host.request_history(243, 3) + host.request_reset())
    return bench


def test_there_are_ten():
    assert set(PROTOCOLS) == COUNTED | {"moyu-mhc", "qiyi", "gocube", "giiker"}


@every_protocol
def test_starting_brings_state_battery_and_details(model):
    said = Bench(model, SCRAMBLED, counter=240).start()
    counter = 240 if model in COUNTED else None
    assert {(s.facelets, s.counter) for s in snapshots(said)} == {(SCRAMBLED, counter)}
    assert only(Battery, said) == [Battery(87)]
    assert bool(only(Hardware, said)) == (model != "qiyi")
    assert not only(Rejected | Doubt, said)


@every_protocol
def test_random_turns_across_the_counter_wrap(model):
    bench, made = started(model), random_moves(300)
    assert set(made) == set(QUARTER_TURNS)
    for count, move in enumerate(made, 1):
        said = bench.turn(move) + bench.hold(Orientation(), ms=50)
        (turns,) = only(Turns, said)
        known = min(count, TURNS_PER_PACKET.get(model, 1))
        assert moves(turns.turns[-known:]).split() == made[count - known : count]
        counters = [(240 + count - age) % 256 if model in COUNTED else None for age in range(known)]
        assert [turn.counter for turn in turns.turns[-known:]] == counters[::-1]
        assert not only(Rejected | Doubt, said)
        for state in snapshots(said + bench.run(bench.host.request_state())):
            assert (state.facelets, state.counter) == (bench.firmware.facelets, counters[0])


@pytest.mark.parametrize("model", ["gan-gen1", "gan-gen2", "moyu32"])
def test_intervals_are_unknown_when_zero_or_saturated(model):
    bench = started(model)
    pauses = [100, 150, 65534, 70_000, 0]
    said = [event for pause in pauses for event in bench.turn("R", pause=pause)]
    assert [turn.interval for turn in newest_turns(said)[1:]] == [150, 65534, None, None]


@pytest.mark.parametrize(
    ("model", "lap_ms"),
    [
        ("gan-gen3", 2**32),
        ("gan-gen4", 2**32),
        ("qiyi", 2**32 * 0.625),
        ("moyu-mhc", 65_536_000),
        ("heykube", 128_000),
    ],
)
def test_clocks_keep_rising_across_their_wrap(model, lap_ms):
    bench, pauses = started(model, clock=lap_ms - 1000), [300, 300, 300, 300, 100_000, 100_000]
    turns = newest_turns([event for pause in pauses for event in bench.turn("F", pause=pause)])
    assert [b.clock - a.clock for a, b in pairwise(turns)] == pytest.approx(pauses[1:], abs=2)


@every_protocol
def test_reset_makes_the_firmware_solved_and_says_so(model):
    bench = started(model)
    said = bench.run(bench.host.request_reset())
    assert bench.firmware.facelets == snapshots(said)[-1].facelets == SOLVED_FACELETS
    assert not only(Rejected, said)


@every_protocol
def test_nothing_but_a_reset_changes_the_firmware_state(model):
    bench = started(model)
    host = bench.host
    bench.run(host.request_state() + host.request_battery() + host.request_history(240, 4))
    assert bench.firmware.facelets == SCRAMBLED


@pytest.mark.parametrize("model", WITH_HISTORY)
@pytest.mark.parametrize("newest", [254, 255, 0, 1, 2, 27, 28])
@pytest.mark.parametrize("count", [1, 2, 5, 30, 39])
def test_history_holds_all_that_was_asked_for_and_nothing_false(model, newest, count):
    bench = Bench(model, SCRAMBLED, counter=(newest - 42) % 256)
    made = {}
    for move in random_moves(42):
        bench.turn(move, lost=True)
        made[bench.firmware.counter] = move
    replies = only(History, bench.run(bench.host.request_history(newest, count)))
    told = [(turn.counter, turn.move) for reply in replies for turn in reply.turns]
    assert count <= len(told)
    assert told == list(made.items())[-len(told) :]


@pytest.mark.parametrize("model", WITH_GYRO)
@pytest.mark.parametrize("parts", [(0.1, -0.3, 0.5, 0.8), (-0.7, 0.2, -0.1, -0.4)])
def test_orientation_arrives_in_the_common_axes(model, parts):
    held = [part / math.hypot(*parts) for part in parts]
    seen = only(Orientation, started(model).hold(Orientation(*held)))[-1]
    assert abs(sum(a * b for a, b in zip(held, astuple(seen), strict=True))) > 0.99999


@every_protocol
def test_a_copied_host_goes_its_own_way(model):
    bench = started(model)
    bench.turn("U")
    twin = copy.deepcopy(bench)
    said = bench.turn("L'")
    assert moves(newest_turns(said)) == "L'"
    assert twin.turn("L'") == said


@every_protocol
def test_operations_suit_the_services_and_subscribing_comes_first(model):
    bench = exercised(model)
    offered = {c: how for its in bench.protocol.services.values() for c, how in its.items()}
    for operation in bench.operations:
        needed = {Subscribe: "notify", Read: "read", Write: "write"}[type(operation)]
        assert any(how.startswith(needed) for how in offered[operation.characteristic])
    for subscription in only(Subscribe, bench.operations):
        assert subscription.optional == (subscription.characteristic in bench.protocol.extras)
    first_write = bench.operations.index(only(Write, bench.operations)[0])
    assert not only(Subscribe, bench.operations[first_write:])


def damaged(data):
    yield from (data[:length] for length in range(len(data)))
    for bit in range(8 * len(data)):
        yield (int.from_bytes(data) ^ 1 << bit).to_bytes(len(data))
    yield data + data


@every_protocol
def test_cut_and_flipped_packets_never_raise_or_spoil_later_ones(model):
    bench = exercised(model)
    said = [
        item
        for characteristic, data in dict.fromkeys(bench.packets)
        for packet in damaged(data)
        for item in bench.host.receive(characteristic, packet)
    ]
    assert all(isinstance(item, Event | Operation) for item in said)
    assert only(Rejected, said)
    bench.turn("B")
    assert snapshots(bench.run(bench.host.request_state()))[-1].facelets == bench.firmware.facelets


@pytest.mark.parametrize("model", WITH_CHECKSUM)
def test_a_checksum_lets_no_damaged_turn_through(model):
    bench = started(model)
    bench.turn("D'")
    characteristic, data = bench.packets[-1]
    for packet in list(damaged(data))[:-1]:
        assert not only(Turns, bench.host.receive(characteristic, packet))


@every_protocol
@given(packets=st.lists(st.binary(max_size=100) | st.binary(min_size=20, max_size=23), max_size=4))
def test_random_bytes_never_raise_at_either_end(model, packets):
    bench = started(model)
    for characteristic in (c for its in bench.protocol.services.values() for c in its):
        for packet in packets:
            said = bench.host.receive(characteristic, packet)
            assert all(isinstance(item, Event | Operation) for item in said)
            bench.firmware.on_write(characteristic, packet, 0)
