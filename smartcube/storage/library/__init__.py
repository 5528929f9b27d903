"""The library of solves: where they are kept, and their ways in and out."""

from smartcube.solves.statistics import DNF, History, Statistics
from smartcube.solves.text import format_result, format_time
from smartcube.storage.library.database import Database, LibraryError
from smartcube.storage.library.sessions import SolveSession
from smartcube.storage.library.store import Library, SolvesSummary
from smartcube.storage.library.unsaved import UnsavedSolves

__all__ = [
    "DNF",
    "Database",
    "History",
    "Library",
    "LibraryError",
    "SolveSession",
    "SolvesSummary",
    "Statistics",
    "UnsavedSolves",
    "format_result",
    "format_time",
]
