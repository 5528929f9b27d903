"""Reads solves to analyse from JSON Lines, a line at a time."""

from collections.abc import Iterator
from typing import IO, NamedTuple

import msgspec

from smartcube.analysis.trace import scrambled
from smartcube.cube import Cube, Frame
from smartcube.cube.notation import read_turns
from smartcube.errors import SmartcubeError
from smartcube.solves.turns import held_after

MAX_LINE_CHARACTERS = 1_000_000


class _Line(msgspec.Struct):
    scramble: str
    turns: str | list[str]


class Given(NamedTuple):
    start: Cube
    turns: list[str]
    times: list[int] | None
    held: Frame
    """At the end of the scramble."""


_DECODER = msgspec.json.Decoder(_Line)


def numbered_lines(file: IO[str]) -> Iterator[tuple[int, str]]:
    """The lines that are not blank. One that never ends is refused, and ends the batch."""
    number = 0
    while line := file.readline(MAX_LINE_CHARACTERS + 1):
        number += 1
        if len(line) > MAX_LINE_CHARACTERS and not _skips_to_next_line(file, line):
            raise SmartcubeError(f"Line {number} never ends, so this is not a batch of solves.")
        if not line.isspace():
            yield number, line


def read_line(line: str) -> Given:
    if len(line) > MAX_LINE_CHARACTERS:
        raise SmartcubeError(f"A line can have at most {MAX_LINE_CHARACTERS:,} characters.")
    try:
        solve = _DECODER.decode(line)
    except (msgspec.DecodeError, RecursionError) as error:
        raise SmartcubeError(
            f'It should be UTF-8 JSON such as {{"scramble": "R U", "turns": "U\' R\'"}}: {error}.'
        ) from error
    turns = solve.turns if isinstance(solve.turns, str) else "\n".join(solve.turns)
    try:
        start = scrambled(solve.scramble)
    except SmartcubeError as error:
        raise SmartcubeError(f"The scramble is at fault. {error}") from error
    return Given(start, *read_turns(turns), held_after(solve.scramble))


def _skips_to_next_line(file: IO[str], part: str) -> bool:
    for _ in range(100):
        if not part or part.endswith("\n"):
            return True
        part = file.readline(MAX_LINE_CHARACTERS)
    return False
