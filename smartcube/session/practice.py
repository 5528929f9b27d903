"""The loop that needs no keyboard: scramble, solve, and scramble again."""

from enum import StrEnum

from smartcube.cube import SOLVED, Cube, parse
from smartcube.cube.alg import spell
from smartcube.session.attempt import Attempt
from smartcube.session.effects import Effect, Finished, Mark, MarkKind, Untimed, WantPlan
from smartcube.session.inputs import (
    Follow,
    Guidance,
    Hint,
    NewScramble,
    Planned,
    Purpose,
    Settings,
    SolveFromHere,
)
from smartcube.solver.guide import Guide
from smartcube.solver.plan import Plan
from smartcube.solves.solve import Solve
from smartcube.tracking.log import Entry, Logged

REPLAN_PAUSE_MS = 400
"""A plan made while the cube is being turned would be stale, so planning waits for a pause."""
OWN_SCRAMBLE_MS = 3000
"""A cube that rests this long, far from any scramble shown, has been scrambled by hand."""
GIVE_UP_MS = 600_000
"""A solve that rests this long has been given up."""
MIN_TURNS = 10
"""Fewer turns than this on a cube scrambled by hand are fiddling, not a solve."""


class Stage(StrEnum):
    SCRAMBLING = "scrambling"
    READY = "ready"
    """Scrambled. The first turn starts the timer."""
    SOLVING = "solving"
    FOLLOWING = "following"
    """Making moves from the lab, with no timer."""


class Practice:
    """It is told of every change to the log, but acts on them only while the tracker is sure."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.purpose = Purpose.SCRAMBLE
        self.goal = self.moves = ""
        self.guide: Guide | None = None
        self.attempt: Attempt | None = None
        self.last_solve: Solve | None = None
        self.is_hinting = False
        self.deadline: float | None = None
        self._last = Entry(None, 0, SOLVED)
        self._end = 0
        """The index that follows `_last` in the log."""
        self._backlog: list[Logged] = []
        self._asked: WantPlan | None = None
        self._must_start_over = False
        self._outbox: list[Effect] = []

    @property
    def stage(self) -> Stage:
        if self.attempt:
            return Stage.READY if self.attempt.started_ms is None else Stage.SOLVING
        return Stage.FOLLOWING if self.purpose is Purpose.FOLLOW else Stage.SCRAMBLING

    @property
    def is_guiding(self) -> bool:
        return not self.attempt or self.is_hinting or self.settings.guidance is Guidance.ON

    def logged(self, change: Logged) -> None:
        self._backlog.append(change)

    def abandon(self) -> None:
        """Forget the attempt: the state that comes next has nothing to do with it."""
        self._begin(Purpose.SCRAMBLE)
        self._must_start_over = True

    def handle(
        self, message: Settings | Planned | NewScramble | SolveFromHere | Hint | Follow, now: float
    ) -> None:
        match message:
            case Settings():
                if self.attempt and message.options != self.settings.options:
                    self.guide = None
                self.settings = message
            case Planned():
                self._take_plan(message)
            case NewScramble(text):
                self._begin(Purpose.SCRAMBLE, text)
                self._ask()
            case Follow(start, moves):
                self._begin(Purpose.FOLLOW, start, moves)
            case SolveFromHere():
                self._start_over(inspected_ms=now)
            case Hint():
                self.is_hinting = self.attempt is not None

    def advance(self, now: float) -> list[Effect]:
        backlog, self._backlog = self._backlog, []
        for change in backlog:
            self._take_change(change, now)
        self.deadline = None
        if self._must_start_over or self._is_given_up(now):
            self._start_over()
        if self.purpose is Purpose.SOLVE:
            self._keep_planned(now)
        elif self.guide is None or self.guide.lost:
            self._find_footing(now)
        effects, self._outbox = self._outbox, []
        return effects

    def _begin(self, purpose: Purpose, goal: str = "", moves: str = "") -> None:
        self.purpose, self.goal, self.moves = purpose, goal, moves
        self.guide = self.attempt = self._asked = None
        self.is_hinting = self._must_start_over = False

    def _start_over(self, scramble: str = "", inspected_ms: float | None = None) -> None:
        """Take the cube as it is: a solved one wants a scramble, and any other a solve."""
        if self._last.state.is_solved:
            self._begin(Purpose.SCRAMBLE)
        else:
            self._begin(Purpose.SOLVE)
            inspected_ms = inspected_ms if self.settings.inspection else None
            self.attempt = Attempt(self._last, self._end, scramble, inspected_ms)

    def _is_given_up(self, now: float) -> bool:
        """After a gap and no turn, a short rest tells that the cube was only being scrambled."""
        if not (self.attempt and self.attempt.entries):
            return False
        return self._has_rested(GIVE_UP_MS if self.stage is Stage.SOLVING else OWN_SCRAMBLE_MS, now)

    def _scramble(self, plan: Plan) -> str:
        """The moves that take a solved cube to where this plan ends, if they are known."""
        if self.purpose is not Purpose.SCRAMBLE:
            return ""
        if self.goal and not Cube.is_state(self.goal):
            return spell(parse(self.goal).expand())
        return spell(plan.moves) if plan.start.is_solved else ""

    def _take_change(self, change: Logged, now: float) -> None:
        if change.index >= self._end:
            for index, entry in enumerate(change.entries, change.index):
                self._take(Logged(index, (entry,)), now)
        else:
            self._take(change, now)

    def _take(self, change: Logged, now: float) -> None:
        entry = change.entries[-1]
        turn = entry.turn if change.index == self._end else None
        if self._is_given_up(change.entries[0].ms):
            self._start_over()
        self._last, self._end = entry, change.index + len(change.entries)
        if guide := self.guide:
            self._steer(guide, guide.turned(turn.move) if turn else guide.jumped(entry.state))
        if self.attempt:
            self._time(self.attempt, change)
        elif self.guide and self.guide.done:
            self._start_over(self._scramble(self.guide.plan), now)

    def _steer(self, before: Guide, after: Guide) -> None:
        self.guide = after
        if before.on_route and not after.on_route and self.is_guiding:
            self._outbox.append(Mark(MarkKind.WRONG_TURN, self._last.ms))
        if self.attempt and before.step and after.step_index > before.step_index:
            self.attempt.step_ends.append((self._last.ms, before.step.kind.value))
            self._outbox.append(Mark(MarkKind.STEP, self._last.ms))
            self.is_hinting = False

    def _time(self, attempt: Attempt, change: Logged) -> None:
        was_ready = attempt.started_ms is None
        attempt.amend(change)
        if was_ready and attempt.started_ms is not None:
            self._outbox.append(Mark(MarkKind.START, self._last.ms))
        attempt.was_guided |= self.is_guiding and self.guide is not None
        if not any(entry.state.is_solved for entry in change.entries):
            return
        solve = attempt.result()
        if solve is None:
            self._outbox += [] if was_ready else [Untimed()]
        elif solve.scramble or len(solve.turns) >= MIN_TURNS:
            self.last_solve = solve
            self._outbox += [Mark(MarkKind.SOLVED, self._last.ms), Finished(solve)]
        self._start_over()

    def _keep_planned(self, now: float) -> None:
        is_wanted = self.is_hinting or self.settings.guidance is Guidance.ON
        if is_wanted and (self.guide is None or self.guide.lost):
            is_under_way = self.stage is Stage.SOLVING
            if not is_under_way or self._has_rested(REPLAN_PAUSE_MS, now):
                self._ask()

    def _find_footing(self, now: float) -> None:
        """There is no route to show. Get one, or see that the person has scrambled by hand."""
        if self._asked or (self.guide is None and self.goal):
            self._ask()
        elif not self._last.state.is_solved:
            if self._has_rested(OWN_SCRAMBLE_MS, now):
                self._start_over()
                self._keep_planned(now)
        elif self.settings.scrambles or self.goal:
            self._ask()

    def _has_rested(self, ms: float, now: float) -> bool:
        """If the cube has not yet, it asks to be woken when it will have."""
        due = self._last.ms + ms
        if now < due:
            self.deadline = min(due, self.deadline or due)
        return now >= due

    def _ask(self) -> None:
        if self._asked is None:
            self._asked = WantPlan(
                self.purpose, self._last.state, self.settings.options, self.goal, self.moves
            )
            self._outbox.append(self._asked)

    def _take_plan(self, planned: Planned) -> None:
        asked, plan = self._asked, planned.plan
        if asked is None or (planned.purpose, plan.start) != (asked.purpose, asked.cube):
            return
        self._asked = None
        guide = Guide.start(plan).jumped(self._last.state)
        if planned.purpose is Purpose.SOLVE:
            if guide.on_route and asked.options == self.settings.options:
                self.guide = guide
        elif guide.done:
            self._start_over(self._scramble(plan))
        else:
            self.guide = guide
