"""Published packets pin the bytes. Then the quirks of history and of polling."""

from dataclasses import astuple

import pytest

from protocols.base import SOLVED_FACELETS
from protocols.events import (
    Battery,
    Doubt,
    Goodbye,
    Hardware,
    History,
    Orientation,
    Rejected,
    Snapshot,
    Turn,
    Turns,
)
from protocols.gan import common, gen1, gen2, gen3, gen4
from protocols.gan.chained import crc
from protocols.operations import Read, Write
from tests.protocols.bench import Bench, after, host_of, moves, newest_turns, only

MAC = "AA:BB:CC:DD:EE:F0"
CIPHER = common.keys("GAN").cipher(MAC)
AFTER_SEVEN = "UUUBUBLLFURRURULRRUFRUFRDDDBFFRDFRDFLLFDLFDDLBBBLBLDBB"
LOGGED = "LFBUUUUUFUBURRRFRRFFRFFUFFDDDRDDDDDDBLLLLLLLLRRUBBBBBB"
RECOVERED = History((Turn("L'", 0), Turn("U", 1), Turn("L", 2), Turn("U'", 3)))
SEVEN = ["U", "R'", "F", "D'", "L", "B'", "D"]


def one(move, counter, clock):
    return Turns((Turn(move, counter, clock),))


def sealed(plain):
    return CIPHER.encrypt(bytes.fromhex(plain).ljust(20, b"\0"))


def gen4_frame(chain):
    filled = bytes.fromhex(chain).ljust(18, b"\0")
    return CIPHER.encrypt(filled + crc(filled))


EXAMPLES = {
    "gan-gen2": {
        "9a230e47a973e347dfd1ad7ed94e167f71cb9ab9": [Snapshot(SOLVED_FACELETS, 252)],
        "452278a699b4c2663c657c3c79d397ba8cd18581": [Snapshot(AFTER_SEVEN, 3)],
        "1a1c5265a4fddabc1db41bbb7960d61a7c05c311": [
            Turns(tuple(Turn(m, (253 + n) % 256, None, 100 * n + 100) for n, m in enumerate(SEVEN)))
        ],
    },
    "gan-gen3": {
        "6c94c04595dcc456f72603b1e8209a25": [Battery(90)],
        "f0e90473b212c2e3eeefc311940c749333d4b6": [Hardware("icV2S", "15.0", "5.5")],
        "825fb442fbbcebc85488ec9648eec69633ac98": [Snapshot(LOGGED, 14)],
        "f09913b66e93dd0a4ff25637362c36566431": [one("U'", 6, 24222)],
        "3c6d9fb660aad557c1c76980be3ce98326f87b166b": [Battery(90), one("U'", 54, 30772)],
        "07b9c8dfcda7caf9cecc40c26b53022c": [one("F'", 4, 10000)],
        "b8768084fe91e7066e6311fb5b5084b4": [RECOVERED],
    },
    "gan-gen4": {
        "a4b495197fac1a51117ff6c5a66d5d277285c3ed": [Snapshot(SOLVED_FACELETS, 255)],
        "46948f5373b065723012094a44061e75a282682f": [RECOVERED],
        "27aa4f9f8b97fe81ead951539139f26d8783b65a": [one("L'", 5, 10100), one("R", 6, 10102)],
    },
}


@pytest.mark.parametrize(("model", "wire"), [(m, wire) for m in EXAMPLES for wire in EXAMPLES[m]])
def test_published_packets(model, wire):
    assert host_of(model, MAC).receive("", bytes.fromhex(wire)) == EXAMPLES[model][wire]


@pytest.mark.parametrize("model", EXAMPLES)
def test_under_a_wrong_key_nothing_is_believed(model):
    host = host_of(model, "AA:BB:CC:DD:EE:F1")
    said = [event for wire in EXAMPLES[model] for event in host.receive("", bytes.fromhex(wire))]
    assert {type(event) for event in said} == {Rejected}


def test_published_requests():
    third, fourth = host_of("gan-gen3", MAC), host_of("gan-gen4", MAC)
    moyu = host_of("gan-gen2", MAC, name="AiCube")
    for requests, wire in [
        (third.request_state(), "42a256a3e18309deef2c7d2fdb898c3b"),
        (third.request_reset(), "547d537ba89656792ec821bb0cdf48fe"),
        (third.request_history(3, 4), "360d49ff2175562ccbe26e44bf611a79"),
        (fourth.request_history(3, 4), "31f08cc410aa7a0ecb90745fc39619dc622c6765"),
        (moyu.request_state(), "f96a9dee4d6554606537abff7ade0146dc8f7ffa"),
    ]:
        assert requests[0].data.hex() == wire


@pytest.mark.parametrize(
    ("module", "facelets", "counter", "wire"),
    [
        (gen2, AFTER_SEVEN, 3, "452278a699b4c2663c657c3c79d397ba8cd18581"),
        (gen3, LOGGED, 14, "825fb442fbbcebc85488ec9648eec69633ac98"),
        (gen4, SOLVED_FACELETS, 255, "a4b495197fac1a51117ff6c5a66d5d277285c3ed"),
    ],
)
def test_the_firmware_sends_the_published_states(module, facelets, counter, wire):
    firmware = module.PROTOCOL.firmware(host_of("gan-gen2", MAC).identity, facelets, counter)
    assert firmware.send_state()[0].data.hex() == wire


def test_every_live_and_history_code():
    host = host_of("gan-gen4", MAC)
    live = ["02", "42", "20", "60", "08", "48", "01", "41", "10", "50", "04", "44"]
    said = [host.receive("", gen4_frame(f"0107000000000100{code}"))[0] for code in live]
    assert moves(newest_turns(said)) == "U U' R R' F F' D D' L L' B B'"
    (history,) = host.receive("", gen4_frame("d1070b54981076ba32"))
    assert moves(history.turns) == "U U' R R' F F' D D' L L' B B'"


def test_firmware_history_starts_odd_and_reads_as_d_beyond_zero_but_the_host_drops_that():
    bench = Bench("gan-gen4", counter=255)
    for move in ["L'", "U", "L", "U'"]:
        bench.turn(move, lost=True)
    cipher = common.keys("GAN").cipher(bench.protocol.example.mac)
    said = bench.run(bench.host.ask(bytes.fromhex("d10402000800")))
    assert cipher.decrypt(bench.packets[-1].data).hex().startswith("d1050338290000")
    assert said == [RECOVERED]


def test_a_slot_ahead_of_the_counter_is_not_passed_on_until_it_is_asked_for():
    bench = Bench("gan-gen3", counter=3)
    bench.turn("R", lost=True)
    assert bench.run(bench.host.request_history(4, 1)) == [History((Turn("R", 4),))]
    bench.turn("F", lost=True)
    assert bench.run(bench.host.request_history(5, 1)) == [History((Turn("R", 4), Turn("F", 5)))]


def test_goodbyes():
    assert host_of("gan-gen2", MAC).receive("", sealed("d0")) == [Goodbye()]
    assert host_of("gan-gen4", MAC).receive("", gen4_frame("ea0103")) == [Goodbye()]
    chain = bytes.fromhex("110103")
    third = CIPHER.encrypt((b"\x55" + chain + crc(chain)).ljust(16, b"\0"))
    assert host_of("gan-gen3", MAC).receive("", third) == [Goodbye()]


def test_gen4_skips_unknown_messages_and_refuses_one_that_overruns():
    host = host_of("gan-gen4", MAC)
    assert host.receive("", gen4_frame("ee03010203ef020025")) == [Battery(37)]
    assert only(Rejected, host.receive("", gen4_frame("ef110025")))


def test_gen2_history_stops_at_an_unused_slot():
    packet = gen2.Move.of(counter=9, codes=[2, 5, 31, 0, 0, 0, 0]).data
    (turns,) = host_of("gan-gen2", MAC).receive("", sealed("2" + packet.hex()[1:]))
    assert turns == Turns((Turn("F'", 8), Turn("R", 9)))


def keyed_gen1(version):
    host = host_of("gan-gen1")
    assert host.receive(gen1.VERSION, bytes.fromhex(version)) == []
    return host, host.receive(gen1.SYSTEM_ID, bytes.fromhex("a1b2c3d4e5f6"))


def test_gen1_published_values():
    host, said = keyed_gen1("010008")
    assert only(Hardware, said) == [Hardware(firmware_version="1.0.8")]

    def read(characteristic, wire):
        return host.receive(characteristic, bytes.fromhex(wire))

    assert read(gen1.CHARGE, "f6803d16a0de24fcb7cac9ddef6f8917e923") == [Battery(40)]
    assert read(gen1.STATE, "927aa23dcc31222879b9de84712f3fe1c95d9a") == [
        Snapshot(after(SOLVED_FACELETS, "U"), 95)
    ]
    assert read(gen1.MOTION, "7ba3769521f4fa79f96d3ea9d78abf735c992a")[1:] == [Read(gen1.TIMES)]
    (turns,) = read(gen1.TIMES, "102e6365fd7196d8e76906ba3188ae35247a72")
    assert moves(turns.turns) == "U' R R' B B' D"
    timed = [(turn.counter, turn.interval) for turn in turns.turns]
    assert timed == [(125 + n, 400 + 100 * n) for n in range(6)]


@pytest.mark.parametrize(
    ("version", "wire"),
    [
        ("010007", "96fe05fe46ce000000fa0000820203050f1109"),
        ("010008", "7ba3769521f4fa79f96d3ea9d78abf735c992a"),
        ("010100", "c909fb0dabf95e4db646ff865305e4404ed074"),
    ],
)
def test_gen1_key_depends_on_the_firmware(version, wire):
    (held,) = keyed_gen1(version)[0].receive(gen1.MOTION, bytes.fromhex(wire))
    assert astuple(held) == pytest.approx((0.6284, -0.0221, -0.7770, 0.0309), abs=1e-4)


def test_gen1_names_a_firmware_whose_key_is_unknown():
    assert keyed_gen1("020000")[1] == [Rejected("No key is known for firmware 2.0.0.")]


def test_gen1_resets_in_plain_text():
    solved = bytes.fromhex("00002400499224496d92dbb64992b6246ddb")
    assert keyed_gen1("010100")[0].request_reset()[0] == Write(gen1.STATE, solved)


def test_gen1_doubts_a_half_turn_counted_as_one():
    host, _ = keyed_gen1("010007")
    host.receive(gen1.MOTION, gen1.Motion.of(counter=1).data)
    host.receive(gen1.MOTION, gen1.Motion.of(counter=2, oldest_first=bytes(5) + b"\4").data)
    assert only(Doubt, host.receive(gen1.TIMES, gen1.Times.of(counter=2).data))


class TestGen1Polling:
    @pytest.fixture
    def bench(self):
        bench = Bench("gan-gen1")
        bench.start()
        return bench

    def read(self, bench, characteristic):
        return bench.host.receive(characteristic, bench.firmware.on_read(characteristic, 0))

    def test_an_idle_cube_yields_no_turns(self, bench):
        assert bench.run(bench.host.request_turns()) == [Orientation()]

    def test_lost_key_material_is_read_again(self):
        bench = Bench("gan-gen1")
        bench.run(bench.host.start()[:1])
        assert bench.host.request_turns() == []
        assert Snapshot(SOLVED_FACELETS, 0) in bench.run(bench.host.request_state())

    def test_lost_times_are_read_again(self, bench):
        bench.turn("R", lost=True)
        assert Read(gen1.TIMES) in self.read(bench, gen1.MOTION)
        assert newest_turns(bench.run(bench.host.request_turns())) == [Turn("R", 1, None, 1200)]

    def test_repeated_results_yield_a_turn_once(self, bench):
        bench.turn("R", lost=True)
        order = [gen1.MOTION, gen1.MOTION, gen1.TIMES, gen1.TIMES, gen1.MOTION]
        assert moves(newest_turns([e for c in order for e in self.read(bench, c)])) == "R"

    def test_times_that_are_ahead_are_matched_by_counter(self, bench):
        bench.turn("R", lost=True)
        self.read(bench, gen1.MOTION)
        bench.turn("U", lost=True, pause=77)
        assert newest_turns(self.read(bench, gen1.TIMES)) == [Turn("R", 1, None, 1200)]

    def test_the_state_does_not_overtake_its_turns(self, bench):
        bench.turn("R", lost=True)
        said = only(Turns | Snapshot, bench.run(bench.host.request_state()))
        assert [type(event) for event in said] == [Turns, Snapshot]

    def test_a_state_that_was_read_after_more_turns_waits_for_them_and_their_times(self, bench):
        bench.turn("R", lost=True)
        assert self.read(bench, gen1.STATE) == [gen1.READ_TURNS]
        bench.turn("U", lost=True, pause=77)
        turns, state = only(Turns | Snapshot, bench.run([gen1.READ_TURNS]))
        assert [turn.interval for turn in turns.turns[-2:]] == [1200, 77]
        assert state == Snapshot(after(SOLVED_FACELETS, "R"), 1)

    def test_a_second_state_waits_no_longer(self, bench):
        bench.turn("R", lost=True)
        self.read(bench, gen1.STATE)
        assert self.read(bench, gen1.STATE) == [Snapshot(after(SOLVED_FACELETS, "R"), 1)]
