import pytest

from protocols import giiker
from protocols.base import SOLVED_FACELETS
from protocols.events import Battery, Snapshot, Turn, Turns
from tests.protocols.bench import after, host_of, moves

SOLVED = "1234567833333333123456789ABC0000"


def receive(wire, characteristic=giiker.STATE):
    return host_of("giiker").receive(characteristic, bytes.fromhex(wire))


def test_published_packets():
    state = Snapshot(after(SOLVED_FACELETS, "R U"))
    assert receive("E7EBE6100A904AA0EE77110D2D8EBD52E38FA791") == [
        Turns((Turn("R"), Turn("U")), state)
    ]
    (turns,) = receive("3A034662B3E983DA7F91A87AB602797619EEA705")
    assert turns.after.facelets == "UUBUUBLLLURRURRBBUFFFFFFFFLRRUDDUDDFBLDLLDLLDDRRDBBRBB"
    assert receive("B555035500000F540F575565B51F", giiker.COMMANDS.notify) == [Battery(85)]


@pytest.mark.parametrize(
    ("codes", "expected"),
    [("11233143", "U' L D' B"), ("52690000", "F' F' R R"), ("41004141", "U"), ("18777777", "B B")],
)
def test_plain_packets_hold_four_moves_and_half_turns_are_two_quarters(codes, expected):
    (turns,) = receive(SOLVED + codes)
    assert moves(turns.turns) == expected


def test_a_state_with_no_usable_move_is_a_snapshot():
    assert receive(SOLVED + "00414141") == [Snapshot(SOLVED_FACELETS)]
