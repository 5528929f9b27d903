"""When version 1 took a cube for scrambled, started the clock, and took up a plan."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain

from msgspec.structs import replace

from smartcube.activities.attempt import Origin, Ready, Scrambling, Solving
from smartcube.activities.base import (
    AskForHint,
    Began,
    Decision,
    Finished,
    Guidance,
    Hinted,
    Mark,
    MarkKind,
    Message,
    Noted,
    SessionSettings,
    TookUp,
)
from smartcube.activities.following import Follow
from smartcube.activities.offer import Offered, Routed
from smartcube.activities.round import NewScramble, SolveFromHere
from smartcube.cube import SOLVED, Cube, parse
from smartcube.cube.alg import htm, spell
from smartcube.session.journal import GyroSieve
from smartcube.session.link import Linked
from smartcube.session.messages import AskedOnce, Match
from smartcube.session.timeline import Stamped
from smartcube.session.tracked_cube import TrackedCube
from smartcube.solver.guide import Guide
from smartcube.solver.plan import Plan
from smartcube.solves.solve import Reason
from smartcube.storage.recording.version1.lines import Answer
from smartcube.storage.recording.version1.timing import timed
from smartcube.tracking.log import Entry, Logged
from smartcube.tracking.tracker import Sync

OWN_SCRAMBLE_MS = 3000
GIVE_UP_MS = 600_000
MIN_TURNS = 10
PATIENCE = 4
UNTIMED = "That solve is not saved: its start or its end was not seen, so it has no time."


def upgrade(inputs: Iterable[Stamped]) -> Iterator[Stamped]:
    cube, rules, sieve = TrackedCube(), _Rules(), GyroSieve()
    backlog: list[Logged] = []
    for now, message in chain([(0.0, AskedOnce())], inputs):
        restarts, state, was_due = cube.restarts, cube.tracker.state, now >= cube.deadline
        effects = cube.handle(message, now)
        backlog += [effect for effect in effects if isinstance(effect, Logged)]
        is_new_state = isinstance(message, Match) and cube.tracker.state != state
        is_first_link = isinstance(message, Linked) and state is None
        if is_first_link or restarts != cube.restarts or (is_new_state and rules.is_ready):
            rules.begin("scramble")
            rules.must_start_over = True
        rules.hear(message, now)
        if cube.tracker.sync is Sync.SYNCED:
            rules.advance(backlog, now)
            backlog = []
        is_idle = not (was_due or effects or rules.decided) and sieve.drops(cube, now)
        if not (is_idle or isinstance(message, Answer)):
            yield now, message
        yield from ((now, decision) for decision in rules.decided)
        rules.decided.clear()


@dataclass
class _Solve:
    start: Entry
    index: int
    scramble: str
    inspected_ms: float | None
    entries: list[Entry] = field(default_factory=list)
    step_ends: list[tuple[float, str]] = field(default_factory=list)
    was_guided: bool = False

    @property
    def started_ms(self) -> float | None:
        return next((entry.ms for entry in self.entries if entry.turn), None)

    def amend(self, change: Logged) -> None:
        entries = change.entries
        if change.index < self.index:
            earlier = [entry for entry in entries if entry.ms <= self.start.ms]
            if earlier and earlier[-1].state != self.start.state:
                self.start, self.scramble = earlier[-1], ""
            self.index, entries = change.index + len(earlier), entries[len(earlier) :]
        self.entries[max(0, change.index - self.index) :] = entries


class _Rules:
    def __init__(self) -> None:
        self.decided: list[Decision] = []
        self.settings = SessionSettings(guidance=Guidance.ON, scrambles=True, inspection=False)
        self.last, self.end = Entry(None, 0, SOLVED), 0
        self.begin("scramble")

    @property
    def is_ready(self) -> bool:
        return self.solve is not None and self.solve.started_ms is None

    def begin(self, purpose: str, goal: str = "") -> None:
        self.purpose, self.goal = purpose, goal
        self.guide: Guide | None = None
        self.solve: _Solve | None = None
        self.is_hinting = self.is_asking = self.must_start_over = False
        self.decided += [Began("following" if purpose == "follow" else "guided"), Scrambling(0)]

    def hear(self, message: Message, now: float) -> None:
        match message:
            case SessionSettings():
                if self.solve and message.options != self.settings.options:
                    self.guide = None
                    self.decided.append(TookUp(None))
                self.settings = message
            case Answer(purpose) if purpose == self.purpose:
                self._take_plan(message)
            case NewScramble(text):
                self.begin("scramble", text)
                self.is_asking = True
            case Follow(start):
                self.begin("follow", start)
            case SolveFromHere():
                self._start_over(Origin.SAID, "", now)
            case AskForHint() if self.solve:
                self.is_hinting = True
                self.decided.append(Hinted())

    def advance(self, changes: list[Logged], now: float) -> None:
        for change in changes:
            if change.index < self.end:
                self._take(change, now)
                continue
            for index, entry in enumerate(change.entries, change.index):
                self._take(Logged(index, (entry,)), now)
        if self.must_start_over or self._is_given_up(now):
            self._start_over()
        guide = self.guide
        has_way = guide and guide.upcoming and htm(guide.way_back) <= PATIENCE
        if self.purpose == "solve" or has_way or self.is_asking:
            return
        if self.last.state.is_solved or (guide is None and self.goal):
            self.is_asking = self.end > 0 and (self.settings.scrambles or bool(self.goal))
        elif now >= self.last.ms + OWN_SCRAMBLE_MS:
            self._start_over()

    def _start_over(
        self, origin: Origin = Origin.HAND, scramble: str = "", inspected_ms: float | None = None
    ) -> None:
        self.begin("scramble" if self.last.state.is_solved else "solve")
        if self.purpose == "solve":
            inspected_ms = inspected_ms if self.settings.inspection else None
            self.solve = _Solve(self.last, self.end, scramble, inspected_ms)
            ready = Ready(
                origin, self.last.state.facelets, self.end - 1, self.last.ms, inspected_ms
            )
            self.decided += [Offered(scramble), ready]

    def _is_given_up(self, now: float) -> bool:
        if not (self.solve and self.solve.entries):
            return False
        return now >= self.last.ms + (OWN_SCRAMBLE_MS if self.is_ready else GIVE_UP_MS)

    def _scramble(self, plan: Plan) -> str:
        if self.purpose != "scramble":
            return ""
        if self.goal and not Cube.is_state(self.goal):
            return spell(parse(self.goal).expand())
        return spell(plan.moves) if plan.start.is_solved else ""

    def _take_plan(self, answer: Answer) -> None:
        self.is_asking = False
        guide = Guide.start(answer.plan.read()).jumped(self.last.state)
        if self.purpose == "solve":
            if guide.on_route:
                self.guide = guide
                self.decided.append(TookUp(answer.plan))
        elif guide.done:
            self._start_over(Origin.OFFER, self._scramble(guide.plan))
        elif self.purpose == "follow":
            self.guide = guide
            self.decided.append(TookUp(answer.plan))
        else:
            self.guide = guide
            self.decided += [Offered(self._scramble(guide.plan)), Routed(answer.plan)]

    def _take(self, change: Logged, now: float) -> None:
        entry = change.entries[-1]
        turn = entry.turn if change.index == self.end else None
        if self._is_given_up(change.entries[0].ms):
            self._start_over()
        self.last, self.end = entry, change.index + len(change.entries)
        is_guiding = not self.solve or self.is_hinting or self.settings.guidance is Guidance.ON
        if before := self.guide:
            self.guide = after = before.turned(turn.move) if turn else before.jumped(entry.state)
            if before.on_route and not after.on_route and is_guiding:
                self.decided.append(Mark(MarkKind.WRONG_TURN, entry.ms))
            if self.solve and before.step and after.step_index > before.step_index:
                self.solve.step_ends.append((entry.ms, before.step.kind.value))
                self.decided.append(Mark(MarkKind.STEP, entry.ms))
                self.is_hinting = False
        if self.solve:
            self.solve.was_guided |= is_guiding and self.guide is not None
            self._time(self.solve, change)
        elif self.guide and self.guide.done:
            self._start_over(Origin.OFFER, self._scramble(self.guide.plan), now)

    def _time(self, solve: _Solve, change: Logged) -> None:
        was_ready = self.is_ready
        solve.amend(change)
        if was_ready and solve.started_ms is not None:
            self.decided += [Mark(MarkKind.START, self.last.ms), Solving(solve.started_ms)]
        if not any(entry.state.is_solved for entry in change.entries):
            return
        count = next((n for n, e in enumerate(solve.entries, 1) if e.state.is_solved), 0)
        result = (
            timed(solve.entries[:count], solve.inspected_ms, solve.step_ends) if count else None
        )
        if result is None:
            self.decided += [] if was_ready else [Noted(UNTIMED)]
        elif solve.scramble or len(result.turns) >= MIN_TURNS:
            result = replace(
                result,
                scramble=solve.scramble,
                state=solve.start.state.facelets,
                guided=solve.was_guided,
                counts=not solve.was_guided,
                reason=Reason.GUIDED if solve.was_guided else None,
            )
            self.decided += [Mark(MarkKind.SOLVED, self.last.ms), Finished(result)]
        self._start_over()
