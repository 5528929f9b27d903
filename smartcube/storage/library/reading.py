"""What the readers of every format share."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from smartcube.cube import Move, parse
from smartcube.cube.alg import FACE_TURNS
from smartcube.errors import SmartcubeError
from smartcube.solves.solve import PLUS_TWO_MS, Penalty, Solve, TimedTurn

MAX_MS = 7 * 24 * 3600 * 1000
MAX_TURNS = 10_000
MAX_STEPS = 500
MAX_SCRAMBLE = 1000
_DATES = range(24 * 3600, 4_102_444_800)  # 1970 to 2100, which every system can show

_TIMED_TURN = r"[^\s@\[\]]{1,8}(?:@[0-9]{1,9}|\[[0-9]{1,9}\])(?!\S)"
_TIMED_TURNS = re.compile(rf"(?:\s*+{_TIMED_TURN}){{0,{MAX_TURNS}}}")
_FACE_TURNS = {str(turn): turn for turn in FACE_TURNS}


class Record(NamedTuple):
    """One solve in a file. Reading it raises SmartcubeError, with the reason, to skip it."""

    where: str
    read: Callable[[], Solve]
    share: float
    """How far through the file it is, from 0 to 1."""


Records = Iterator[Record]


@dataclass(frozen=True)
class Skipped:
    where: str
    reason: str


def quoted(value: object) -> str:
    """A value for a message, cut short."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:40] + "…")


def checked_ms(ms: float) -> int:
    if not 0 <= ms <= MAX_MS:
        raise SmartcubeError(f"The time {quoted(ms)} ms is not between zero and a week.")
    return round(ms)


def checked_date(seconds: float) -> float:
    if not _DATES.start <= seconds < _DATES.stop:
        raise SmartcubeError(f"The date, {quoted(seconds)} s, is not between 1970 and 2100.")
    return seconds


def penalised(ms: int, added_ms: int) -> tuple[int, Penalty]:
    """A solve has at most one +2, so any further penalty goes into its time."""
    if added_ms < PLUS_TWO_MS:
        return ms + added_ms, Penalty.NONE
    return ms + added_ms - PLUS_TWO_MS, Penalty.PLUS_TWO


def scramble_moves(scramble: str) -> tuple[Move, ...]:
    if len(scramble) > MAX_SCRAMBLE:
        raise SmartcubeError(f"The scramble has more than {MAX_SCRAMBLE:,} characters.")
    try:
        return tuple([_FACE_TURNS[word] for word in scramble.split()])
    except KeyError:  # Only the few that are not plain turns need the slower, full parser.
        pass
    try:
        return parse(scramble).expand()
    except SmartcubeError:
        raise SmartcubeError(f"{quoted(scramble)} is not a 3×3×3 scramble.") from None


def timed_turns(text: str) -> tuple[TimedTurn, ...]:
    """Reads `U'@0 R@120`, or `U'[0] R[120]`. A large file has millions, so no Python loops here."""
    understood = _TIMED_TURNS.match(text)
    assert understood, "the pattern also matches no turns"
    words = understood[0].replace("@", " ").replace("[", " ").replace("]", "").split()
    if rest := text[understood.end() :].split(maxsplit=1):
        if len(words) == 2 * MAX_TURNS:
            raise SmartcubeError(f"The reconstruction has more than {MAX_TURNS:,} turns.")
        raise SmartcubeError(f"{quoted(rest[0])} in the reconstruction is not a move with a time.")
    return tuple(map(TimedTurn, map(_usual_name, words[::2]), map(int, words[1::2])))


@lru_cache(maxsize=1024)
def _usual_name(word: str) -> str:
    with suppress(SmartcubeError):
        if isinstance(move := parse(word), Move):
            return str(move)
    raise SmartcubeError(f"{quoted(word)} in the reconstruction is not a move.")
