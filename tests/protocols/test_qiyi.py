from dataclasses import astuple

import pytest

from protocols import qiyi
from protocols.base import SOLVED_FACELETS, Identity
from protocols.cipher import Aes
from protocols.events import Battery, Snapshot, Turn, Turns
from protocols.operations import Subscribe, Write
from tests.protocols.bench import Bench, after, host_of, only

HELLO = "875645036E710313A144D257847F7FA4E296D2558345D42D6882F6B9D32D9BE5"
WELCOME = (
    "ACD76F9630C2B60C2D1D946AC32F11D49CCD2F402FA46B8A"
    "7ADC0870FE251DFBB2F9F895DB26E6989C26CAEAAD1DF856"
)
U_AFTER_R = (
    "8F3A5C2DD4B7435AD5799639C0016E2E15EBB35550907C7E12FE79D87C8A0FC9"
    "0844C78BCB18158010FDEFC72192E82AAADD489DE230471C6D8B42A8CD6CEDDD"
    "AADD489DE230471C6D8B42A8CD6CEDDD14E7C0BAFEB6F7373B4329B636BB3DDC"
)
IDENTITY = Identity("XMD-TornadoV4-i-034C", "CC:A6:00:00:03:4C")


def write(wire):
    return Write(qiyi.LINE, bytes.fromhex(wire), response=False)


@pytest.fixture
def host():
    return host_of("qiyi", IDENTITY.mac)


def test_the_hello_follows_subscribing_and_its_reply_is_acknowledged(host):
    assert host.start() == [Subscribe(qiyi.LINE), write(HELLO)]
    assert host.receive(qiyi.LINE, bytes.fromhex(WELCOME)) == [
        Snapshot(SOLVED_FACELETS, clock=968434716 * 0.625),
        Battery(99),
        write("1F9A991AF103A71AE0B1E217C1D32292"),
    ]


def test_a_turn_comes_with_history_and_state(host):
    r, u = 968439063 * 0.625, 968439339 * 0.625
    state = Snapshot(after(SOLVED_FACELETS, "R U"), clock=u)
    assert host.receive(qiyi.LINE, bytes.fromhex(U_AFTER_R)) == [
        Turns((Turn("R", clock=r), Turn("U", clock=u)), state)
    ]


def test_the_firmware_sends_what_the_real_cube_sent():
    firmware = qiyi.QiyiFirmware(IDENTITY, SOLVED_FACELETS)
    firmware.battery = 99
    (welcome,) = firmware.on_write(qiyi.LINE, bytes.fromhex(HELLO), 968434716 * 0.625)
    firmware.turn("R", after(SOLVED_FACELETS, "R"), 968439063 * 0.625)
    (turn,) = firmware.turn("U", after(SOLVED_FACELETS, "R U"), 968439339 * 0.625)
    assert (welcome.data, turn.data) == (bytes.fromhex(WELCOME), bytes.fromhex(U_AFTER_R))


def test_orientation(host):
    (held,) = host.receive(qiyi.LINE, bytes.fromhex("2CD322E4C813863EAAC4182B687EC590"))
    assert astuple(held) == pytest.approx((-0.596, -0.580, -0.423, -0.352), abs=0.003)


@pytest.mark.parametrize(("alg", "reads_again"), [("", False), ("R", True)])
def test_the_solved_flag_is_acknowledged_and_checked(host, alg, reads_again):
    facelets, unused = after(SOLVED_FACELETS, alg), qiyi.UNUSED_SLOT * 11
    move = qiyi.Move.of(
        opcode=3, clock=0x39B94F1D, facelets=facelets, code=9, history=unused, solved=1
    )
    said = host.receive(qiyi.LINE, qiyi.seal(Aes(qiyi.KEY), move.data))
    acknowledgement = write("FF1E0AB5A3E4FEFCC3E6B874C39BE1A1")
    assert only(Write, said) == [acknowledgement] + [write(HELLO)] * reads_again


def test_a_hello_with_the_wrong_mac_meets_silence():
    bench = Bench("qiyi", identity=IDENTITY)
    assert bench.start() + bench.turn("R") == []
