"""A solve as links to the sites that animate it."""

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
    if not (solve.turns or solve.state):
        return spell(moves)
    # A reconstruction starts with white up and green in front, so the centres must not move.
    turns = spell(HOME.follow(moves)[0])
    if solve.state and Cube.of(turns) != (start := Cube.from_facelets(solve.state)):
        return str(scramble_for(start))
    return turns


def twizzle_url(setup: str, alg: str) -> str:
    return "https://alpha.twizzle.net/edit/?" + urlencode({"setup-alg": setup, "alg": alg})


def alg_cubing_url(setup: str, alg: str) -> str:
    query = {"setup": setup.translate(_ALG_CUBING), "alg": alg.translate(_ALG_CUBING)}
    return "https://alg.cubing.net/?" + urlencode(query, quote_via=quote)
