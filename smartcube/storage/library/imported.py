"""What the readers of every format share."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from smartcube.cube import Move, parse
from smartcube.cube.alg import FACE_TURNS
from smartcube.cube.notation import move_named
from smartcube.errors import SmartcubeError
from smartcube.solves.solve import Event, Solve, StepTime, TimedTurn
from smartcube.solves.turns import as_reported, may_move_centres, placed
from smartcube.storage.library.rows import Row, to_row

MAX_BYTES = 1024**3
MAX_SOLVES = 1_000_000
MAX_SESSIONS = 10_000
MAX_RECORD = 8_000_000
"""The characters in a row of a table, or in a solve or another part of a JSON file."""
MAX_MS = 366 * 24 * 3600 * 1000
MAX_TURNS = 100_000
MAX_STEPS = 500
_DATES = range(24 * 3600, 4_102_444_800)  # 1970 to 2100, which every system can show

_TIMED_TURN = r"[^\s@\[\]]{1,8}(?:@[0-9]{1,11}|\[[0-9]{1,11}\])(?!\S)"
_TIMED_TURNS = re.compile(rf"(?>\s*+{_TIMED_TURN}){{0,{MAX_TURNS}}}+")
_MS = "(?:[1-9][0-9]{0,10}+|0)"
_REPORTED_TURNS = re.compile(
    rf"(?>[URFDLB]'?+(?:@{_MS}|\[{_MS}\])(?: (?!\Z)|\Z)){{1,{MAX_TURNS}}}+"
)
# `2R` and `E2` are moves, so neither is taken for a number.
_NUMBER = re.compile(
    r"(?:(?:(?i:no\.?|extra|scramble) ?|\()?#?[0-9]{1,6}(?: ?[.:),–-]+\s*|\s+)|E[0-9][.:)]+\s*)"
    r"(?=[URFDLB][w2']*\s)"
)
_PACKED_TURNS = msgspec.json.Decoder(list[tuple[str, int]])
_FACE_TURNS = {str(turn): turn for turn in FACE_TURNS}


class FileSession(NamedTuple):
    """A session as a file has it."""

    name: str
    event: Event = Event.TWO_HANDED
    number: str = ""
    """What tells it from another of the same name."""


class Found(NamedTuple):
    """A solve, but for its turns, which are still as the file has them."""

    solve: Solve
    turns: str = ""

    def row(self) -> Row:
        solve, text = self
        if not _REPORTED_TURNS.fullmatch(text) or may_move_centres(solve.scramble):
            return to_row(as_reported(replace(solve, turns=timed_turns(text))))
        # Most are stored as they came, and making an object of each would take a third of the time.
        pairs = text.replace("]", "").replace("[", "@").replace("@", '",')
        packed = '[["' + pairs.replace(" ", '],["') + "]]"
        if solve.steps:
            times = [ms for _, ms in _PACKED_TURNS.decode(packed)]
            solve = replace(solve, steps=placed(solve.steps, times))
        return to_row(solve, packed)


class Record(NamedTuple):
    """One solve in a file. Reading it raises SmartcubeError, with the reason, to skip it."""

    where: str
    session: FileSession
    read: Callable[[], Found]
    place: int | None = None
    """The solve's place in its session, unless that goes by date."""


Records = Iterator[Record]


@dataclass(frozen=True, slots=True)
class Skipped:
    where: str
    reason: str
    session: str = field(default="", compare=False)


def quoted(value: object) -> str:
    """A value for a message, cut short."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:40] + "…")


def check_count(solves: int) -> None:
    if solves > MAX_SOLVES:
        raise SmartcubeError(f"it holds more than {MAX_SOLVES:,} solves")


def checked_ms(ms: float) -> int:
    if not 0 <= ms <= MAX_MS:
        raise SmartcubeError(f"The time {quoted(ms)} ms is not between zero and a year.")
    return round(ms)


def checked_date(seconds: float) -> float:
    if not _DATES.start <= seconds < _DATES.stop:
        raise SmartcubeError(f"The date, {quoted(seconds)} s, is not between 1970 and 2100.")
    return seconds


def unnumbered(scramble: str) -> str:
    """A scramble that was pasted from a list keeps its number in the timer."""
    return scramble[found.end() :] if (found := _NUMBER.match(scramble)) else scramble


def scramble_moves(scramble: str) -> tuple[Move, ...]:
    try:
        return tuple([_FACE_TURNS[word] for word in scramble.split()])
    except KeyError:  # Only the few that are not plain turns need the slower, full parser.
        pass
    try:
        return parse(scramble).expand()
    except SmartcubeError:
        raise SmartcubeError(f"{quoted(scramble)} is not a 3×3×3 scramble.") from None


def timed_turns(text: str) -> tuple[TimedTurn, ...]:
    """Reads `U'@0 R@120`, or `U'[0] R[120]`."""
    understood = _TIMED_TURNS.match(text)
    assert understood, "the pattern also matches no turns"
    words = understood[0].replace("@", " ").replace("[", " ").replace("]", "").split()
    if rest := text[understood.end() :].split(maxsplit=1):
        if len(words) == 2 * MAX_TURNS:
            raise SmartcubeError(f"The reconstruction has more than {MAX_TURNS:,} turns.")
        raise SmartcubeError(f"{quoted(rest[0])} in the reconstruction is not a move with a time.")
    return tuple(map(TimedTurn, map(_usual_name, words[::2]), map(int, words[1::2])))


def phases(ends: Sequence[int], turns: Sequence[TimedTurn]) -> tuple[StepTime, ...]:
    """A step is thinking until its first turn. With no turns to go by, it is all turning."""
    steps = []
    times = iter([turn.ms for turn in turns])
    next_turn = next(times, None)
    for number, (start, end) in enumerate(pairwise([0, *sorted(ends)]), 1):
        while number > 1 and next_turn is not None and next_turn <= start:
            next_turn = next(times, None)
        first = start if next_turn is None else min(next_turn, end)
        steps.append(StepTime(f"Phase {number}", first - start, end - first))
    return tuple(steps)


@lru_cache(maxsize=1024)
def _usual_name(word: str) -> str:
    with suppress(SmartcubeError):
        return move_named(word).written
    raise SmartcubeError(f"{quoted(word)} in the reconstruction is not a move.")
