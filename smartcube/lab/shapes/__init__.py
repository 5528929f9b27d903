"""2D Rubik's shapes, after the paper "The completeness of 2D Rubik's Shapes".

A shape is a graph of polygons, and a turn moves one polygon's edges round by one place. A position
is the Permutation that sends each edge's piece from its home to where it is.
"""

from smartcube.lab.shapes.shape import (
    SQUARE,
    Shape,
    Word,
    named_moves,
    read_chain,
    read_position,
    read_shape,
    spell,
)
from smartcube.lab.shapes.solving import Solution, line_move, solve

__all__ = [
    "SQUARE",
    "Shape",
    "Solution",
    "Word",
    "line_move",
    "named_moves",
    "read_chain",
    "read_position",
    "read_shape",
    "solve",
    "spell",
]
