"""The library of solves: where they are kept, their statistics, and their ways in and out."""

from smartcube.storage.library.database import LibraryError
from smartcube.storage.library.statistics import DNF, Statistics
from smartcube.storage.library.store import History, Library
from smartcube.storage.library.text import format_result, format_time

__all__ = [
    "DNF",
    "History",
    "Library",
    "LibraryError",
    "Statistics",
    "format_result",
    "format_time",
]
