from dataclasses import astuple

import pytest

from protocols.base import SOLVED_FACELETS
from protocols.events import Battery, Doubt, Rejected, Snapshot, Turn, Turns
from protocols.gocube import frame
from tests.protocols.bench import after, host_of, moves, newest_turns

STATE = bytes.fromhex(
    "2A4002000200000000000202010101030303010101020202020201010102030000"
    "000303030303040404040404040404050505050505050505030006000606080D0A"
)
AFTER_R = Snapshot(after(SOLVED_FACELETS, "R"), angles=(2, 2, 0, 0, 2, 1))
TURN, R = bytes.fromhex("2A060108063F0D0A"), Turns((Turn("R", angle=2),))


def receive(*packets):
    host = host_of("gocube")
    return [event for packet in packets for event in host.receive("", packet)]


def test_published_frames():
    assert receive(TURN, STATE, bytes.fromhex("2A0505063A0D0A")) == [R, AFTER_R, Battery(6)]
    (held,) = receive(bytes.fromhex("2A1C033130373132232D31393839232D3131353533232D33393137E20D0A"))
    assert astuple(held) == pytest.approx((-0.2395, 0.6549, 0.1216, -0.7063), abs=1e-4)


def test_several_turns_in_a_frame_are_several_events():
    said = receive(frame(1, bytes(byte for code in range(12) for byte in (code, 0))))
    assert moves(newest_turns(said)) == "B B' F F' U U' D D' R R' L L'"


@pytest.mark.parametrize("size", [1, 20, 70, 200])
def test_frames_may_be_split_or_joined(size):
    stream = TURN + STATE + TURN
    assert receive(*(stream[at : at + size] for at in range(0, len(stream), size))) == [
        R,
        AFTER_R,
        R,
    ]


def test_a_frame_that_is_never_finished_does_not_swallow_the_next():
    assert receive(STATE[:20], TURN) == [Rejected("The packet was cut short."), R]


def test_a_short_turn_frame_is_doubted():
    assert [type(event) for event in receive(frame(1, b"\x08"))] == [Doubt]
