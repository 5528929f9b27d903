"""The recent history of a cube: its turns, and the gaps where turns are unknown."""

from collections import deque
from collections.abc import Iterator, Sequence
from enum import StrEnum
from math import inf
from typing import Self

from msgspec import Struct

from smartcube.cube import Cube, Move

WINDOW = 1000
"""How many entries are kept at least. A repair reaches no further back."""
TYPICAL_INTERVAL_MS = 150
SIGHTINGS = 32


class Source(StrEnum):
    REPORTED = "reported"
    RECOVERED = "recovered"
    """From the cube's own history."""
    INFERRED = "inferred"
    """Deduced from the states on both sides."""


class Heard(Struct, frozen=True):
    """A quarter turn as it came to be known."""

    move: Move
    source: Source
    ms: float | None = None
    """When it happened by the host's clock, where that is known."""
    clock: float | None = None
    interval: float | None = None
    angle: int | None = None
    tie: bool = False
    """Other turns would explain the evidence equally well."""
    is_polled: bool = False
    """The turn may have come in answer to a request, long after it was made."""


class Entry(Struct, frozen=True):
    turn: Heard | None
    """None where the state was taken over as a whole: at the start, and across a gap."""
    ms: float
    state: Cube
    """The state after it."""
    unmade_ms: float = -inf
    """When a snapshot last showed the state before it."""
    made_ms: float = inf
    """When a snapshot first showed the state after it."""

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Logged(Struct, frozen=True):
    """The history from `index` on is now `entries`. Mostly that just adds to its end.

    There is always at least one entry, and the last holds the present state.
    """

    index: int
    entries: tuple[Entry, ...]


class Log:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.forgotten = 0
        self.sightings: deque[tuple[float, Cube]] = deque(maxlen=SIGHTINGS)
        """The latest snapshots. They bound the time of a turn that has none of its own."""
        self.lost_ms = -inf
        """When a turn was last restored."""
        self._changed_from: int | None = None

    @property
    def end(self) -> int:
        """The index that the next entry will have."""
        return self.forgotten + len(self.entries)

    @property
    def state(self) -> Cube:
        return self.entries[-1].state

    def since(self, index: int) -> list[Entry]:
        return self.entries[max(0, index - self.forgotten) :]

    def unbroken(self) -> list[Entry]:
        """The entries since the last gap, starting with the one whose state they set out from."""
        gaps = (at for at in reversed(range(len(self.entries))) if self.entries[at].turn is None)
        return self.entries[next(gaps, 0) :]

    def extend(self, turns: Sequence[Heard]) -> None:
        if not turns:
            return
        self._touch(self.end)
        last = self.entries[-1]
        since = last.ms
        for turn, ms in zip(turns, _times(turns, since), strict=True):
            state = Cube(last.state.stickers * turn.move.permutation)
            last = Entry(turn, ms, state, *self._sighted(last.state, state, since))
            self.entries.append(last)
            if turn.source is not Source.REPORTED:
                self.lost_ms = ms

    def jump(self, state: Cube, ms: float, unmade_ms: float = -inf) -> None:
        """Log a gap. One that could lie further back says since when, in `unmade_ms`."""
        self._touch(self.end)
        ms = max(ms, self.entries[-1].ms) if self.entries else ms
        self.entries.append(Entry(None, ms, state, unmade_ms))

    def rewrite(self, count: int, turns: Sequence[Heard]) -> None:
        """Replace the last `count` entries."""
        del self.entries[len(self.entries) - count :]
        self._touch(self.end - 1 if count and not turns else self.end)
        self.extend(turns)

    def take_change(self) -> Logged | None:
        """What has changed since this was last called."""
        if self._changed_from is None:
            return None
        change = Logged(self._changed_from, tuple(self.since(self._changed_from)))
        self._changed_from = None
        if len(self.entries) > 2 * WINDOW:
            self.forgotten += len(self.entries) - WINDOW
            del self.entries[:-WINDOW]
        return change

    def _sighted(self, before: Cube, after: Cube, since: float) -> tuple[float, float]:
        """When `before` was last seen, and when `after` was first seen."""
        unmade, made = -inf, inf
        for ms, state in reversed(self.sightings):
            if ms < since:
                break
            if state == before:
                unmade = ms
                break
            if state == after:
                made = ms
        return unmade, made

    def _touch(self, index: int) -> None:
        if self._changed_from is None or index < self._changed_from:
            self._changed_from = index


def turns_of(entries: Sequence[Entry]) -> list[Heard]:
    return [entry.turn for entry in entries if entry.turn]


def state_after(state: Cube, turns: Sequence[Heard]) -> Cube:
    stickers = state.stickers
    for turn in turns:
        stickers *= turn.move.permutation
    return Cube(stickers)


def _times(turns: Sequence[Heard], last: float) -> Iterator[float]:
    """Times that never go back. Unknown ones huddle before the next known, or after the last."""
    unknown = 0
    for turn in turns:
        if turn.ms is None:
            unknown += 1
            continue
        known = max(turn.ms, last)
        if unknown:
            step = min(TYPICAL_INTERVAL_MS, (known - last) / (unknown + 1))
            yield from (known - step * back for back in range(unknown, 0, -1))
        yield known
        last, unknown = known, 0
    for ahead in range(unknown):
        yield last + TYPICAL_INTERVAL_MS * (ahead + 1)
