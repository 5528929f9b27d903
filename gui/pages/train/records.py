"""What the library knows of each case: its times, and how well it is learnt."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from smartcube.algs.case import Case, Likeness, by_identity
from smartcube.algs.last_layer import without_top_turns
from smartcube.algs.own.listing import Listed
from smartcube.algs.sheet import regripped
from smartcube.analysis.advice.case_times import CaseTimes
from smartcube.analysis.advice.ranking import Ranking
from smartcube.analysis.advice.result import AdviceKind
from smartcube.cube import Alg, Cube, parse
from smartcube.cube.alg import spell
from smartcube.cube.frame import FRAMES, HOME
from smartcube.cube.reported import feel_of
from smartcube.storage.library import Library
from smartcube.storage.progress import Logbook
from smartcube.training.schedule import Cards, Mastery, masteries, todays_drills


class Record(NamedTuple):
    in_solves: CaseTimes | None = None
    in_drills_ms: float | None = None
    best_ms: float | None = None
    mastery: Mastery | None = None

    @property
    def ms(self) -> float | None:
        return self.in_solves.ms if self.in_solves else self.in_drills_ms

    @property
    def is_slow(self) -> bool:
        return bool(self.in_solves and self.in_solves.gain_ms)


@dataclass(frozen=True)
class Records:
    drilled: Mapping[Hashable, Record] = field(default_factory=dict)
    cards: Cards = field(default_factory=dict)
    are_simulated: bool = False
    """Whether the drills were made on a simulated cube."""
    rankings: Sequence[Ranking] = ()
    """Of each event. A case has its time from the first that has met it."""

    def of(self, case: Case) -> Record:
        met = (it.cases.get(case.identity) for it in self.rankings if it.cases)
        drilled = self.drilled.get(case.identity, Record()) if self.drilled else Record()
        return drilled._replace(in_solves=next(filter(None, met), None))

    def today(self, now: float) -> list[str]:
        return todays_drills(self.cards, self.rankings, now)

    def is_new(self, case: Case) -> bool:
        return case.identity not in self.drilled

    def is_to_learn(self, case: Case) -> bool:
        """It has taken two looks, and was never drilled."""
        advice = (it for ranking in self.rankings for it in ranking.advice)
        is_advised = any(it.kind is AdviceKind.LOOKS and case in it.cases for it in advice)
        return is_advised and self.is_new(case)

    def noticed(self, listed: Listed) -> Alg | None:
        """What the person turns for it in solves: the listed algorithm, another, or none known."""
        times = self.of(listed.case).in_solves
        if not (times and times.noticed):
            return None
        alg = regripped(parse(times.noticed))
        if listed.case.compare(Cube.of(alg).stickers) is not Likeness.SAME:
            return None
        return listed.alg if _is_same(alg, listed) else alg


def read_records(library: Library, is_demo: bool, has_cube: bool) -> Records:
    """Someone who has never used a smart cube sees their drills on the cube on screen."""
    has_used_one = has_cube or Logbook(library.database).cards()
    is_simulated = is_demo or not has_used_one
    logbook = Logbook(library.database, is_simulated)
    cards = logbook.cards()
    times = by_identity({key: median(it.times_ms) for key, it in cards.items() if it.times_ms})
    best = by_identity(logbook.best_times())
    drilled = {
        it: Record(None, times.get(it), best.get(it), mastery)
        for it, mastery in by_identity(masteries(cards)).items()
    }
    return Records(drilled, cards, is_simulated and bool(cards))


def _is_same(alg: Alg, listed: Listed) -> bool:
    """To a cube. A last layer's may be made from any side."""
    if not listed.case.last_layer:
        return feel_of(alg.moves) == feel_of(listed.alg.moves)
    ours = feel_of(parse(without_top_turns(spell(listed.alg.moves))).moves)
    return any(feel_of(alg.moves, grip) == ours for grip in FRAMES if grip.up == HOME.up)
