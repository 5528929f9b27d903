"""Notices when a blindfold solver has broken into another cycle than the plan's."""

from functools import cache

from smartcube.algs import memo
from smartcube.algs.case import Case
from smartcube.algs.one_target import OneTarget, algorithms, place_of
from smartcube.cube import Permutation
from smartcube.cube.alg import motion
from smartcube.cube.pieces import CORNERS, EDGES, kind_of
from smartcube.solver.guide import Guide
from smartcube.solver.plan import Options


def own_targets(guide: Guide, options: Options) -> tuple[int, ...]:
    """All so far, if the turns off the route have just made another valid step of the memo."""
    if not guide.plan.memo or guide.on_route or guide.step is None:
        return ()
    start, frame = guide.step_start
    # A step of M2 ends with the centres elsewhere, whichever target it is for.
    made = start.places(frame).inverse() * guide.cube.places(frame.follow(guide.step.moves)[1])
    own, ours = (_aimed_at(effect, options) for effect in (made, motion(guide.step.moves)))
    if not (own and ours and kind_of(own[0]) == kind_of(ours[0])):
        return ()
    earlier = guide.plan.steps[: guide.step_index]
    places = [at for step in earlier for at in _aimed_at(motion(step.moves), options)]
    state = options.as_memorised(guide.plan.start.seen_from(guide.plan.frame))
    targets: list[int] = []
    for place in (*places, *own):
        kind, target = kind_of(place), place
        if method := options.one_target(kind):
            target = place_of(place, method, 1 + sum(at in kind.places for at in targets))
        if target not in memo.valid_targets(state, options.buffer(kind)):
            return ()
        state *= memo.swap(options.buffer(kind), target)
        targets.append(target)
    return tuple(targets)


def _aimed_at(effect: Permutation, options: Options) -> tuple[int, ...]:
    """The places that a main buffer is sent to. Parity, a twist and a floating cycle have none."""
    for kind in (EDGES, CORNERS):
        buffer, method = options.buffer(kind), options.one_target(kind)
        if method and effect in _effects(method, buffer):
            return (effect(buffer),)
        case = None if method else Case.done_by(effect, [buffer])
        if case and case.is_cycle and case.stickers[0] == buffer:
            return case.stickers[1:]
    return ()


@cache
def _effects(method: OneTarget, buffer: int) -> set[Permutation]:
    return {motion(alg.moves) for alg in algorithms(method, buffer).values()}
