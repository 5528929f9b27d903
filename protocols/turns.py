"""Move codes, and the runs of recent turns that packets repeat."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import repeat, takewhile

from protocols.events import Turn, Turns
from protocols.fields import require

SATURATED = 0xFFFF
"""The interval that stands for 65.5 s or more."""
_TWO_LAPS = bytes(range(256)) * 2


class MoveCodes:
    """A brand's numbers for the quarter turns: 0, 1, 2… unless `codes` says otherwise."""

    def __init__(self, moves: str, codes: Iterable[int] = range(12)) -> None:
        self._moves = dict(zip(codes, moves.split(), strict=True))
        self._codes = {move: code for code, move in self._moves.items()}

    def __contains__(self, code: int) -> bool:
        return code in self._moves

    def move(self, code: int) -> str:
        require(code in self._moves, "The packet names a turn that does not exist.")
        return self._moves[code]

    def code(self, move: str) -> int:
        return self._codes[move]

    def valid_run(self, newest_first: Iterable[int]) -> list[str]:
        """The moves up to the first slot that holds none. Older ones would follow a hole."""
        return list(takewhile(bool, map(self._moves.get, newest_first, repeat(""))))

    def counted(self, newest_first: Iterable[int], counter: int) -> tuple[Turn, ...]:
        """The valid run, oldest first, of which the newest has this counter."""
        counting_down = _TWO_LAPS[256 + counter % 256 :: -1]
        return tuple(map(_untimed, self.valid_run(newest_first), counting_down))[::-1]

    def timed(self, newest_first: Iterable[int], counter: int, intervals: Sequence[int]) -> Turns:
        """Like `counted`, with each turn's interval. Zero and saturated ones say nothing."""
        run = enumerate(zip(self.valid_run(newest_first), intervals, strict=False))
        turns = [
            Turn(move, (counter - age) % 256, None, ms if 0 < ms < SATURATED else None)
            for age, (move, ms) in run
        ]
        require(turns, "The packet names a turn that does not exist.")
        return Turns(tuple(turns[::-1]))


def polled(event: Turns) -> Turns:
    """The same turns, marked as having come in answer to a request."""
    *earlier, newest = event.turns
    return Turns((*earlier, replace(newest, is_polled=True)), event.after)


@cache
def _untimed(move: str, counter: int) -> Turn:
    return Turn(move, counter)


class RecentTurns:
    """A firmware's memory of its last turns, newest first."""

    def __init__(self, moves: MoveCodes, slots: int, unused: int = 0) -> None:
        self._moves = moves
        self._clock = 0
        self.codes = deque([unused] * slots, slots)
        self.intervals = deque([0] * slots, slots)

    def add(self, move: str, clock: float) -> None:
        self.codes.appendleft(self._moves.code(move))
        self.intervals.appendleft(min(max(round(clock) - self._clock, 0), SATURATED))
        self._clock = round(clock)


def windows(newest: int, count: int, size: int) -> Iterator[tuple[int, int]]:
    """Cuts a run of counters into (newest, count) of at most `size` that never pass below 0."""
    count = min(count, 256)
    while count > 0:
        newest %= 256
        taken = min(count, size, newest + 1)
        yield newest, taken
        newest, count = newest - taken, count - taken
