"""Entering a cube's colours, a side at a time."""

from gui.entering.screen import Entering

__all__ = ["Entering"]
