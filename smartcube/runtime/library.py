"""The one way in which a window uses the library: queries, edits, one undo, and news of changes."""

import time
from collections import defaultdict, deque
from collections.abc import Callable, Generator
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from smartcube.activities.base import Achievement
from smartcube.solves.solve import Solve
from smartcube.storage.library import Library, UnsavedSolves
from smartcube.storage.library.edits import Change, Topic, Undo
from smartcube.storage.progress import record

P = ParamSpec("P")
T = TypeVar("T")

MOST_UNDOS = 100


class LibraryService:
    """Edits are made in order on one thread, and queries on another, so no save waits for a query.

    No call waits for a disk. Results, changes and errors all come back through `post`.
    """

    def __init__(
        self,
        post: Callable[[Callable[[], object]], object],
        on_change: Callable[[Change], object],
        on_error: Callable[[Exception], object],
    ) -> None:
        """`post` has a function called on the window's thread."""
        self.is_demo = False
        """Whether solves and drills are now the demo's, which are kept apart from the person's."""
        self.unsaved: tuple[Solve, ...] = ()
        """Solves that the library could not take yet, oldest first."""
        self._post, self._on_change, self._on_error = post, on_change, on_error
        self._editor = ThreadPoolExecutor(1, "library edits")
        self._reader = ThreadPoolExecutor(1, "library queries")
        self._waiting = UnsavedSolves()
        self._undos: dict[Topic, deque[Undo]] = defaultdict(lambda: deque(maxlen=MOST_UNDOS))
        self._unanswered: set[object] = set()
        self._is_closed = False

    @property
    def is_idle(self) -> bool:
        return not self._unanswered

    def query(
        self,
        read: Callable[[Library], T],
        then: Callable[[T], object],
        on_error: Callable[[Exception], object] | None = None,
    ) -> None:
        self._submit(self._reader, partial(_with_library, read), then, on_error or self._on_error)

    def edit(
        self, edit: Callable[Concatenate[Library, P], Change], /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Make an edit, such as `edits.delete`, with these arguments after the library."""
        self._change(lambda: _with_library(lambda library: edit(library, *args, **kwargs)))

    def steps(
        self, work: Callable[[Library], Generator[T, None, object]]
    ) -> Generator[T, None, object]:
        """Long work that can be cancelled, for the caller's thread. A `Change` is announced."""
        with Library.open() as library:
            outcome = yield from work(library)
        if isinstance(outcome, Change):
            self._change(lambda: outcome)
        return outcome

    def next_undo(self, topic: Topic) -> Undo | None:
        return next(iter(reversed(self._undos[topic].copy())), None)

    def undo(self, topic: Topic) -> None:
        """Take back the latest edit of solves, or of algorithms, wherever it was made."""

        def take_back() -> Change:
            if not (undos := self._undos[topic]):
                return Change(topic)
            change = _with_library(undos[-1].edit)
            undos.pop()
            return change

        self._change(take_back)

    def save(self, solve: Solve) -> None:
        self._change(lambda: Change(saved_id=self._waiting.save(solve)))

    def save_unsaved(self) -> None:
        """Try again, with any that an earlier run left. With none, the library is not opened."""
        self._change(lambda: Change(saved_id=max(self._waiting.retry(), default=None)))

    def record(self, achievement: Achievement) -> None:
        self.edit(record, achievement, time.time(), self.is_demo)

    def set_demo(self, is_demo: bool) -> None:
        self.is_demo = is_demo
        self.save_unsaved()

    def close(self) -> None:
        """Returns once every solve is in the library, or else waits in a file."""
        self._is_closed = True
        self._reader.shutdown(wait=False, cancel_futures=True)
        self._editor.shutdown()

    def _change(self, make: Callable[[], Change]) -> None:
        def work() -> Change:
            try:
                change = make()
            finally:
                self.unsaved = tuple(self._waiting.waiting)
            if change.imported:
                self._undos[change.topic].clear()  # It may have brought deleted solves back.
            if change.undo:
                self._undos[change.topic].append(change.undo)
            return change

        def fail(error: Exception) -> None:
            self._on_error(error)
            self._on_change(Change())  # A solve may now be unsaved, or a button be pressed in vain.

        self._submit(self._editor, work, self._on_change, fail)

    def _submit(
        self,
        thread: Executor,
        work: Callable[[], T],
        then: Callable[[T], object],
        on_error: Callable[[Exception], object],
    ) -> None:
        def run() -> None:
            try:
                answer = partial(then, work())
            except Exception as error:
                answer = partial(on_error, error)
            self._post(partial(deliver, answer))

        def deliver(answer: Callable[[], object]) -> None:
            self._unanswered.discard(run)
            if not self._is_closed:
                answer()

        if not self._is_closed:
            self._unanswered.add(run)
            thread.submit(run)


def _with_library(work: Callable[[Library], T]) -> T:
    with Library.open() as library:
        return work(library)
