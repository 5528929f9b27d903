"""The guide's plain words: moves as a hand makes them, the grip, and what things are for."""

from typing import NamedTuple

from smartcube.cube.alg import Move
from smartcube.cube.frame import Frame
from smartcube.cube.geometry import COLOURS
from smartcube.solver.guide import Guide

SIDES = {"U": "top", "D": "bottom", "F": "front", "B": "back", "R": "right", "L": "left"}


class Caption(NamedTuple):
    name: str
    purpose: str


STYLES = {
    "guided": Caption("Shortest", "The fewest moves: a few plain turns, then commutators."),
    "pure": Caption("Pure", "Commutators alone, to see how far one idea goes."),
    "stages": Caption("Stages", "Corners, then edges: first into place, then the right way round."),
    "3style": Caption("3-style", "Letter pairs from fixed buffers, as blindfold solvers do."),
    "learn": Caption("Learn", "A method that you can learn to use without the app."),
}
"""By `Style`."""

KINDS = {
    "turns": Caption("Plain turns", "Turns to make one after another, with no pattern to spot."),
    "corners": Caption(
        "Cycle three corners", "Three corners trade places, and the rest come back."
    ),
    "edges": Caption("Cycle three edges", "Three edges trade places, and the rest come back."),
    "twist": Caption("Twist two corners", "Turns corners that are in place the right way round."),
    "flip": Caption("Flip two edges", "Turns edges that are in place the right way round."),
    "parity": Caption("Mend parity", "Swaps two corners and two edges, which no 3-cycle can do."),
}
"""By `Kind`."""

GLOSSARY = {
    "Centre": "The middle sticker of a side. It says which colour that side will be.",
    "Edge": "A piece with two colours.",
    "Corner": "A piece with three colours.",
    "Layer": "Nine pieces that turn together.",
    "Slice": "A middle layer: M is the column, E the row, and S lies between front and back.",
    "Grip": "Which centres are on top and facing you. Turning a slice changes it.",
    "R L U D F B": "Right, left, top (up), bottom (down), front and back: a quarter turn of that "
    "layer, clockwise if you were looking straight at it.",
    "R' and R2": "A quarter turn the other way, and half a turn.",
    "r, or Rw": "A wide turn: that layer and the slice beside it, together.",
    "x y z": "Turn the whole cube, the way that R, U and F go.",
    "Commutator": "Part 1, part 2, undo part 1, undo part 2. Only pieces that meet both parts "
    "can move. It is written [part 1, part 2].",
    "Interchange": "A part that is one turn, and takes one of the three pieces to another's place.",
    "Insertion": "The other part. It brings the third piece into that layer, and spares the rest.",
    "Setup": "Moves that bring the pieces to where a commutator can reach them, and are undone "
    "afterwards. It is written [setup: commutator].",
    "3-cycle": "Three pieces trade places, and nothing else changes.",
    "Twist, flip": "A corner or an edge turns where it stands.",
    "Parity": "An odd number of swaps is needed, which 3-cycles alone can never make.",
    "Buffer": "In 3-style, the place where every 3-cycle begins.",
    "Memo": "In 3-style, the letters of the stickers to be solved, in order.",
    "Scramble": "Moves that mix a solved cube.",
}

# Which way a layer goes when it follows R, U or F, and when it goes against them.
_WAYS = (
    ("up", "down"),
    ("to the left", "to the right"),
    ("rolls to the right", "rolls to the left"),
)
_LAYERS = {
    "R": "right side",
    "L": "left side",
    "U": "top",
    "D": "bottom",
    "F": "front",
    "B": "back",
    "M": "middle column",
    "E": "middle row",
    "S": "middle layer",
    **{face.lower(): f"two {side} layers" for face, side in SIDES.items()},
    **dict.fromkeys("xyz", "whole cube"),
}
_SLICES = ("left and right", "top and bottom", "front and back")


def hand_words(move: Move) -> str:
    """What the hand does, from where the person sits: `Right side up`."""
    layers = _LAYERS[move.letter].capitalize()
    if move.amount == 2:
        return f"{layers}, half a turn"
    way = _way(move)
    return f"{layers} {way.replace('rolls', 'roll') if len(move.depths) == 2 else way}"


def hand_detail(move: Move, frame: Frame) -> str:
    """Which layer that is, and how far it goes."""
    if move.amount == 2:
        how = "Two quarter turns, either way round."
    elif move.axis == 2:
        how = "A quarter turn, like a steering wheel."
    else:
        how = f"A quarter turn: the stickers that face you go {_way(move)}."
    if 1 not in move.depths:
        return f"{how} It is the layer between {_SLICES[move.axis]}."
    centre = COLOURS[frame.centre_at(move.face)]
    return f"{how} The {SIDES[move.face]} centre is {centre}."


def grip_words(guide: Guide) -> str:
    """An order if a regrip is wanted, and otherwise a fact."""
    up, front = COLOURS[guide.frame.up], COLOURS[guide.frame.front]
    if guide.is_misheld:
        return (
            f"The cube seems to have turned in your hands. Hold {up} on top and {front} facing you."
        )
    if guide.wants_regrip:
        return f"First hold the cube with the {up} centre on top and {front} facing you."
    now = " now" if guide.frame != guide.plan.frame else ""
    return f"{up.capitalize()} is{now} on top, and {front} faces you."


def _way(move: Move) -> str:
    goes_with_axis = (move.face in "RUF") == (move.amount == 1)
    forwards, backwards = _WAYS[move.axis]
    return forwards if goes_with_axis else backwards
