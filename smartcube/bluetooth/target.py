"""The cube being connected to, and the search for the MAC that it needs."""

from dataclasses import dataclass, field
from time import monotonic

from protocols.base import Identity, Protocol
from protocols.discovery import identities
from protocols.registry import PROTOCOLS
from smartcube.bluetooth.advice import unsupported
from smartcube.bluetooth.scanner import Sighting


@dataclass
class Target:
    address: str
    name: str = ""
    given_mac: str = ""
    remembered_mac: str = ""
    is_remembered: bool = False
    """The MAC has worked in an earlier run."""
    protocol: Protocol | None = None
    """Known once its services have been seen."""
    proven: Identity | None = None
    """What has worked in this run. Silence after that is never blamed on the MAC."""
    refuted: list[str] = field(default_factory=list)
    setbacks: int = 0
    """Attempts that have failed since the last that worked."""
    _first_heard: float | None = None

    @property
    def title(self) -> str:
        return self.name or self.address

    @property
    def is_unlikely(self) -> bool:
        """Nothing but its services says that it is a cube, and other devices have those too."""
        is_certain = self.protocol is not None and self.protocol.is_certain_for(self.name)
        return not (is_certain or self.proven or self.is_remembered or self.given_mac)

    def is_ready(self, sighting: Sighting, patience: float) -> bool:
        """Whether this is the cube, and it has advertised enough or had its time to."""
        if sighting.address.upper() != self.address.upper():
            return False
        self.name = sighting.name or self.name
        self._first_heard = self._first_heard or monotonic()
        if unsupported(self.name) or monotonic() - self._first_heard >= patience:
            return True
        possible = [each for each in PROTOCOLS.values() if self.name.startswith(each.prefixes)]
        candidates = [self.next_identity(protocol, sighting) for protocol in possible]
        return bool(self.name) and all(each and not each.guessed for each in candidates)

    def next_identity(self, protocol: Protocol, sighting: Sighting) -> Identity | None:
        """The likeliest that has not failed yet."""
        if self.proven:
            return self.proven
        found = identities(
            protocol, self.name, sighting.address, sighting.manufacturer_data, self.remembered_mac
        )
        if protocol.needs_mac and self.given_mac:
            found.insert(0, Identity(self.name, self.given_mac))
        return next((each for each in found if each.mac not in self.refuted), None)
