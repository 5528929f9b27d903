"""No packet of this cube is published, so these are built from its documented layout."""

from itertools import permutations

import pytest

from protocols import heykube
from protocols.base import SOLVED_FACELETS
from protocols.events import Battery, Rejected, Snapshot, Turn, Turns
from protocols.operations import Read
from tests.protocols.bench import after, host_of, moves, only

SOLVED = bytes.fromhex("0000000000000000000800")


def receive(data, characteristic=heykube.STATE):
    return host_of("heykube").receive(characteristic, data)


def test_the_reset_value():
    assert host_of("heykube").request_reset()[0].data == SOLVED


def test_a_state_after_u():
    edge_rank = 39916800 + 3628800 + 362880  # 1 2 3 0 4 5 …, so 11! + 10! + 9!
    corner_rank = list(permutations(range(8))).index((1, 2, 3, 0, 4, 5, 6, 7))
    pieces = (edge_rank | corner_rank << 41).to_bytes(11, "little")
    state = Snapshot(after(SOLVED_FACELETS, "U"), counter=7, clock=1500)
    assert receive(pieces + b"\x07" + b"\xff" * 8 + b"\x0f\x00\x03") == [
        Turns((Turn("U", 7, 1500),), state)
    ]


def test_orientations_have_slot_0_as_their_highest_digit():
    pieces = (0b110000000000 << 29 | int("12000000", 3) << 57).to_bytes(11, "little")
    (state,) = receive(pieces + b"\0" + b"\xff" * 9 + bytes(2))
    shown = [
        "".join(state.facelets[at] for at in slot) for slot in ((7, 19), (8, 20, 9), (2, 11, 45))
    ]
    assert shown == ["FU", "FRU", "BUR"]


def test_every_move_code():
    (turns,) = receive(SOLVED + bytes.fromhex("0c ffffff 103254 98badc 0000"))
    assert moves(turns.turns) == "U L F R B D U' L' F' R' B' D'"


def test_a_short_notification_is_read_in_full_but_a_short_read_is_not_repeated():
    host = host_of("heykube")
    assert Read(heykube.STATE) in host.receive(heykube.STATE, SOLVED + bytes(9))
    assert [type(event) for event in host.receive(heykube.STATE, SOLVED)] == [Rejected]


def test_a_rank_out_of_range_is_refused():
    assert only(Rejected, receive((479001600).to_bytes(23, "little")))


@pytest.mark.parametrize(("volts", "percent"), [(2.5, 0), (3.75, 50), (4.0, 90), (4.5, 100)])
def test_battery(volts, percent):
    value = (1 << 12 | round(volts * 512)).to_bytes(2, "little")
    assert receive(value, heykube.CHARGE) == [Battery(percent, charging=True)]
