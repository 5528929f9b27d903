"""Moves, grips, places, pieces and effects in plain words, for someone who reads no notation."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from smartcube.cube.alg import Move
from smartcube.cube.frame import HOME, Frame
from smartcube.cube.geometry import COLOURS, SOLVED_FACELETS, sticker_name
from smartcube.cube.permutation import Permutation
from smartcube.cube.pieces import CORNERS, EDGES, kind_of

SIDES = {"U": "top", "D": "bottom", "F": "front", "B": "back", "R": "right", "L": "left"}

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
    how = "Two quarter turns" if move.amount == 2 else "A quarter turn"
    if 1 not in move.depths:
        return f"{how}, between {_SLICES[move.axis]}"
    return f"{how} of the side with the {COLOURS[frame.centre_at(move.face)]} centre"


def layer_words(move: Move) -> str:
    """Such as `the top layer`, of a face turn or a slice."""
    if 1 not in move.depths:
        return f"the slice between {_SLICES[move.axis]}"
    return f"the {SIDES[move.face]}{'-hand' * (move.axis == 0)} layer"


def grip_words(frame: Frame, has_changed: bool = False) -> str:
    up, front, now = COLOURS[frame.up], COLOURS[frame.front], " now" if has_changed else ""
    return f"{up.capitalize()} is{now} on top, and {front} faces you."


def side_words(place: int) -> str:
    """The side that a sticker is on, such as `top`."""
    return SIDES[SOLVED_FACELETS[place]]


def place_words(place: int) -> str:
    """Where a sticker's piece is, such as `top front right`."""
    return " ".join(SIDES[face] for face in in_order(sticker_name(place)))


def piece_words(centres: str) -> str:
    """A piece by the centres of its colours, such as `white-green edge`."""
    colours = "-".join(COLOURS[centre] for centre in in_order(centres))
    return f"{colours} {'corner' if len(centres) == CORNERS.sides else 'edge'}"


def home_piece_words(place: int, frame: Frame = HOME) -> str:
    """The piece that belongs at a place, for a cube that is held in `frame`."""
    return "the " + piece_words("".join(map(frame.centre_at, sticker_name(place))))


def counted_pieces(effect: Permutation) -> str:
    """What it moves, such as `4 corners and 3 edges`, or nothing."""
    return _counted_by_kind(CORNERS.moved_by(effect) + EDGES.moved_by(effect))


def home_words(stickers: Collection[int]) -> str:
    """Given a sticker of each piece that is solved: `2 corners and 1 edge go home.`, or nothing."""
    pieces = _counted_by_kind(stickers)
    return pieces and f"{pieces} {'goes' if len(stickers) == 1 else 'go'} home."


def _counted_by_kind(stickers: Iterable[int]) -> str:
    counts = Counter(kind_of(sticker).name for sticker in stickers)
    return " and ".join(counted(counts[name], name) for name in sorted(counts))


def in_order(faces: str) -> str:
    """One order of faces gives a piece or a place one name."""
    return "".join(face for face in SIDES if face in faces)


def listed(things: Iterable[str]) -> str:
    *others, last = things
    return f"{', '.join(others)} and {last}" if others else last


def some_of(names: Sequence[str], most: int) -> str:
    """`A, B and C`, or `A, B and 5 more`."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return listed(names)


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def _way(move: Move) -> str:
    goes_with_axis = (move.face in "RUF") == (move.amount == 1)
    forwards, backwards = _WAYS[move.axis]
    return forwards if goes_with_axis else backwards


def part_names(first: int, second: int) -> tuple[str, str]:
    """Of a commutator's parts, given their sizes: the smaller is the interchange, or the second."""
    return ("interchange", "insertion") if first < second else ("insertion", "interchange")
