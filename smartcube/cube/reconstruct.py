"""Writes reported turns as the person who made them would, when no moves were expected.

A cube cannot tell L from r, or M from R L', but they leave it held differently, and so rename all
that follows. Of all the readings, the one taken is the one that people would most likely write.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from heapq import heappop, heappush
from itertools import count, permutations
from typing import NamedTuple

from smartcube.cube.alg import Move, Moves, Turns, cancel
from smartcube.cube.frame import FRAMES, HOME, Frame
from smartcube.cube.geometry import FACES
from smartcube.cube.notation import move_named
from smartcube.cube.reported import HALVES, join, runs_of, ways_to_make

# How unusual each layer is in what people write.
_COSTS = {
    **{"R": 10, "U": 10, "L": 13, "F": 17, "D": 16, "B": 32},
    **{"r": 19, "l": 24, "u": 28, "f": 28, "d": 34, "b": 60},
    **{"M": 14, "E": 22, "S": 24},
    **{"x": 30, "y": 14, "z": 40},
}
_LAYER, _AVOIDED, _NEVER = 15, 20, 1_000_000
_BEAM = 24
"""A reading that costs this much more than the best so far is given up."""
_MOST_STEPS = 3000
"""Of the search for many readings. Long random turns have millions that cost about the same."""

# D' U2 is joined as E U. If that was no slice after all, the halves of U2 belong together again.
_SPLIT_HALF_TURN = re.compile(
    "|".join(
        f"{one} {other} {one} |{one} {one} {other} "
        for name, halves in HALVES.items()
        for one, other in permutations(halves)
        if "2" not in name
    )
)

FrameIndex = int
"""A place in FRAMES. Numbers keep the search quick."""
FrameIndices = tuple[FrameIndex, ...]
FRAME_INDEX = {frame: grip for grip, frame in enumerate(FRAMES)}
ANY_FRAME = tuple(FRAME_INDEX.values())


_Way = tuple[int, FrameIndex, Moves, set[str]]
"""The cost of some moves, the frame that they end in, the moves, and the layers that they turn."""


class Written(NamedTuple):
    cost: int
    text: str
    """Each move is followed by a space."""
    grip: FrameIndex
    """How the cube is held afterwards."""


def as_made(
    turns: Sequence[str], times: Sequence[int] | None = None, frame: Frame = HOME
) -> tuple[str, Frame]:
    """Reported turns as moves by someone who holds the cube in `frame`, and the frame after."""
    grip = FRAME_INDEX[frame]
    written = write(tuple(move.name for move in join(turns, times)), grip, (grip,), (grip,))
    return written.text.strip(), FRAMES[written.grip]


@lru_cache(maxsize=512)  # People repeat their algorithms.
def write(
    names: tuple[str, ...],
    grip: FrameIndex,
    starts: FrameIndices,
    ends: FrameIndices,
    avoided: str = "",
) -> Written:
    """The likeliest reading that rotates into one of `starts`, and ends in or near `ends`."""
    # Turning the cube over before the solve costs next to nothing.
    share = 10 if starts == ANY_FRAME else 1
    best = {to: (rotation(grip, to).cost // share, rotation(grip, to).text) for to in starts}
    lowest = min(best.values())[0]
    for name in names:
        readings, limit = _readings(name, avoided), lowest + _BEAM
        lowest += _NEVER
        reached: dict[FrameIndex, tuple[int, str]] = {}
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


@lru_cache(maxsize=1024)
def write_faces(names: tuple[str, ...], grip: FrameIndex, starts: FrameIndices) -> Written:
    """The likeliest reading in face turns alone, which takes no search."""
    faces, lowest, chosen = "".join(names).encode(), _NEVER, grip
    for start in starts:
        total = rotation(grip, start).cost + sum(faces.translate(_face_costs(start)))
        if total < lowest:
            lowest, chosen = total, start
    text = rotation(grip, chosen).text + "".join(map(_face_names(chosen).__getitem__, names))
    return Written(lowest, text, chosen)


def likely_readings(turns: Turns) -> Iterator[list[Moves]]:
    """Readings of one algorithm, each as its runs, from the likeliest on.

    All begin and end in the default frame. An algorithm keeps to few layers, so each one costs.
    """
    home, runs = FRAME_INDEX[HOME], [_run_readings(run) for run in runs_of(cancel(turns))]
    # The least that the rest costs from each run and frame, which steers the search.
    rest = [[0 if at == home else _NEVER for at in ANY_FRAME]]
    for run in reversed(runs):
        later, least = rest[0], []
        for ways in run:
            lowest = _NEVER
            for cost, to, _, _ in ways:
                if (total := cost + later[to]) < lowest:
                    lowest = total
            least.append(lowest)
        rest.insert(0, least)
    order = count()
    queue: list[tuple[int, int, int, FrameIndex, list[Moves], set[str]]]
    queue = [(0, 0, 0, home, [], set())]
    for _ in range(_MOST_STEPS):
        if not queue:
            return
        _, _, spent, at, made, layers = heappop(queue)
        if len(made) == len(runs):
            yield made
            continue
        later = rest[len(made) + 1]
        for cost, to, way, more_layers in runs[len(made)][at]:
            if later[to] < _NEVER:
                used = layers | more_layers
                total = spent + cost + later[to] + _LAYER * len(used)
                heappush(queue, (total, -next(order), spent + cost, to, [*made, way], used))


def write_plainly(
    names: tuple[str, ...],
    grip: FrameIndex,
    starts: FrameIndices,
    ends: FrameIndices,
    avoided: str = "",
) -> Written:
    """As `write`, but in face turns unless they hint at a wide turn: a B, or L with R and F."""
    if starts == ends and HALVES.keys().isdisjoint(names):
        plain = write_faces(names, grip, starts)
        if "B" not in plain.text and not all(face in plain.text for face in "LRF"):
            return plain
    return write(names, grip, starts, ends, avoided)


@cache
def rotation(start: FrameIndex, end: FrameIndex) -> Written:
    return written_from(start, FRAMES[start].rotations_to(FRAMES[end]))


def count_moves(text: str) -> int:
    """The length of written moves in the slice turn metric, in which a rotation is free."""
    return len(text.split()) - text.count("x") - text.count("y") - text.count("z")


@cache
def _distance(grip: FrameIndex, ends: FrameIndices) -> int:
    # Twice the cost, since people seldom finish a step with the cube rolled over.
    return 2 * min(rotation(grip, end).cost for end in ends)


@cache
def _readings(name: str, avoided: str) -> list[list[tuple[int, str, FrameIndex]]]:
    """For each frame, the two moves that feel like this one. Plain tuples unpack faster."""
    run, readings = HOME.sensed(move_named(name)), []
    for frame, at in FRAME_INDEX.items():
        faces, *others = ways_to_make(run, frame).values()
        ways = [sorted(faces, key=_cost), *(way for way in others if len(way) == 1)]
        readings.append([written_from(at, way, avoided)[:] for way in sorted(ways, key=len)])
    return readings


@cache
def _run_readings(run: Turns) -> list[list[_Way]]:
    """For each frame, the ways to make these turns on one axis."""
    return [
        [
            (sum(map(_cost, way)), FRAME_INDEX[end], way, _layers(way))
            for end, way in ways_to_make(run, frame).items()
        ]
        for frame in FRAMES
    ]


def _layers(moves: Moves) -> set[str]:
    """A wide turn has two."""
    return {Move.of_layers(m.face, range(at, at + 1), 1).letter for m in moves for at in m.depths}


@cache
def _face_names(grip: FrameIndex) -> dict[str, str]:
    frame = FRAMES[grip]
    return {f + end: f"{frame.face_of(f)}{end} " for f in FACES for end in ("", "'", "2")}


@cache
def _face_costs(grip: FrameIndex) -> bytes:
    """For `bytes.translate`, from the letters of centres to what turning them costs."""
    costs = {ord(face): _COSTS[FRAMES[grip].face_of(face)] for face in FACES}
    return bytes(costs.get(character, 0) for character in range(256))


def written_from(grip: FrameIndex, moves: Iterable[Move], avoided: str = "") -> Written:
    cost, text, frame = 0, "", FRAMES[grip]
    for move in moves:
        cost += _cost(move) + (_AVOIDED if move.letter in avoided else 0)
        text, frame = f"{text}{move} ", frame.after(move)
    return Written(cost, text, FRAME_INDEX[frame])


def _rejoined(found: re.Match[str]) -> str:
    twice, *others = found[0].split()
    return f"{twice[0]}2 {next(move for move in others if move != twice)} "


def _cost(move: Move) -> int:
    return _COSTS[move.letter]
