"""Random-state scrambles. The first call builds tables in memory, so keep it off a UI thread."""

from enum import StrEnum
from random import Random

from smartcube.cube import SOLVED, Alg, Cube, parse
from smartcube.cube.alg import Sequence, sequence


class Scrambled(StrEnum):
    WHOLE = "whole"
    CORNERS = "corners"
    EDGES = "edges"


def random_position(scrambled: Scrambled, rng: Random) -> Cube:
    """Each such position is as likely as any other. One kind of piece alone never has parity."""
    cube = Cube.random(rng)
    if scrambled == Scrambled.WHOLE:
        return cube
    while cube.corners.permutation.parity:
        cube = Cube.random(rng)
    if scrambled == Scrambled.CORNERS:
        return Cube.from_pieces(cube.corners, SOLVED.edges)
    return Cube.from_pieces(SOLVED.corners, cube.edges)


def random_scramble(rng: Random) -> Alg:
    """About 20 face turns that lead to a state drawn uniformly from all the solvable ones."""
    return scramble_for(Cube.random(rng))


def scramble_for(cube: Cube) -> Alg:
    """About 20 face turns that take a solved cube to this one."""
    from smartcube.solver.two_phase import short_solution  # numpy is slow to import

    # Reading the stickers again refuses an unsolvable cube, whose search would never end.
    solvable = Cube.from_facelets(cube.facelets)
    return sequence(short_solution(solvable.inverse()))


def route(cube: Cube, goal: str) -> Alg:
    """Moves from a cube to a scramble or a state. From solved, a scramble is kept as it is."""
    target = Cube.read(goal)
    if target == cube:
        return Sequence()
    if cube.is_solved and not Cube.is_state(goal):
        return parse(goal)
    return scramble_for(cube.inverse() * target)
