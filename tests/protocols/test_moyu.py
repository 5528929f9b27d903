import struct
from dataclasses import astuple

import pytest

from protocols import moyu32
from protocols import moyu_mhc as mhc
from protocols.base import SOLVED_FACELETS, Identity
from protocols.events import Battery, Doubt, Hardware, Rejected, Snapshot, Turn, Turns
from protocols.operations import Write
from tests.protocols.bench import Bench, after, host_of, moves, newest_turns, only

MY32, MY33 = "CF:30:16:00:A3:88", "CF:30:16:02:AF:9E"
FIVE = [("U", 19633), ("U'", 3084), ("U", 409), ("R", 7363), ("U", 158)]


@pytest.mark.parametrize(
    ("mac", "wire", "expected"),
    [
        (MY32, "F9CF45C2C65607F376A4D558E42A67358325E518", Hardware("WCU_MY32", "2.1", "2.7")),
        (MY32, "802F8CAA83729FB9BC280078806C6EE9852BD9F4", Battery(38)),
        (
            MY32,
            "3F868AC18653A991616C1E6AE9E32B92A92A04F4",
            Turns(tuple(Turn(move, 6 + n, None, ms) for n, (move, ms) in enumerate(FIVE))),
        ),
        (
            MY33,
            "73C0AF23FE6592830088D1854046ED5CE3A1546E",
            Snapshot(after(SOLVED_FACELETS, "U"), 212),
        ),
    ],
)
def test_published_packets(mac, wire, expected):
    assert host_of("moyu32", mac).receive("", bytes.fromhex(wire)) == [expected]
    assert only(Rejected, host_of("moyu32", "CF:30:16:01:A3:88").receive("", bytes.fromhex(wire)))


def test_the_information_request_goes_first():
    wires = [write.data.hex().upper() for write in only(Write, host_of("moyu32", MY32).start())]
    assert wires[:2] == [
        "2F28F2443217FF17E9441E6208AEB36B0293003B",
        "EC35B7ABFE2B0814EF879B84A913E54F7D78075C",
    ]


def test_all_three_requests_are_repeated_until_a_state_has_come():
    bench = Bench("moyu32")
    assert bench.host.request_state() == only(Write, bench.host.start())
    bench.start()
    assert len(bench.host.request_state()) == 1


def test_a_wrong_guess_costs_one_write():
    bench = Bench("moyu32", identity=Identity("WCU_MY32_6B2D", "CF:30:16:01:6B:2D", guessed=True))
    host = bench.host
    bench.start()
    assert only(Rejected, bench.turn("R"))
    bench.run(host.start() + host.request_state() + host.request_battery() + host.request_reset())
    assert len(only(Write, bench.operations)) == 1


def test_a_right_guess_leads_to_the_other_requests():
    example = moyu32.PROTOCOL.example
    bench = Bench("moyu32", identity=Identity(example.name, example.mac, guessed=True))
    opening = bench.host.start()
    assert len(only(Write, opening)) == 1
    assert [type(event) for event in bench.run(opening)] == [Hardware, Snapshot, Battery]


class TestFirstModel:
    """No packet of this cube is published, so these are built from its documented layout."""

    @pytest.fixture
    def host(self):
        return host_of("moyu-mhc")

    def rotate(self, host, *records, second=0):
        data = b"".join(struct.pack("<HHBb", second, 0x8000, *record) for record in records)
        return host.receive(mhc.ROTATIONS, bytes([len(records)]) + data)

    def test_faces_directions_and_clock(self, host):
        said = [e for face in range(6) for e in self.rotate(host, *[(face, 108)] * 3, second=2)]
        said += self.rotate(host, *[(3, -108)] * 3, second=2)
        assert moves(newest_turns(said)) == "D L B R F U R'"
        assert {turn.clock for turn in newest_turns(said)} == {2500}

    def test_a_turn_counts_as_it_passes_half_way(self, host):
        counts = [len(self.rotate(host, (4, 36), second=step)) for step in range(9)]
        assert counts == [0, 0, 0, 0, 1, 0, 0, 0, 0]

    def test_a_wobble_is_no_turn(self, host):
        assert self.rotate(host, (4, -72), (4, 108), (4, -36)) == []

    def test_a_repeated_packet_is_not_added_twice(self, host):
        assert self.rotate(host, *[(0, 108)] * 3)
        assert self.rotate(host, *[(0, 108)] * 3) == []

    def test_a_face_left_askew_is_doubted_once_when_a_neighbour_turns(self, host):
        self.rotate(host, (3, 108))
        assert not only(Doubt, self.rotate(host, *[(1, 108)] * 3))
        assert only(Doubt, self.rotate(host, *[(5, 108)] * 3))
        assert not only(Doubt, self.rotate(host, *[(4, 108)] * 3))

    def test_a_short_report_is_doubted(self, host):
        assert only(Doubt, host.receive(mhc.ROTATIONS, bytes([2]) + bytes(6)))

    def test_state_with_a_face_part_turned(self, host):
        # After R, face by face in the order D L B R F U, then the six positions.
        nibbles = "002002002 111111111 225225225 333333333 044044044 554554554 000400"
        body = b"\x3a" + bytes.fromhex(nibbles.replace(" ", "")[::-1])[::-1]
        assert host.receive(mhc.REPLIES, b"\x00\x20" + body[:18]) == []
        said = host.receive(mhc.REPLIES, b"\x01\x21" + body[18:])
        assert said == [Snapshot(after(SOLVED_FACELETS, "R"))]
        assert moves(newest_turns(self.rotate(host, (3, 36)))) == "R"
        assert only(Rejected, host.receive(mhc.REPLIES, b"\x01\x21" + body[18:]))

    def test_halves_of_two_replies_are_not_joined(self, host):
        body = b"\x3a" + mhc.SOLVED
        assert host.receive(mhc.REPLIES, b"\x00\x20" + body[:18]) == []
        host.request_state()
        said = host.receive(mhc.REPLIES, b"\x00\x21" + body[18:])
        assert only(Rejected, said)
        assert not only(Snapshot, said)

    def test_requests(self, host):
        state, battery, about = (write.data.hex() for write in only(Write, host.start()))
        assert (state[:6], battery[:6], about[:6]) == ("00102a", "011043", "021062")
        assert len(state) == 40

    def test_battery_and_orientation(self, host):
        assert host.receive(mhc.REPLIES, bytes.fromhex("00105301003c00")) == [Battery(60, True)]
        (held,) = host.receive(mhc.GYRO, struct.pack("<I4f", 0, 0.1, 0.3, 0.3, 0.9))
        assert astuple(held) == pytest.approx((0.1, 0.3, 0.9, 0.3))
