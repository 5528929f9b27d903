"""A host writes only commands known to change nothing, until the user asks for a reset."""

import pytest

from protocols import moyu32, qiyi
from protocols.cipher import Aes
from protocols.events import Orientation
from protocols.gan import common
from protocols.operations import Write
from protocols.registry import PROTOCOLS
from tests.protocols.bench import Bench, only

# The starts of the harmless requests in plain text, and of the reset.
COMMANDS = {
    "gan-gen1": ((), "00002400"),
    "gan-gen2": (("04", "05", "09", "07"), "0a053977"),
    "gan-gen3": (("6801", "6804", "6807", "6803"), "6805053977"),
    "gan-gen4": (("dd0400ed", "dd0400ef", "df03", "d104"), "d20d053977"),
    "moyu32": (("a1", "a3", "a4"), "a20000002492494924926db6db924924b6db6d02"),
    "moyu-mhc": (("02", "03", "0a"), "1a"),
    "qiyi": (("fe15006b010000220600020800", "fe0902", "fe0903"), "fe260417888b313333333313"),
    "gocube": (("32", "33", "56"), "35"),
    "giiker": (("b5", "b7"), "a1"),
    "heykube": ((), "0000000000000000000800"),
}


def plain(protocol, data):
    match protocol.id:
        case "gan-gen2" | "gan-gen3" | "gan-gen4":
            return common.keys("GAN").cipher(protocol.example.mac).decrypt(data)
        case "moyu32":
            return moyu32.KEYS.cipher(protocol.example.mac).decrypt(data)
        case "qiyi":
            return Aes(qiyi.KEY).decrypt(data)
        case "moyu-mhc":
            return bytes([data[2] & 0x1F])
    return data


@pytest.mark.parametrize("model", PROTOCOLS)
def test_only_known_commands_are_written(model):
    harmless, reset = COMMANDS[model]
    bench = Bench(model)
    host = bench.host
    bench.start()
    for move in ["R", "U", "U'", "R'"]:
        bench.turn(move)
        bench.hold(Orientation(), ms=400)
    bench.run(host.request_state() + host.request_battery() + host.request_history(2, 40))
    written = [plain(bench.protocol, write.data).hex() for write in only(Write, bench.operations)]
    assert [request for request in written if not request.startswith(harmless)] == []
    assert plain(bench.protocol, host.request_reset()[0].data).hex().startswith(reset)
