"""Writes moves as the person who made them would: in their grip, with wide turns and rotations.

A cube cannot tell L from r, or M from R L', but they leave it held differently, and so rename all
that follows. Of all the readings, the one taken is the one that people would most likely write.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import permutations, product
from typing import NamedTuple

from smartcube.analysis.moves import HALVES, join
from smartcube.cube import Frame, Move, parse
from smartcube.cube.frame import FRAMES, HOME
from smartcube.cube.geometry import FACES, OPPOSITE

# How unusual each layer is in what people write.
_COSTS = {
    **{"R": 10, "U": 10, "L": 13, "F": 17, "D": 16, "B": 32},
    **{"r": 19, "l": 24, "u": 28, "f": 28, "d": 34, "b": 60},
    **{"M": 14, "E": 22, "S": 24},
    **{"x": 30, "y": 14, "z": 40},
}
_AVOIDED, _TOO_MUCH = 20, 1000
_BEAM = 24
"""A reading that costs this much more than the best so far is given up."""

# D' U2 is joined as E U. If that was no slice after all, the halves of U2 belong together again.
_SPLIT_HALF_TURN = re.compile(
    "|".join(
        f"{one} {other} {one} |{one} {one} {other} "
        for name, halves in HALVES.items()
        for one, other in permutations(halves)
        if "2" not in name
    )
)

Grip = int
"""A place in FRAMES. Numbers keep the search quick."""
Grips = tuple[Grip, ...]
GRIPS = {frame: grip for grip, frame in enumerate(FRAMES)}
ANY_GRIP = tuple(GRIPS.values())


class Written(NamedTuple):
    cost: int
    text: str
    """Each move is followed by a space."""
    grip: Grip
    """How the cube is held afterwards."""


def as_made(
    turns: Sequence[str], times: Sequence[int] | None = None, frame: Frame = HOME
) -> tuple[str, Frame]:
    """Reported turns as moves by someone who holds the cube in `frame`, and the frame after."""
    grip = GRIPS[frame]
    written = write(tuple(move.name for move in join(turns, times)), grip, (grip,), (grip,))
    return written.text.strip(), FRAMES[written.grip]


@lru_cache(maxsize=2048)  # People repeat their algorithms.
def write(
    names: tuple[str, ...], grip: Grip, starts: Grips, ends: Grips, avoided: str = ""
) -> Written:
    """The likeliest reading that rotates into one of `starts`, and ends in or near `ends`."""
    # Turning the cube over before the solve costs next to nothing.
    share = 10 if starts == ANY_GRIP else 1
    best = {to: (rotation(grip, to).cost // share, rotation(grip, to).text) for to in starts}
    lowest = min(best.values())[0]
    for name in names:
        readings, limit = _readings(name, avoided), lowest + _BEAM
        lowest += _TOO_MUCH
        reached: dict[Grip, tuple[int, str]] = {}
        for held, (cost, text) in best.items():
            if cost <= limit:
                for more, move, after in readings[held]:
                    total = cost + more
                    if total <= lowest + _BEAM and (
                        after not in reached or total < reached[after][0]
                    ):
                        reached[after] = total, text + move
                        if total < lowest:
                            lowest = total
        best = reached
    last = min(best, key=lambda held: best[held][0] + _distance(held, ends))
    cost, text = best[last]
    if not HALVES.keys().isdisjoint(names):
        text = _SPLIT_HALF_TURN.sub(_rejoined, text)
    return Written(cost, text, last)


def write_faces(names: Sequence[str], grip: Grip, starts: Grips) -> Written:
    """The likeliest reading in face turns alone, which takes no search."""
    lowest, chosen = None, grip
    for start in starts:
        cost = rotation(grip, start).cost + sum(map(_face_costs(start).__getitem__, names))
        if lowest is None or cost < lowest:
            lowest, chosen = cost, start
    text = rotation(grip, chosen).text + "".join(map(_face_names(chosen).__getitem__, names))
    return Written(lowest or 0, text, chosen)


def reads_well(faces: str) -> bool:
    """Whether these face turns show no sign of a wide turn, which is felt as L or B among Fs."""
    return "B" not in faces and ("L" not in faces or "R" not in faces or "F" not in faces)


@cache
def rotation(start: Grip, end: Grip) -> Written:
    """The plainest way to turn the whole cube from one grip to another."""
    return _rotations(start)[end]


def count_moves(text: str) -> int:
    """The length of written moves in the slice turn metric, in which a rotation is free."""
    return len(text.split()) - text.count("x") - text.count("y") - text.count("z")


@cache
def _rotations(start: Grip) -> dict[Grip, Written]:
    turns = [Move(letter, amount) for letter in "xyz" for amount in (1, 3, 2)]
    ways = (_written(start, way) for length in range(3) for way in product(turns, repeat=length))
    return {way.grip: way for way in sorted(ways, reverse=True)}


@cache
def _distance(grip: Grip, ends: Grips) -> int:
    # Twice the cost, since people seldom finish a step with the cube rolled over.
    return 2 * min(rotation(grip, end).cost for end in ends)


@cache
def _readings(name: str, avoided: str) -> list[list[tuple[int, str, Grip]]]:
    """For each grip, the moves that the cube would feel as this one. Plain tuples unpack faster."""
    (move,) = parse(name).expand()
    if name[0] in HALVES:
        other = HOME.sensed(move)
    else:
        other = (Move(OPPOSITE[move.letter].lower(), move.amount),)
    ways = (move,), other
    return [
        [_written(grip, sorted(map(frame.shown, way), key=_cost), avoided)[:] for way in ways]
        for frame, grip in GRIPS.items()
    ]


@cache
def _face_names(grip: Grip) -> dict[str, str]:
    frame = FRAMES[grip]
    return {f + end: f"{frame.face_of(f)}{end} " for f in FACES for end in ("", "'", "2")}


@cache
def _face_costs(grip: Grip) -> dict[str, int]:
    return {name: _COSTS[text[0]] for name, text in _face_names(grip).items()}


def _written(grip: Grip, moves: Iterable[Move], avoided: str = "") -> Written:
    cost, text, frame = 0, "", FRAMES[grip]
    for move in moves:
        cost += _cost(move) + (_AVOIDED if move.letter in avoided else 0)
        text, frame = f"{text}{move} ", frame.after(move)
    return Written(cost, text, GRIPS[frame])


def _rejoined(found: re.Match[str]) -> str:
    twice, *others = found[0].split()
    return f"{twice[0]}2 {next(move for move in others if move != twice)} "


def _cost(move: Move) -> int:
    return _COSTS[move.letter]
