"""MAC addresses, and where a brand reveals them. macOS hides the address itself."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field


def parse_mac(text: str) -> str | None:
    """`AA:BB:CC:DD:EE:FF` from twelve hex digits in any case and with any usual separators."""
    digits = re.sub(r"[\s:：.-]", "", text)
    return _written(bytes.fromhex(digits)) if re.fullmatch("[0-9A-Fa-f]{12}", digits) else None


def reversed_octets(mac: str) -> bytes:
    """A MAC as cubes send it, last octet first. Empty if the text is no MAC."""
    return bytes.fromhex((parse_mac(mac) or "").replace(":", ""))[::-1]


def _written(octets: bytes) -> str:
    return octets.hex(":").upper()


def _tail(name: str) -> str:
    """The last two octets of the MAC, where the name ends in them."""
    found = re.search("[_-]([0-9A-Fa-f]{4})$", name)
    return _written(bytes.fromhex(found[1])) if found else ""


@dataclass(frozen=True, slots=True)
class MacClues:
    company: int
    """The id of the manufacturer data that holds the MAC."""
    company_mask: int = 0xFFFF
    """The bits of that id which are the same on every cube."""
    lead: bytes = b""
    """What comes before the MAC. Only its length is relied on."""
    at_end: bool = False
    """The MAC is the last six bytes, whatever their place, and the name confirms it."""
    guesses: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The likely first four octets, by the start of the name. The first match counts."""

    def advertised(self, name: str, manufacturer_data: Mapping[int, bytes]) -> list[str]:
        macs = []
        for company, value in manufacturer_data.items():
            if company & self.company_mask == self.company and len(value) >= 6:
                through_mac = value if self.at_end else value[: len(self.lead) + 6]
                macs.append(_written(through_mac[-6:][::-1]))
        return [mac for mac in macs if not self.at_end or mac.endswith(_tail(name))]

    def advertise(self, mac: str) -> dict[int, bytes]:
        return {self.company: self.lead + reversed_octets(mac)}

    def guessed(self, name: str) -> list[str]:
        heads = next((heads for start, heads in self.guesses.items() if name.startswith(start)), ())
        return [f"{head}:{tail}" for head in heads if (tail := _tail(name))]
