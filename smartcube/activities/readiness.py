"""When a cube is scrambled, and when a turn of it begins the solve.

People overshoot, fiddle and wake a sleeping cube. None of that may start the clock.
"""

from collections.abc import Sequence
from itertools import pairwise

from smartcube.activities.attempt import Origin, SolveAttempt
from smartcube.activities.base import Context
from smartcube.activities.offer import Offer
from smartcube.cube.alg import cancel
from smartcube.solves.solve import FULL_MOVES, is_mixed
from smartcube.tracking.log import Entry, Log, Source, turns_of

OWN_SCRAMBLE_MS = 2000
"""A cube that rests this long, away from the scramble on offer, has been scrambled by hand."""
OWN_SCRAMBLE_MOVES = 3
"""Fewer are a slip at the start of the scramble on offer."""
OVERSHOOT_MS = 500
"""No one has looked at a cube this soon, so more of the same turn is the scramble's."""
FALSE_START_TURNS = 24
FALSE_START_MS = 1000
"""A few turns that come back to the start, and then rest this long, were part of the look."""
SECOND_THOUGHT_MS = 3000
"""So were they if the cube rested this long before they were taken back."""
SETTLE_MS = 2000
RECENT = 100
"""How many entries back the scramble is looked for, when turns come in a clump."""
LATE_TURN_MS = 2500
"""A lost turn that comes to light this soon after the one before it belongs with that one."""


def reached(offer: Offer, log: Log, index: int) -> int | None:
    """The index of the entry, from `index` on, at which the cube became the scramble on offer."""
    if offer.target is None:
        return None
    first = max(index, log.end - RECENT, log.forgotten)
    entries = log.since(first)
    for at, entry in enumerate(entries):
        if entry.state == offer.target and not overshoots(entries[at : at + 2]):
            return first + at
    return None


def overshoots(entries: Sequence[Entry]) -> bool:
    """Of the scramble's last entry and the next."""
    if len(entries) < 2 or not all(map(was_reported, entries)):
        return False
    last, extra = turns_of(entries)
    return extra.move == last.move and entries[1].ms - entries[0].ms < OVERSHOOT_MS


def is_scrambled_by_hand(offer: Offer, context: Context, index: int) -> bool:
    """Only a cube that has been solved since `index` can be: any other is being put right."""
    if context.cube.is_solved or not context.has_rested(OWN_SCRAMBLE_MS):
        return False
    if offer.guide and (offer.guide.on_route or not offer.is_mixing):
        return False
    entries = context.log.since(index)
    solved = [at for at, entry in enumerate(entries) if entry.state.is_solved]
    if not solved:
        return False
    since = entries[solved[-1] + 1 :]
    turns = [turn.move for turn in turns_of(since)]
    return len(turns) < len(since) or len(cancel(turns)) >= OWN_SCRAMBLE_MOVES


def overlooked_start(log: Log, index: int) -> int | None:
    """Where a solve began that has just ended with no clock, as after an unnoticed mistake.

    That is the longest rest of the mixed cube since it was last solved, from `index` on.
    """
    entries = log.since(index) if log.state.is_solved else []
    solved = [at for at, entry in enumerate(entries) if entry.state.is_solved]
    if len(solved) < 2:
        return None
    between = range(solved[-2] + 1, solved[-1])
    turns = turns_of(entries[between.start : between.stop + 1])
    if len(cancel(turn.move for turn in turns)) < 2 * FULL_MOVES:
        return None
    rests = {at: entries[at + 1].ms - entries[at].ms for at in between}
    looks = [at for at in between if rests[at] >= OWN_SCRAMBLE_MS and is_mixed(entries[at].state)]
    return log.end - len(entries) + max(looks, key=rests.__getitem__) if looks else None


def false_start(attempt: SolveAttempt, context: Context) -> int | None:
    """The index of the entry at which the cube was back at its start, if that was in the look."""
    entries = attempt.entries
    for at, entry in enumerate(entries[:FALSE_START_TURNS]):
        if entry.state != attempt.start:
            continue
        heard = [each.ms for each in entries[: at + 1] if _was_prompt(each)] or [entry.ms]
        has_hesitated = any(b - a >= SECOND_THOUGHT_MS for a, b in pairwise(heard))
        due, following = heard[-1] + FALSE_START_MS, entries[at + 1 : at + 2]
        if has_hesitated or (following[0].ms >= due if following else context.has_passed(due)):
            return attempt.index + at + 1
    return None


def has_begun(attempt: SolveAttempt, context: Context) -> bool | None:
    """Whether the changes to a cube that was ready are a solve's, or None while it is too soon.

    They are not if they only woke it, corrected it, or showed the last of its scramble.
    """
    if not attempt.entries:
        return False if attempt.has_moved else None
    is_heard = any(was_reported(it) and it.ms > context.resynced_ms for it in attempt.entries)
    if context.resynced_ms >= attempt.ready.ms and not is_heard:
        # If the solve has begun unseen, more turns follow at once.
        settled_ms = max(context.resynced_ms, attempt.entries[-1].ms) + SETTLE_MS
        return False if context.has_passed(settled_ms) else None
    return not _ends_scramble(attempt, context)


def _ends_scramble(attempt: SolveAttempt, context: Context) -> bool:
    """Whether the only turns are lost ones, found too soon after the scramble to be the solve's."""
    if attempt.ready.origin is Origin.OFFER or any(map(was_reported, attempt.entries)):
        return False
    return context.now < context.log.since(attempt.index)[0].ms + LATE_TURN_MS


def _was_prompt(entry: Entry) -> bool:
    """Any other turn may be logged long after it was made, which would hide a rest."""
    return was_reported(entry) and entry.turn is not None and not entry.turn.is_polled


def was_reported(entry: Entry) -> bool:
    return entry.turn is not None and entry.turn.source is Source.REPORTED
