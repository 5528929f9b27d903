"""Reads the turns that a cube reports as the moves that a person made.

A cube feels only its faces, and names them by centre, so it cannot tell `M` from `R L'`, or `r`
from `L`. Here timing decides, or the moves that were expected. `reconstruct` does without either.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import combinations, groupby, pairwise, product
from typing import NamedTuple

from msgspec import Struct

from smartcube.cube.alg import QUARTER_TURNS, Move, Moves, Turns, cancel, motion
from smartcube.cube.frame import HOME, Frame
from smartcube.cube.permutation import Permutation

SLICES = "MES"
SLICE_MS = 300
"""The halves of a slice arrive in either order, and at most this far apart."""
HALF_TURN_MS = 750
"""Equal turns that are further apart than this were two moves."""

HALVES = {
    "M": ("R", "L'"),
    "M'": ("R'", "L"),
    "E": ("U", "D'"),
    "E'": ("U'", "D"),
    "S": ("F'", "B"),
    "S'": ("F", "B'"),
    "M2": ("R2", "L2"),
    "E2": ("U2", "D2"),
    "S2": ("F2", "B2"),
}
"""A cube feels only its faces, so it reports a slice as the two faces beside it."""

_SLICE_OF = {pair: name for name, (a, b) in HALVES.items() for pair in ((a, b), (b, a))}


class Joined(Struct, gc=False):
    name: str
    """A face turn or a slice, named by centre."""
    ms: int
    """The time of its last quarter turn."""


def is_slice(first: str, second: str, gap_ms: float = 0) -> bool:
    """Whether two reported turns, this far apart, can be the halves of one slice."""
    return gap_ms <= SLICE_MS and (first, second) in _SLICE_OF


def join(turns: Sequence[str], times: Sequence[int] | None = None) -> list[Joined]:
    """The moves behind these quarter turns. Without times, neighbours count as close together.

    Nothing is cancelled, so a slip and its undoing still show.
    """
    moves: list[Joined] = []
    last = Joined("", 0)
    for move in _with_slices(turns, times or [0] * len(turns)):
        if move.name == last.name and move.ms - last.ms <= HALF_TURN_MS:
            last.name, last.ms = move.name[0] + "2", move.ms
            if len(moves) > 1 and is_slice(moves[-2].name, last.name, last.ms - moves[-2].ms):
                last.name = _SLICE_OF[moves.pop(-2).name, last.name]
        else:
            moves.append(move)
            last = move
    return moves


def _with_slices(turns: Sequence[str], times: Sequence[int]) -> Iterable[Joined]:
    if _SLICE_OF.keys().isdisjoint(pairwise(turns)):
        return map(Joined, turns, times)
    moves: list[Joined] = []
    last = Joined("", 0)
    for turn, ms in zip(turns, times, strict=True):
        if (last.name, turn) in _SLICE_OF and ms - last.ms <= SLICE_MS:
            last.name, last.ms = _SLICE_OF[last.name, turn], ms
        elif last.name in HALVES and _surrounds_last(moves, turn, ms):
            moves[-2].name, last.ms = last.name, ms
        else:
            last = Joined(turn, ms)
            moves.append(last)
    return moves


def _surrounds_last(moves: list[Joined], turn: str, ms: int) -> bool:
    """Whether this turn ends a quick M2 in which one face ran ahead: R R L' L'."""
    if len(moves) < 2:
        return False
    before, last = moves[-2:]
    return _SLICE_OF.get((before.name, turn)) == last.name and ms - before.ms <= SLICE_MS


def renamed(turns: Iterable[str], frame: Frame) -> list[str]:
    """Turns named by centre, as a person who holds the cube in `frame` names them."""
    return list(map(_names(frame).__getitem__, turns))


@cache
def _names(frame: Frame) -> dict[str, str]:
    return {name: str(frame.shown(move)) for name, move in QUARTER_TURNS.items()}


def runs_of(moves: Iterable[Move]) -> list[Moves]:
    """Neighbours on one axis belong together, since their order makes no difference."""
    return [tuple(run) for _, run in groupby(moves, key=lambda move: move.axis)]


def feel_of(moves: Iterable[Move], frame: Frame = HOME) -> list[set[tuple[str, int]]]:
    """The same for all spellings of an algorithm that a cube cannot tell apart."""
    runs = runs_of(cancel(frame.follow(moves)[0]))
    return [{(turn.letter, turn.amount) for turn in run} for run in runs]


@cache
def simplest_runs() -> Mapping[Permutation, Moves]:
    """For all that can be done on one axis, the fewest moves that do it, rotations last."""
    found: dict[Permutation, Moves] = {}
    for letters, count in product(("RLMrlx", "UDEudy", "FBSfbz"), range(4)):
        for layers in sorted(combinations(letters, count), key=lambda some: letters[-1] in some):
            turns = ([Move(letter, amount) for amount in (1, 2, 3)] for letter in layers)
            for run in product(*turns):
                found.setdefault(motion(run), run)
    return found


@cache
def ways_to_make(run: Turns, frame: Frame) -> dict[Frame, Moves]:
    """The four ways to make a cube feel these turns on one axis, by the frame that each ends in.

    They differ in how far the middle layer turns. The first leaves it still.
    """
    faces = tuple(map(frame.shown, run))
    rotations = [Move("xyz"[faces[0].axis], amount) for amount in (1, 2, 3)]
    carried = {frame.after(turn): motion((*faces, turn)) for turn in rotations}
    return {end: simplest_runs()[each] for end, each in {frame: motion(faces), **carried}.items()}


def as_one_move(run: Turns, frame: Frame, letters: Collection[str]) -> Moves:
    """Turns on one axis as one of these slices or wide turns, if it feels the same, or as faces."""
    for way in ways_to_make(run, frame).values() if run else ():
        if len(way) == 1 and way[0].letter in letters:
            return way
    return tuple(map(frame.shown, run))


class Reading(NamedTuple):
    """Moves as the person names them, with whatever they took back left out."""

    expected: Moves
    """The first of them, which are what was expected."""
    others: Moves
    frame: Frame
    """How the cube is held after them all."""
    on_course: bool
    """Whether the others are at most a part of what is expected next."""

    @property
    def moves(self) -> Moves:
        return self.expected + self.others


def read(turns: Turns, frame: Frame, expected: Moves = (), slices: bool = True) -> Reading:
    """Turns that began with the cube held in `frame`, with no regard to timing.

    As far as they fit the expected moves, those are what was made. After that, two faces that make
    a slice are one.
    """
    runs = runs_of(cancel(turns))
    matched: Moves = ()
    on_course = not runs
    for due in runs_of(cancel(expected)):
        felt, after = frame.follow(due)
        if not runs or set(runs[0]) != set(cancel(felt)):
            on_course = not runs or (len(runs) == 1 and _is_part(runs[0], cancel(felt)))
            break
        matched, frame, runs = matched + due, after, runs[1:]
        on_course = not runs
    others: Moves = ()
    for run in runs:
        moves = as_one_move(run, frame, SLICES if slices else "")
        others, frame = others + moves, frame.follow(moves)[1]
    return Reading(matched, others, frame, on_course)


def _is_part(made: Turns, due: Turns) -> bool:
    return all(turn in due or Move(turn.letter, 2) in due for turn in made)
