"""The library of solves: where they are kept, their statistics, and their ways in and out."""

from smartcube.solves.statistics import DNF, Statistics
from smartcube.solves.text import format_result, format_time
from smartcube.storage.library.database import LibraryError
from smartcube.storage.library.store import History, Library

__all__ = [
    "DNF",
    "History",
    "Library",
    "LibraryError",
    "Statistics",
    "format_result",
    "format_time",
]
