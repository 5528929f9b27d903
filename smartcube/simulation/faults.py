"""The ways in which a simulated cube lets the app down."""

from collections.abc import Mapping
from enum import StrEnum


class Fault(StrEnum):
    LOSS = "loss"
    BURST = "burst"
    DUPLICATE = "duplicate"
    DELAY = "delay"
    """A packet is held up, so that later ones may overtake it."""
    CORRUPTION = "corruption"
    DISCONNECTION = "disconnection"
    DRIFT = "drift"
    MISS = "miss"
    """The sensor does not notice a turn."""


class Weather(StrEnum):
    NONE = "none"
    LOSSY = "lossy"
    HOSTILE = "hostile"


Rates = Mapping[Fault, float]
"""The chance of each fault. Loss, duplicates, delay and corruption go by packet, others by turn."""

RATES: dict[Weather, Rates] = {
    Weather.NONE: {},
    Weather.LOSSY: {Fault.LOSS: 0.1, Fault.BURST: 0.015},
    Weather.HOSTILE: {
        Fault.LOSS: 0.2,
        Fault.BURST: 0.02,
        Fault.DUPLICATE: 0.05,
        Fault.DELAY: 0.05,
        Fault.CORRUPTION: 0.03,
        Fault.DISCONNECTION: 0.01,
        Fault.DRIFT: 0.02,
        Fault.MISS: 0.005,
    },
}
