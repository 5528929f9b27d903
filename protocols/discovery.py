"""From what a scan and a connection reveal, to a protocol and the identity that it needs."""

import re
from collections.abc import Collection, Mapping

from protocols.base import Identity, Protocol
from protocols.mac import parse_mac
from protocols.registry import PROTOCOLS

__all__ = [
    "advertisement",
    "brand_of",
    "choose_protocol",
    "identities",
    "is_no_cube",
    "is_two_by_two",
    "parse_mac",
]

_BORROWED_PROTOCOLS = {
    "AiCube": "MoYu",
    "MG": "Monster Go",
    "Mi Smart": "Xiaomi",
    "Rubik": "Rubik's",
    "XMD": "X-Man",
}
_TWO_BY_TWO = re.compile("Gi2|Hi-G-123XE|GAN251ui|GANic251|GoCube2x2|WCU_MY22", re.IGNORECASE)
_NO_CUBE = re.compile("GAN.*(Timer|Robot)|GANBOT|QY-(Timer|Adapter)", re.IGNORECASE)


def is_two_by_two(name: str | None) -> bool:
    """These offer the same services as their makers' 3×3×3s, so only the name tells."""
    return bool(_TWO_BY_TWO.match(_trimmed(name)))


def is_no_cube(name: str | None) -> bool:
    """Whether this is a cube maker's timer or robot."""
    return bool(_NO_CUBE.match(_trimmed(name)))


def brand_of(name: str | None) -> str | None:
    """The maker of the cube that advertises this name, or None if it is no cube we know."""
    name = _trimmed(name)
    if is_two_by_two(name) or is_no_cube(name):
        return None
    for protocol in PROTOCOLS.values():
        if name.startswith(protocol.prefixes):
            others = (brand for at, brand in _BORROWED_PROTOCOLS.items() if name.startswith(at))
            return next(others, protocol.brand)
    return None


def choose_protocol(
    name: str | None, services: Mapping[str, Collection[str]], is_asked_for: bool = False
) -> Protocol | None:
    """The protocol of a device with these services, each given with its characteristics.

    Services that unrelated devices also offer count only together with a cube's name, or where
    the person has asked for this very device.
    """
    name = _trimmed(name)
    if is_two_by_two(name) or is_no_cube(name):
        return None
    offered = {(s.lower(), c.lower()) for s, its in services.items() for c in its}
    possible = [each for each in PROTOCOLS.values() if _needed(each) <= offered]
    for protocol in possible:
        if protocol.is_certain_for(name):
            return protocol
    # Part of what the name promises is a list that the system cut short, and no other protocol.
    named = [each for each in PROTOCOLS.values() if name.startswith(each.prefixes)]
    is_short = any(_needed(each) & offered for each in named)
    return possible[0] if possible and is_asked_for and not is_short else None


def identities(
    protocol: Protocol,
    name: str | None,
    address: str,
    manufacturer_data: Mapping[int, bytes],
    remembered_mac: str = "",
) -> list[Identity]:
    """What to try, best first. With none, only the user can tell the MAC."""
    name, clues = _trimmed(name), protocol.mac_clues
    if clues is None:
        return [Identity(name)]
    known = [*clues.advertised(name, manufacturer_data), *map(parse_mac, (address, remembered_mac))]
    macs = dict.fromkeys([*known, *clues.guessed(name)])
    return [Identity(name, mac, guessed=mac not in known) for mac in macs if mac]


def advertisement(protocol: Protocol, identity: Identity) -> dict[int, bytes]:
    """The manufacturer data that such a cube advertises."""
    return protocol.mac_clues.advertise(identity.mac) if protocol.mac_clues else {}


def _needed(protocol: Protocol) -> set[tuple[str, str]]:
    return {(s, c) for s, its in protocol.services.items() for c in its if c not in protocol.extras}


def _trimmed(name: str | None) -> str:
    return (name or "").strip(" \0")
