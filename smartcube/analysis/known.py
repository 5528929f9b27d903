"""Writes an OLL or a PLL as a known algorithm is written, if its turns match one.

A cube does not feel the rotation before an algorithm, so the turns alone do not say which face
the person called R.
"""

import re
from functools import cache, lru_cache, partial
from itertools import pairwise

from smartcube.algs.case import Case, CaseKind
from smartcube.algs.last_layer import ALGORITHMS, FIRST_TWO_LAYERS, without_top_turns
from smartcube.algs.sheet import Sheet
from smartcube.analysis.trace import Trace
from smartcube.cube.alg import spell
from smartcube.cube.frame import FRAMES, HOME
from smartcube.cube.geometry import FACES
from smartcube.cube.notation import move_named
from smartcube.cube.reconstruct import (
    FRAME_INDEX,
    FrameIndex,
    FrameIndices,
    Written,
    rotation,
    write_faces,
    write_plainly,
    written_from,
)

_ALSO_TAUGHT = {
    CaseKind.OLL: (
        "F U R U' R' F'",
        "F R U R' U' R U R' U' F'",
        "l' U2 L U L' U l",
    ),
    CaseKind.PLL: (
        "x' R2 D2 R' U' R D2 R' U R' x",
        "x' R U' R D2 R' U R D2 R2 x",
        "R' U R U' R2 y' R' U' R U y x R U R' U' R2 x'",
        "R2 u R' U R' U' R u' R2 y' R' U R",
        "F' U' F R2 u R' U R U' R u' R2",
        "R2 u' R U' R U R' u R2 y R U' R'",
        "R U R' y' R2 u' R U' R' U R' u R2",
        "x U2 r' U' r U2 R' F R' F' R2 x'",
        "R U2 R' U2 R B' R' U' R U R B R2",
        "L U2 L' U2 L F' L' U' L U L F L2",
        "R' U2 R U2 R' F R U R' U' R' F' R2",
        "R' U R' U' y R' F' R2 U' R' U R' F R F",
    ),
}
"""Common algorithms that would otherwise be written on other faces."""
_LONGEST = 60
"""Turns in one algorithm."""
_ROTATIONS = re.compile(r"(?:[xyz]\S* ){2,}")
_RUN = re.compile("|".join(f"[{axis}]'?(?: [{axis}]'?)+" for axis in ("RL", "UD", "FB")))

_Spelling = tuple[str, FrameIndices]
"""An algorithm, and the grips in which it gives the turns."""


def write_last_layer(
    trace: Trace, span: range, kind: CaseKind, grip: FrameIndex, holds: FrameIndices, sheet: Sheet
) -> tuple[str, FrameIndex, int]:
    """The moves between two positions with the first two layers whole, the grip after them, and
    how many times those layers were broken in between."""
    known, (mask, look) = _known(sheet, kind, holds), _first_two_layers(holds[0])
    whole = {at for at in span if trace.looks[at] & mask == look} | {span.stop}
    stops = [at for at in sorted(whole) if at - 1 not in whole]
    text, written = "", span.start
    for begin, stop in pairwise(stops):
        if begin < written:
            continue
        first = next(at for at in range(begin, stop) if at + 1 not in whole)
        # The longest is tried first, since some algorithms are two others in a row.
        for end in reversed([at for at in stops if first < at <= first + _LONGEST]):
            if spellings := known.get(_fingerprint(" ".join(trace.turns[first:end]))):
                _, unknown, grip = write_plainly(trace.names(written, begin), grip, holds, holds)
                algorithm, starts = min(spellings, key=partial(_regrip_cost, grip))
                _, top_turns, grip = write_faces(trace.names(begin, first), grip, starts)
                _, moves, grip = _written(algorithm, grip)
                text, written = text + unknown + top_turns + moves, end
                break
    if written < span.stop:
        _, unknown, grip = write_plainly(trace.names(written, span.stop), grip, holds, holds)
        text += unknown
    return _ROTATIONS.sub(_merged, text), grip, len(stops) - 1


def _regrip_cost(grip: FrameIndex, spelling: _Spelling) -> int:
    return min(rotation(grip, start).cost for start in spelling[1])


def _merged(rotations: re.Match[str]) -> str:
    home = FRAME_INDEX[HOME]
    shortest = rotation(home, _written(rotations[0], home).grip).text
    return shortest if shortest.count(" ") < rotations[0].count(" ") else rotations[0]


@lru_cache(maxsize=64)
def _known(sheet: Sheet, kind: CaseKind, holds: FrameIndices) -> dict[str, list[_Spelling]]:
    """The spellings by fingerprint. One's own hide the others."""
    taught = [*ALGORITHMS[kind].values(), *_ALSO_TAUGHT[kind]]
    own = [
        spell(algorithm.alg.moves)
        for case, algorithm in sheet.own.items()
        if isinstance(case, Case) and case.kind is kind
    ]
    return _by_fingerprint(taught, holds) | _by_fingerprint(own, holds)


def _by_fingerprint(algorithms: list[str], holds: FrameIndices) -> dict[str, list[_Spelling]]:
    centres = {hold: {ord(face): FRAMES[hold].centre_at(face) for face in FACES} for hold in holds}
    known: dict[str, list[_Spelling]] = {}
    for text in algorithms:
        algorithm = without_top_turns(text)
        felt = {hold: _fingerprint(_felt(algorithm).translate(centres[hold])) for hold in holds}
        for each in set(felt.values()):
            starts = tuple(hold for hold in holds if felt[hold] == each)
            known.setdefault(each, []).append((algorithm, starts))
    return known


@lru_cache(maxsize=256)
def _felt(algorithm: str) -> str:
    turns, _ = HOME.follow(map(move_named, algorithm.split()))
    return spell(quarter for turn in turns for quarter in turn.quarters())


@lru_cache(maxsize=256)
def _written(algorithm: str, grip: FrameIndex) -> Written:
    return written_from(grip, map(move_named, algorithm.split()))


@lru_cache(maxsize=512)
def _fingerprint(turns: str) -> str:
    """The same for all ways to make one algorithm: a half turn either way round, U D or D U."""
    return _RUN.sub(lambda run: _in_order(run[0]), turns)


@lru_cache(maxsize=256)
def _in_order(run: str) -> str:
    return re.sub(r"(\w)' \1'", r"\1 \1", " ".join(sorted(run.split())))


@cache
def _first_two_layers(hold: FrameIndex) -> tuple[int, int]:
    pattern = FIRST_TWO_LAYERS.held_in(FRAMES[hold])
    return pattern.mask, pattern.look
