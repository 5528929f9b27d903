"""A solve as text to read, and as links to the sites that animate it."""

from bisect import bisect_left
from itertools import accumulate
from urllib.parse import quote, urlencode

from smartcube.cube import Cube, parse
from smartcube.cube.alg import spell
from smartcube.cube.frame import HOME
from smartcube.solver.scramble import scramble_for
from smartcube.solves.solve import Solve

_ALG_CUBING = str.maketrans({"_": "&#95;", " ": "_", "+": "&#2b;", "-": "&#45;", "'": "-"})


def setup(solve: Solve) -> str:
    """Moves that lead to where the solve began, or "". Finding them for a state takes a moment."""
    moves = parse(solve.scramble).expand()
    if solve.written_turns or not (solve.turns or solve.state):
        return spell(moves)
    # This solve's turns are named by centre, so its scramble must not move the centres.
    turns = spell(HOME.follow(moves)[0])
    if solve.state and Cube.of(turns) != (start := Cube.from_facelets(solve.state)):
        return str(scramble_for(start))
    return turns


def reconstruction(solve: Solve) -> str:
    """The turns, a line for each step, with its label as a comment."""
    if not (turns := solve.written_turns or solve.turns):
        return ""
    ends = list(accumulate(step.thinking_ms + step.turning_ms for step in solve.steps[:-1]))
    lines: list[list[str]] = [[] for _ in range(len(ends) + 1)]
    line = 0
    for turn in turns:
        line = max(line, bisect_left(ends, turn.ms))  # Turns keep their order, whatever the times.
        lines[line].append(turn.move)
    notes = [f" // {' '.join(step.label.split())}" for step in solve.steps] or [""]
    return "\n".join((_paired(moves) + n).strip() for moves, n in zip(lines, notes, strict=True))


def twizzle_link(setup: str, alg: str) -> str:
    return "https://alpha.twizzle.net/edit/?" + urlencode({"setup-alg": setup, "alg": alg})


def alg_cubing_link(setup: str, alg: str) -> str:
    query = {"setup": setup.translate(_ALG_CUBING), "alg": alg.translate(_ALG_CUBING)}
    return "https://alg.cubing.net/?" + urlencode(query, quote_via=quote)


def _paired(moves: list[str]) -> str:
    """Two equal quarter turns become a half turn. Nothing is cancelled, so mistakes still show."""
    written: list[str] = []
    for move in moves:
        if written and written[-1] == move and "2" not in move:
            written[-1] = move[0] + "2"
        else:
            written.append(move)
    return " ".join(written)
