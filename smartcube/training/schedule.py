"""When each case is due. `fsrs` spaces the reviews, and time and slips grade them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, time, timedelta
from enum import IntEnum, StrEnum
from itertools import chain, zip_longest
from math import inf
from statistics import median
from typing import TYPE_CHECKING

from msgspec import Struct

from smartcube.algs.case import Case, by_identity
from smartcube.solves.statistics import ENOUGH_TIMES, usual_times

if TYPE_CHECKING:
    from smartcube.analysis.advice.ranking import Ranking

LONGEST_INTERVAL_DAYS = 45
"""Hands forget sooner than the memory for facts that `fsrs` was fitted to."""
SLOW, QUICK = 1.35, 0.75
"""Times the usual time."""
DRILLS_A_DAY = 20

_TIMES_KEPT = 5
_UNTIL_TOMORROW = 2
"""The step after the two short intervals of `fsrs`, from which any right answer is enough."""
_SITTING_SECONDS = 3600
"""Two reviews within this are of one day, even across midnight."""


class Review(Struct, frozen=True):
    case: str
    date: float
    """In seconds since 1970, like every date here."""
    recognition_ms: int
    execution_ms: int
    slips: int = 0
    failed: bool = False

    @property
    def ms(self) -> int:
        return self.recognition_ms + self.execution_ms


class Grade(IntEnum):
    """Numbered as `fsrs` numbers its ratings."""

    AGAIN = 1
    HARD = 2
    GOOD = 3
    EASY = 4


class Card(Struct, frozen=True):
    """What is known of one case."""

    case: str
    reviewed: float
    due: float
    stability: float
    difficulty: float
    step: int | None
    """Which of the short first intervals it is in. None once it is learnt."""
    has_lapsed: bool
    """Whether it is being learnt again."""
    times_ms: tuple[int, ...]
    """Of its latest reviews that did not fail."""

    def due_as_of(self, now: float) -> float:
        """A review in the future came from a wrong clock, so its case is due at once."""
        return now if self.reviewed > now else self.due


Cards = Mapping[str, Card]


class Mastery(StrEnum):
    """For the grid of algorithms. A case with no card is new."""

    LEARNING = "learning"
    LEARNT = "learnt"
    SLOW = "slow"


def grade(review: Review, cards: Cards) -> Grade:
    """Against the case's own recent times or, while it has too few, those of its kind."""
    if review.failed:
        return Grade.AGAIN
    own = cards[review.case].times_ms if review.case in cards else ()
    usual = median(own) if len(own) >= ENOUGH_TIMES else _usual(cards).get(_kind(review.case))
    if review.slips or (usual and review.ms > SLOW * usual):
        return Grade.HARD
    return Grade.EASY if usual and review.ms < QUICK * usual else Grade.GOOD


def reviewed(review: Review, cards: Cards) -> Card:
    """The case's card after this review. A case is learnt only once it is right on a later day."""
    import fsrs  # It is slow to import, and only drills need it.

    card, now = cards.get(review.case), datetime.fromtimestamp(review.date, UTC)
    before, days = fsrs.Card(card_id=0, due=now), 0
    # A card from the future was scheduled by a wrong clock, and so begins again.
    if card and card.reviewed < review.date + _SITTING_SECONDS:
        days = _days_between(card.reviewed, review.date)
        learning = fsrs.State.Relearning if card.has_lapsed else fsrs.State.Learning
        before.state = fsrs.State.Review if card.step is None else learning
        before.step, before.last_review = card.step, now - timedelta(days)
        before.stability, before.difficulty = card.stability, card.difficulty
    scheduler = fsrs.Scheduler(maximum_interval=LONGEST_INTERVAL_DAYS, enable_fuzzing=False)
    after, _ = scheduler.review_card(before, fsrs.Rating(grade(review, cards)), now)
    assert after.stability is not None and after.difficulty is not None
    due, step, state = after.due.timestamp(), after.step, after.state
    if state == fsrs.State.Review:
        due = _start_of_day(review.date, (after.due - now).days)
        if before.state != fsrs.State.Review and not days:
            due, step, state = _start_of_day(review.date, 1), _UNTIL_TOMORROW, before.state
    times = (card.times_ms if card else ()) + (() if review.failed else (review.ms,))
    return Card(
        review.case,
        review.date,
        due,
        after.stability,
        after.difficulty,
        step,
        has_lapsed=state == fsrs.State.Relearning,
        times_ms=times[-_TIMES_KEPT:],
    )


def masteries(cards: Cards) -> dict[str, Mastery]:
    """A learnt case is slow if it usually takes much longer than the others of its kind."""
    usual = _usual(cards)

    def mastery(card: Card) -> Mastery:
        if card.step is not None:
            return Mastery.LEARNING
        limit = SLOW * usual.get(_kind(card.case), inf)
        return Mastery.SLOW if median(card.times_ms or (0,)) > limit else Mastery.LEARNT

    return {case: mastery(card) for case, card in cards.items()}


def todays_drills(
    cards: Cards, rankings: Iterable[Ranking], now: float, size: int = DRILLS_A_DAY
) -> list[str]:
    """Alternates the cases of the advice, in its order, with the longest overdue.

    One that has been drilled waits until it is met again in a solve.
    """
    drilled = by_identity(cards)
    advised = []
    for ranking in rankings:
        for advice in ranking.advice:
            for case in advice.cases:
                card, met = drilled.get(case.identity), ranking.last_met.get(case.identity, 0)
                if card is None or card.reviewed < met:
                    advised.append((-advice.gain_ms, card.case if card else case.key))
    weak = dict.fromkeys(key for _, key in sorted(advised, key=lambda each: each[0]))
    due = [
        case for case in in_order_of_need(cards, cards, now) if cards[case].due_as_of(now) <= now
    ]
    in_turn = chain.from_iterable(zip_longest(weak, due))
    return list(dict.fromkeys(filter(None, in_turn)))[:size]


def in_order_of_need(cases: Iterable[str], cards: Cards, now: float) -> list[str]:
    """For a chosen set: those that are due, then new ones as they were given, then the rest."""
    return sorted(cases, key=lambda case: cards[case].due_as_of(now) if case in cards else now)


def _usual(cards: Cards) -> dict[str, float]:
    return usual_times(
        (_kind(it.case), median(it.times_ms)) for it in cards.values() if it.times_ms
    )


def _kind(key: str) -> str:
    return case.kind if (case := Case.named(key)) else ""


def _days_between(earlier: float, later: float) -> int:
    """By the person's calendar. One sitting has none."""
    if later - earlier < _SITTING_SECONDS:
        return 0
    return (datetime.fromtimestamp(later).date() - datetime.fromtimestamp(earlier).date()).days


def _start_of_day(date: float, days_later: int) -> float:
    day = datetime.fromtimestamp(date).date() + timedelta(days_later)
    return datetime.combine(day, time()).timestamp()
