"""Keeps a window's solves on a thread of its own, since a cube cannot wait for a busy library."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, NamedTuple

from smartcube.activities.base import Achievement
from smartcube.solves.solve import Solve
from smartcube.storage.library import Library
from smartcube.storage.library.sessions import SolveSession
from smartcube.storage.library.store import Glance
from smartcube.storage.library.unsaved import UnsavedSolves

if TYPE_CHECKING:
    from smartcube.storage.progress import Progress


class Standing(NamedTuple):
    """What the timer shows of the library."""

    glance: Glance | None = None
    sessions: tuple[SolveSession, ...] = ()
    unsaved: tuple[Solve, ...] = ()
    saved_id: int | None = None
    """Of the solve that has just been saved, if that is the news."""
    progress: "Progress | None" = None
    """Progress is read only once `follow_progress` has been called."""


class Keeper:
    """The keeper does one thing at a time, in order. Its listeners are called on its thread."""

    def __init__(
        self, on_standing: Callable[[Standing], object], on_error: Callable[[Exception], object]
    ) -> None:
        self.is_demo = False
        self._on_standing, self._on_error = on_standing, on_error
        self._follows_progress = False
        self._unsaved = UnsavedSolves()
        self._standing = Standing()
        self._thread = ThreadPoolExecutor(1, "keeper")
        self._thread.submit(self._save_waiting)

    def save(self, solve: Solve) -> None:
        self._thread.submit(self._report, lambda: self._unsaved.save(solve))

    def edit(self, change: Callable[[Library], object]) -> None:
        def edit() -> None:
            with Library.open() as library:
                change(library)

        self._thread.submit(self._report, edit)

    def note(self, achievement: Achievement) -> None:
        is_demo, date = self.is_demo, time.time()

        def write(library: Library) -> None:
            from smartcube.storage.progress import record

            record(library, achievement, date, is_demo)

        self.edit(write)

    def follow_progress(self) -> None:
        self._follows_progress = True
        self.refresh()

    def refresh(self) -> None:
        """Try again to save whatever waits, and look at the library afresh."""
        self._thread.submit(self._report, self._retry)

    def close(self) -> None:
        """It returns once every solve is in the library, or else waits in a file."""
        self._thread.shutdown()

    def _retry(self) -> None:
        self._unsaved.retry()

    def _save_waiting(self) -> None:
        if self._unsaved.waiting:
            self._report(self._retry)

    def _report(self, work: Callable[[], int | None]) -> None:
        standing = self._standing._replace(saved_id=None)
        try:
            saved_id = work()
            with Library.open() as library:
                glance = library.glance(demo=self.is_demo)
                standing = Standing(glance, (*library.sessions(demo=self.is_demo),), (), saved_id)
                if self._follows_progress:
                    from smartcube.storage.progress import progress_in

                    standing = standing._replace(progress=progress_in(library, self.is_demo))
        except Exception as error:
            self._on_error(error)
        self._standing = standing._replace(unsaved=(*self._unsaved.waiting,))
        self._on_standing(self._standing)
