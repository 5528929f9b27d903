"""Whom a sheet of algorithms is made for."""

from enum import StrEnum


class Hands(StrEnum):
    FEWEST = "fewest"
    """The fewest moves, however awkward."""
    EASY = "easy"
    """For newcomers: face turns only, and hardly ever the back."""
    FAST = "fast"
    """For finger tricks, wide turns included."""
