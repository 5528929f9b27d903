"""Cuts the edges of M2 at each target.

One target leaves the slice half a turn round, so to the cube nearly every piece has moved. Here the
slice is imagined back in place, and each target is then a plain swap with the buffer.
"""

from functools import cache
from itertools import takewhile

from smartcube.algs import memo
from smartcube.algs.case import targets_from
from smartcube.analysis.cuts import Stretch, cut
from smartcube.analysis.targets import SIDE_SWAP, Targets
from smartcube.analysis.trace import Trace
from smartcube.cube import SOLVED, Move, Permutation
from smartcube.cube.frame import HOME
from smartcube.cube.geometry import sticker_named
from smartcube.cube.pieces import EDGES, piece_of
from smartcube.cube.reported import renamed
from smartcube.solver.plan import Kind

_M2 = Move("M", 2)
_BUFFER, _ASKEW = sticker_named("DF"), HOME.after(_M2)
_SLICE_BACK = _ASKEW.rotation * _M2.permutation * memo.swap(_BUFFER, sticker_named("UB"))
_SLICE = memo.swap(sticker_named("UF"), sticker_named("DB"))
SWAPS = {SIDE_SWAP, *(memo.swap(_BUFFER, target) for target in targets_from(_BUFFER))}
"""What each target does, and what its parity does."""
_LONGEST = 32
"""Turns for one target."""
_TELLING = 6
"""So many targets in a row are M2, even if the person has not said so."""
_MOST = 40


def by_single_targets(trace: Trace, stretches: list[Stretch], targets: Targets) -> list[Stretch]:
    """The same stretches, unless the edges are solved by M2."""
    if not targets.has_fixed_buffers or _BUFFER not in piece_of(targets.buffer(EDGES)):
        return stretches
    corners = _leading_corners(trace, stretches, targets)
    singles = _singles(trace, corners[-1].end if corners else 0)
    if len(singles) < (1 if targets.is_one_by_one(EDGES) else _TELLING):
        return stretches
    last = singles[-1]
    rest = Trace(SOLVED, renamed(trace.turns[last.end :], last.grip_after(HOME)))
    later = [
        it._replace(begin=it.begin + last.end, end=it.end + last.end, is_askew=last.is_askew)
        for it in (cut(rest).stretches if rest.turns else [])
    ]
    return [*corners, *singles, *later]


def _leading_corners(trace: Trace, stretches: list[Stretch], targets: Targets) -> list[Stretch]:
    """Those made before the edges. The last may have been cut together with a setup of M2."""
    corners = list(takewhile(lambda each: _is_for_corners(each, targets), stretches))
    if not corners or len(corners) == len(stretches):
        return corners
    mixed = stretches[len(corners)]
    back = trace.states[mixed.begin].inverse()
    for end in range(mixed.begin + 1, mixed.end):
        part = Stretch(mixed.begin, end, back * trace.states[end], is_algorithm=True)
        if _is_for_corners(part, targets):
            return [*corners, part]
    return corners


def _is_for_corners(stretch: Stretch, targets: Targets) -> bool:
    return stretch.is_usual and targets.kind(stretch.effect) in (Kind.CORNERS, Kind.TWIST)


def _singles(trace: Trace, begin: int) -> list[Stretch]:
    """The run of targets that goes furthest. Some begin with M2, which alone is a target too."""
    states = trace.states, [state * _SLICE_BACK for state in trace.states]

    @cache
    def run(begin: int, made: int) -> tuple[Stretch, ...]:
        back, runs = states[made % 2][begin].inverse(), []
        for end in range(begin + 1, min(begin + _LONGEST, len(trace.turns)) + 1):
            if made < _MOST and (effect := back * states[1 - made % 2][end]) in SWAPS:
                single = Stretch(begin, end, effect, is_algorithm=True, is_askew=made % 2 == 0)
                runs.append((single, *run(end, made + 1)))
        return max(runs, key=lambda run: (run[-1].end, -len(run)), default=())

    return list(run(begin, 0))


def one_later(effect: Permutation) -> Permutation:
    """What the same turns would have done after one more target, with UF and DB exchanged."""
    return _SLICE * effect * _SLICE if effect in SWAPS else effect
