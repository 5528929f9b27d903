"""Every protocol by its id. A new brand is one module and one entry here."""

from protocols import giiker, gocube, heykube, moyu32, moyu_mhc, qiyi
from protocols.base import Protocol
from protocols.gan import gen1, gen2, gen3, gen4

# Where a cube offers the services of several, the earlier one is chosen.
_MODULES = (gen2, gen3, gen4, gen1, moyu32, moyu_mhc, qiyi, gocube, giiker, heykube)

PROTOCOLS: dict[str, Protocol] = {module.PROTOCOL.id: module.PROTOCOL for module in _MODULES}
