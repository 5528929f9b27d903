"""Turns at set times, to be made on the simulated cube in place of the simulated person's."""

from collections import deque
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from smartcube.cube import Move
from smartcube.cube.alg import QUARTER_TURNS
from smartcube.cube.notation import TurnError, read_turns
from smartcube.errors import SmartcubeError

MAX_CHARACTERS = 5_000_000
MAX_HOURS = 24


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
            moves.append(self._turns.popleft().move)
        return moves


def read_script(text: str) -> Script:
    """Of text such as `R@1200 U'@1450`, with faces named by their centres."""
    if len(text) > MAX_CHARACTERS:
        raise SmartcubeError(f"A file of turns has at most {MAX_CHARACTERS:,} characters.")
    try:
        turns, times = read_turns(text, needs_times=True)
    except TurnError as error:
        raise SmartcubeError(error.by_line) from error
    if not times:
        raise SmartcubeError("The file has no turns. Write them like R@1200 U'@1450.")
    if times[-1] > MAX_HOURS * 3_600_000:
        last = f"{turns[-1]}@{times[-1]}"
        raise SmartcubeError(
            f"The last turn, {last}, is past the {MAX_HOURS} hours that can be played."
        )
    return Script(map(ScriptedTurn, times, map(QUARTER_TURNS.__getitem__, turns)))
