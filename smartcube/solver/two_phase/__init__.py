"""Herbert Kociemba's two-phase algorithm, which solves any cube in about 20 face turns."""

from smartcube.solver.two_phase.search import short_solution

__all__ = ["short_solution"]
