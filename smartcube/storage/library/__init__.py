"""The library of solves: where they are kept, and their ways in and out."""

from smartcube.storage.library.database import Database, LibraryError
from smartcube.storage.library.sessions import SolveSession
from smartcube.storage.library.store import Library, SolvesSummary
from smartcube.storage.library.unsaved import UnsavedSolves

__all__ = ["Database", "Library", "LibraryError", "SolveSession", "SolvesSummary", "UnsavedSolves"]
