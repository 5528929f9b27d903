"""What the library knows of each case: its times, and how well it is learnt."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple, TypeVar

from smartcube.algs.case import Case
from smartcube.solver.plan import Options
from smartcube.storage.analyses import RECENT_SOLVES, Analyses, todays_cases
from smartcube.storage.library import Library
from smartcube.storage.progress import Logbook
from smartcube.training.schedule import Cards, Mastery, masteries

T = TypeVar("T")


class Record(NamedTuple):
    in_solves_ms: float | None = None
    in_drills_ms: float | None = None
    best_ms: float | None = None
    mastery: Mastery | None = None

    @property
    def ms(self) -> float | None:
        return self.in_solves_ms or self.in_drills_ms


@dataclass(frozen=True)
class Records:
    by_case: Mapping[Hashable, Record] = field(default_factory=dict)
    cards: Cards = field(default_factory=dict)
    today: tuple[str, ...] = ()
    are_simulated: bool = False
    """Whether the drills were made on a simulated cube."""

    def of(self, case: Case) -> Record:
        return self.by_case.get(case.identity, Record()) if self.by_case else Record()


def read_records(
    library: Library, is_demo: bool, has_cube: bool, options: Options, now: float
) -> Records:
    """Someone who has never used a smart cube sees their drills on the cube on screen."""
    met: dict[Hashable, list[int]] = defaultdict(list)
    recent = Analyses(library, options).recent(RECENT_SOLVES, demo=is_demo)
    for analysis, _ in recent:
        for step in analysis.steps[: analysis.mistake.step if analysis.mistake else None]:
            if (case := Case.named(step.case)) and step.execution_ms is not None:
                met[case.identity].append((step.recognition_ms or 0) + step.execution_ms)
    is_simulated = is_demo or not (has_cube or recent or Logbook(library.database).cards())
    logbook = Logbook(library.database, is_simulated)
    cards = logbook.cards()
    drilled = _by_identity({key: median(it.times_ms) for key, it in cards.items() if it.times_ms})
    best, mastery = _by_identity(logbook.best_times()), _by_identity(masteries(cards))
    by_case = {
        it: Record(
            median(met[it]) if it in met else None, drilled.get(it), best.get(it), mastery.get(it)
        )
        for it in met | mastery
    }
    today = tuple(todays_cases(library, is_simulated, options, now))
    return Records(by_case, cards, today, is_simulated and bool(cards))


def _by_identity(by_key: Mapping[str, T]) -> dict[Hashable, T]:
    return {case.identity: value for key, value in by_key.items() if (case := Case.named(key))}
