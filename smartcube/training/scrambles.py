"""Positions to solve whole, or with one kind of piece left solved."""

from enum import StrEnum
from random import Random

from smartcube.cube.state import SOLVED, Cube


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
