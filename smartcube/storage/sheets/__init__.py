"""The user's own algorithms: their table in the library, and the files they come from and go to."""

from smartcube.storage.sheets.store import own_algorithms

__all__ = ["own_algorithms"]
