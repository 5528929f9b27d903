"""The searches on offer. It imports no numpy, so the command line can list them."""

from enum import StrEnum

GENERATIONS = 1_000
POCKET_NOTE = (
    "The pocket cube is the corners alone, solved up to rotation: they end right among "
    "themselves, but need not match the centres or the edges."
)


class Energy(StrEnum):
    BONDS = "bonds"
    """Broken bonds alone, with commutators among the proposals."""
    DISTANCE = "distance"
    """The original: each corner's distance from home."""
    DISTANCE_BONDS = "distance-bonds"
    """The original's second try: distance, and broken bonds."""


class Mutation(StrEnum):
    COMMUTATOR = "commutator"
    """Append a 3-cycle."""
    TURNS = "turns"
    """The original: append 5 to 20 random turns."""
