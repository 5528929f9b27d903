"""What annealing and evolution report as they run."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from smartcube.cube import Alg, Cube
from smartcube.cube.alg import sequence


@dataclass(frozen=True, slots=True)
class Attempt:
    """A search so far. Each run yields these, and its last is the result."""

    start: Cube
    parts: tuple[Alg, ...]
    solved: bool
    tried: int
    """How many proposals or individuals have been judged."""
    standing: str
    """How far the search has come, for a person to read."""
    history: tuple[tuple[float, ...], ...]
    """Rows to plot: (step, energy), or (generation, best fitness, mean fitness)."""

    @property
    def alg(self) -> Alg:
        """The moves that lead from the start to where the search stands."""
        return sequence(sequence(self.parts).moves)

    @property
    def verdict(self) -> str:
        ending = f"Solved in {len(self.alg.moves):,} moves." if self.solved else "Not solved."
        return f"{ending} {self.standing}"


def outcome(run: Iterable[Attempt]) -> Attempt:
    """Let a run finish."""
    return deque(run, maxlen=1)[0]
