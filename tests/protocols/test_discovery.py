import pytest

from protocols.base import Identity
from protocols.discovery import advertisement, brand_of, choose_protocol, identities, parse_mac
from protocols.gatt import short_uuid
from protocols.registry import PROTOCOLS

MACOS_ADDRESS = "6F2C5E0A-91B4-4C3D-8E77-0123456789AB"
GAN, MOYU, QIYI = PROTOCOLS["gan-gen4"], PROTOCOLS["moyu32"], PROTOCOLS["qiyi"]


def macs(protocol, name, manufacturer_data, address=MACOS_ADDRESS, remembered=""):
    found = identities(protocol, name, address, manufacturer_data, remembered)
    return [identity.mac + "?" * identity.guessed for identity in found]


@pytest.mark.parametrize(
    ("name", "brand"),
    [
        ("GANi4_A26E", "GAN"),
        ("MG3Ai_1234", "Monster Go"),
        ("AiCube2MT", "MoYu"),
        ("WCU_MY33_AF9E", "MoYu"),
        ("MHC-1", "MoYu"),
        ("QY-QYSC-S-D2A1       ", "QiYi"),
        ("XMD-TornadoV4-i-034C ", "X-Man"),
        ("GoCubeX_1", "GoCube"),
        ("Rubiks-12", "Rubik's"),
        ("Hi-G-12DRL", "Giiker"),
        ("Mi Smart Magic Cube", "Xiaomi"),
        ("HEYKUBE-28F1", "HEYKUBE"),
        *[(name, None) for name in (None, "", "QY-Timer", "Gi2-77", "Hi-G-123XE", "Mi Smart Band")],
    ],
)
def test_brands(name, brand):
    assert brand_of(name) == brand


@pytest.mark.parametrize("protocol", PROTOCOLS.values(), ids=PROTOCOLS)
def test_each_example_is_found_from_its_advertisement_and_services(protocol):
    example = protocol.example
    assert brand_of(example.name)
    assert choose_protocol(example.name + "  ", protocol.services) is protocol
    advertised = advertisement(protocol, example)
    assert identities(protocol, example.name + "  ", MACOS_ADDRESS, advertised)[0] == example
    assert protocol.needs_mac == bool(example.mac) == bool(advertised)


def test_without_a_name_only_distinctive_services_count():
    chosen = {model for model, p in PROTOCOLS.items() if choose_protocol(None, p.services) is p}
    assert chosen == {"gan-gen2", "gan-gen4", "moyu32", "giiker", "heykube"}
    assert choose_protocol("Thermometer", PROTOCOLS["gocube"].services) is None
    assert choose_protocol("GAN timer", {short_uuid(0xFFF0): [short_uuid(0xFFF5)]}) is None


def test_gen1_is_tried_last_and_is_not_taken_for_a_qiyi():
    old = PROTOCOLS["gan-gen1"].services
    assert choose_protocol("GANi4", {**old, **GAN.services}) is GAN
    assert choose_protocol("QY-QYSC-S-0001", old) is QIYI


def test_a_giiker_needs_only_its_state_service_and_a_2x2_is_refused():
    services = {short_uuid(0xAADB).upper(): [short_uuid(0xAADC).upper()]}
    assert choose_protocol("GiC1", services).id == "giiker"
    assert choose_protocol("Gi2-1", services) is None


@pytest.mark.parametrize("company", [0x0001, 0x0501, 0x1001])
@pytest.mark.parametrize(
    "value", ["00000022fb9d506c54", "00000022fb9d506c54ffff", "0022fb9d506c54"]
)
def test_gan_mac_in_the_advertisement(company, value):
    advertised = {0x6162: bytes.fromhex("743a00ffffff64"), company: bytes.fromhex(value)}
    assert macs(GAN, "GANi4_FB22", advertised) == ["54:6C:50:9D:FB:22"]


def test_with_no_clue_the_user_must_be_asked():
    assert macs(GAN, "GANi4_FB22", {1: b"\0\0\0"}) == []
    assert macs(MOYU, None, {}) == []


def test_the_order_is_advertisement_address_remembered_guessed():
    advertised = {0x0200: bytes.fromhex("0000309EAF051630CF")}
    assert macs(MOYU, "WCU_MY33_AF9E", advertised, "11:22:33:44:55:66", "cf:30:16:01:af:9e") == [
        "CF:30:16:05:AF:9E",
        "11:22:33:44:55:66",
        "CF:30:16:01:AF:9E",
        "CF:30:16:02:AF:9E?",
        "CF:30:16:00:AF:9E?",
    ]


def test_moyu_data_that_does_not_fit_the_name_is_ignored():
    assert macs(MOYU, "WCU_MY32_A388", {0: bytes(9)})[0] == "CF:30:16:00:A3:88?"


def test_qiyi_macs():
    advertised = {0x0504: bytes.fromhex("4C030000A6CC0102")}
    assert macs(QIYI, "XMD-TornadoV4-i-034C ", advertised) == ["CC:A6:00:00:03:4C"]
    assert macs(QIYI, "QY-QYSC-S-D2A1   ", {}) == ["CC:A3:00:00:D2:A1?", "CC:A3:00:01:D2:A1?"]
    assert macs(QIYI, "QY-QYSC-A-D2A1   ", {})[0] == "CC:A2:00:00:D2:A1?"


def test_a_cube_that_needs_no_mac_gets_none():
    assert identities(PROTOCOLS["gocube"], None, "11:22:33:44:55:66", {}) == [Identity("")]


@pytest.mark.parametrize(
    "text", ["ab:12:34:00:de:ef", " AB-12-34-00-DE-EF\n", "ab123400deef", "ab12.3400.deef"]
)
def test_macs_as_people_type_them(text):
    assert parse_mac(text) == "AB:12:34:00:DE:EF"


@pytest.mark.parametrize("text", ["", "AB:12:34:00:DE", "AB:12:34:00:DE:EG", MACOS_ADDRESS])
def test_what_is_no_mac(text):
    assert parse_mac(text) is None


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
@pytest.mark.parametrize(
    "name",
    [
        "GAN251ui_1A",
        "GANic251_1A",
        "GoCube2x2_1",
        "WCU_MY22_AF9E",
        "GAN Timer",
        "GAN ROBOT",
        "GANBOT-1",
    ],
)
def test_a_2x2_a_timer_or_a_robot_gets_no_protocol_whatever_it_offers(name, case):
    assert brand_of(case(name)) is None
    assert not any(choose_protocol(case(name), each.services) for each in PROTOCOLS.values())
