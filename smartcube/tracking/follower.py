"""What following a cube takes, whether or not it counts its turns."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from protocols.base import Host
from protocols.events import Snapshot, Turn, Turns
from protocols.operations import Operation
from smartcube.cube import Cube
from smartcube.cube.alg import QUARTER_TURNS, spell
from smartcube.tracking.log import Heard, Log, Source

OVERTAKE_MS = 300
"""How long to wait for a turn that a snapshot has overtaken."""
LATE_MS = 1000
"""How late a packet can be."""
RETRY_MS = 250
STILL_MS = 400
WARY_MS = 60_000
"""For this long after a loss, a cube that lies still is asked every `STILL_MS`.
A solve's lost first or last turn is then found soon enough to be timed."""
CONTRADICTED = "the cube's state disagreed with its turns"


class Resync(Struct, frozen=True):
    """A gap that no packet's own history closed, and what came of it."""

    ms: float
    cause: str
    note: str


class Suspicion(NamedTuple):
    ms: float
    cause: str


class Seen(NamedTuple):
    """A snapshot, read and found legal."""

    cube: Cube
    snapshot: Snapshot
    ms: float


class Follower(ABC):
    """Writes a cube's turns into the log. While it has a `doubt`, it keeps asking the cube."""

    def __init__(self, log: Log, host: Host, first: Seen) -> None:
        self.log = log
        self.host: Host | None = host
        self.outbox: list[Operation | Resync] = []
        self.doubt: Suspicion | None = None
        self.pending: Seen | None = None
        """A snapshot that the log has not caught up with."""
        self.ask_at: float | None = None
        self.settle_at: float | None = None
        """When to stop waiting for turns, and make do with `pending`."""
        self.check_at: float | None = None
        """When to ask, with nothing in doubt."""
        self.is_fresh = False
        """No snapshot has come since the link was made, so turns cannot be placed."""
        self.anchor(first)

    @abstractmethod
    def anchor(self, seen: Seen) -> None:
        """The log now ends at this snapshot."""

    @abstractmethod
    def on_turns(self, event: Turns, after: Seen | None, now: float) -> None: ...

    @abstractmethod
    def on_snapshot(self, seen: Seen) -> None: ...

    @abstractmethod
    def settle(self, now: float) -> None: ...

    def on_history(self, turns: Sequence[Turn], now: float) -> None:  # noqa: B027
        """Only cubes that count their turns can be asked for them."""

    def requests(self, host: Host) -> list[Operation]:
        return host.request_state()

    @property
    def state(self) -> Cube:
        return self.pending.cube if self.pending else self.log.state

    @property
    def deadline(self) -> float | None:
        times = (self.ask_at, self.settle_at, self.check_at)
        return min((ms for ms in times if ms is not None), default=None)

    def check_later(self, now: float) -> None:
        self.check_at = now + STILL_MS if now - self.log.lost_ms < WARY_MS else None

    def tick(self, now: float) -> None:
        if self.settle_at is not None and now >= self.settle_at:
            self.settle_at = None
            self.settle(now)
        if self.check_at is not None and now >= self.check_at:
            self.check_later(now)
            if self.host and self.host.may_be_asked_often and not self.doubt:
                self.outbox += self.host.request_state()
        if self.host and self.ask_at is not None and now >= self.ask_at:
            self.outbox += self.requests(self.host)
            # A cube that ignores us is asked ever less often.
            waited = now - self.doubt.ms if self.doubt else 0
            self.ask_at = now + min(max(RETRY_MS, waited / 4), LATE_MS)

    def relink(self, host: Host | None, now: float, cause: str) -> None:
        """Start again from the next snapshot, which a new host asks for by itself."""
        self.host, self.is_fresh = host, True
        self.doubt = self.doubt or Suspicion(now, cause)
        self.pending = self.ask_at = self.settle_at = None

    def corrected(self, error: Cube) -> None:
        """The log has been moved by `error`, and all later snapshots will be too."""
        if self.pending:
            self.pending = self.pending._replace(cube=error * self.pending.cube)

    def suspect(self, cause: str, now: float) -> None:
        self.doubt = self.doubt or Suspicion(now, cause)
        if self.ask_at is None:
            self.ask_at = now

    def be_sure(self) -> None:
        self.doubt = self.pending = self.ask_at = self.settle_at = None

    def report(self, note: str, cause: str, now: float) -> None:
        self.outbox.append(Resync(*(self.doubt or (now, cause)), note))

    def report_restored(self, turns: Sequence[Heard], cause: str, now: float) -> None:
        lost = [turn for turn in turns if turn.source is not Source.REPORTED]
        if not lost:
            return
        note = "1 turn was" if len(lost) == 1 else f"{len(lost)} turns were"
        if inferred := [turn for turn in lost if turn.source is Source.INFERRED]:
            tie = " (a tie: other turns fit too)" if any(turn.tie for turn in inferred) else ""
            note += f" lost, and inferred to be {spell(turn.move for turn in inferred)}{tie}."
        else:
            note += " lost and recovered."
        self.report(note, cause, now)

    def report_adopted(self, cause: str, now: float) -> None:
        note = "Some turns were lost for good. The state was read from the cube again."
        self.report(note, cause, now)


def hear(turns: Sequence[Turn], now: float) -> list[Heard]:
    """The last turn has just happened. The others are timed back from it by the cube's clock."""
    heard = []
    ms: float | None = now
    later = None
    for turn in reversed(turns):
        if later and ms is not None:
            interval = later.interval
            if later.clock is not None and turn.clock is not None:
                interval = later.clock - turn.clock
            ms = None if interval is None else ms - interval
        source = Source.RECOVERED if later else Source.REPORTED
        move = QUARTER_TURNS[turn.move]
        heard.append(
            Heard(move, source, ms, turn.clock, turn.interval, turn.angle, is_polled=turn.is_polled)
        )
        later = turn
    return heard[::-1]
