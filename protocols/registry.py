"""Every protocol by its id. A new brand is one module and one entry here."""

from protocols.base import Protocol
from protocols.gan import gen2

# Where a cube offers the services of several, the earlier one is chosen.
_MODULES = (gen2,)

PROTOCOLS: dict[str, Protocol] = {module.PROTOCOL.id: module.PROTOCOL for module in _MODULES}
