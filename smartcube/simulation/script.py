"""Turns at set times, to be made on the simulated cube in place of the simulated person's."""

import re
from collections import deque
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from smartcube.cube import Move, NotationError, parse
from smartcube.cube.alg import FACE_TURNS
from smartcube.errors import SmartcubeError

MAX_CHARACTERS = 5_000_000
MAX_HOURS = 24

_COMMENT = re.compile(r"(#|//).*")
_TURN = re.compile(r"([^\s,;@\[\]\"]+)(?:[ \t]*[@\[][ \t]*([^\s,;@\[\]\"]*))?")


class ScriptedTurn(NamedTuple):
    ms: float
    move: Move


class Script:
    def __init__(self, turns: Iterable[ScriptedTurn]) -> None:
        self._turns = deque(turns)
        self.length_ms = self._turns[-1].ms if self._turns else 0
        self.started_ms = inf

    @property
    def deadline(self) -> float:
        return self.started_ms + self._turns[0].ms if self._turns else inf

    def due(self, now: float) -> list[Move]:
        """The quarter turns to make by now."""
        moves: list[Move] = []
        while self.deadline <= now:
            moves += self._turns.popleft().move.quarters()
        return moves


def read_script(text: str) -> Script:
    """Of text such as `R@1200 U'@1450`, with faces named by their centres."""
    if len(text) > MAX_CHARACTERS:
        raise SmartcubeError(f"A file of turns has at most {MAX_CHARACTERS:,} characters.")
    turns: list[ScriptedTurn] = []
    for number, line in enumerate(text.splitlines(), 1):
        for found in _TURN.finditer(_COMMENT.sub("", line)):
            try:
                turns.append(_turn(found[1], found[2], turns[-1].ms if turns else 0))
            except ValueError as error:
                raise SmartcubeError(f"Line {number} has {found[0][:20]!r}, {error}.") from error
    if not turns:
        raise SmartcubeError("The file has no turns. Write them like R@1200 U'@1450.")
    return Script(turns)


def _turn(name: str, time: str | None, earliest: float) -> ScriptedTurn:
    try:
        move = parse(name)
    except NotationError:
        move = None
    if not isinstance(move, Move) or move not in FACE_TURNS:
        raise ValueError("which is no turn of U, R, F, D, L or B")
    if time is None or not re.fullmatch(r"[0-9]{1,12}(\.[0-9]+)?", time):
        raise ValueError("which needs its time in ms, as in R@1200")
    if float(time) < earliest:
        raise ValueError("which is earlier than the turn before it")
    if float(time) > MAX_HOURS * 3_600_000:
        raise ValueError(f"which is past the {MAX_HOURS} hours that can be played")
    return ScriptedTurn(float(time), move)
