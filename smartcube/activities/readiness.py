"""When a cube is scrambled, and when a turn of it begins the solve.

People overshoot, fiddle and wake a sleeping cube. None of that may start the clock.
"""

from collections.abc import Sequence
from itertools import pairwise

from smartcube.activities.attempt import Attempt
from smartcube.activities.base import Moment
from smartcube.activities.offer import Offer
from smartcube.activities.stages import Origin
from smartcube.cube.alg import cancel
from smartcube.tracking.log import Entry, Log, Source, turns_of

OWN_SCRAMBLE_MS = 2000
"""A cube that rests this long, away from the scramble on offer, has been scrambled by hand."""
OWN_SCRAMBLE_MOVES = 3
"""Fewer are a slip at the start of the scramble on offer."""
OVERSHOOT_MS = 500
"""No one has looked at a cube this soon, so more of the same turn is the scramble's."""
FALSE_START_TURNS = 6
FALSE_START_MS = 1000
"""A few turns that come back to the start, and then rest this long, were part of the look."""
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


def is_scrambled_by_hand(offer: Offer, moment: Moment, index: int) -> bool:
    """Only a cube that has been solved since `index` can be: any other is being put right."""
    if moment.cube.is_solved or not moment.has_rested(OWN_SCRAMBLE_MS):
        return False
    if offer.guide and (offer.guide.on_route or not offer.is_mixing):
        return False
    entries = moment.log.since(index)
    solved = [at for at, entry in enumerate(entries) if entry.state.is_solved]
    if not solved:
        return False
    since = entries[solved[-1] + 1 :]
    turns = [turn.move for turn in turns_of(since)]
    return len(turns) < len(since) or len(cancel(turns)) >= OWN_SCRAMBLE_MOVES


def false_start(attempt: Attempt, moment: Moment) -> int | None:
    """The index of the entry at which the cube was back at its start, if it then rested."""
    early = attempt.entries[: FALSE_START_TURNS + 1]
    for at, (entry, following) in enumerate(pairwise([*early, None]), 1):
        if entry and entry.state == attempt.start and at <= FALSE_START_TURNS:
            due = entry.ms + FALSE_START_MS
            if following.ms >= due if following else moment.has_passed(due):
                return attempt.index + at
    return None


def was_disturbed(attempt: Attempt, moment: Moment) -> bool:
    """Whether all that has changed may be a turn to wake the cube, or a correction."""
    if any(was_reported(entry) and entry.ms > moment.upset_ms for entry in attempt.entries):
        return False
    return moment.upset_ms >= attempt.ready.ms or not turns_of(attempt.entries)


def ends_scramble(attempt: Attempt, moment: Moment) -> bool:
    """Whether the only turns are lost ones, found too soon after the scramble to be the solve's."""
    if attempt.ready.origin is Origin.OFFER or any(map(was_reported, attempt.entries)):
        return False
    return moment.now < moment.log.since(attempt.index)[0].ms + LATE_TURN_MS


def was_reported(entry: Entry) -> bool:
    return entry.turn is not None and entry.turn.source is Source.REPORTED
