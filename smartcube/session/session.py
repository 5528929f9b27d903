"""The session: a tracked cube and one activity, as a pure function of inputs and their times."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf

from msgspec.structs import replace

from smartcube.activities.base import (
    Action,
    Activity,
    Began,
    Context,
    CubeChange,
    Decision,
    Finished,
    Leave,
    Left,
    Message,
    Noted,
    Scene,
    SessionSettings,
)
from smartcube.activities.readiness import was_reported
from smartcube.activities.registry import activity_named, usual
from smartcube.cube import SOLVED
from smartcube.session.link import Packet
from smartcube.session.messages import Answered, Effect, Requested, Slept
from smartcube.session.tracked_cube import TrackedCube
from smartcube.session.view import View
from smartcube.solves.solve import Solve
from smartcube.tracking.log import Logged
from smartcube.tracking.tracker import Sync

RECENT_TURNS = 30
OVERSLEPT_MS = 3000
"""An input this long after the deadline shows that the computer was not running."""


class Backlog:
    def __init__(self) -> None:
        self.cube = SOLVED
        """The last state told."""
        self._end = 0
        self._held: list[Logged] = []

    def add(self, effects: Sequence[Effect]) -> None:
        self._held += [effect for effect in effects if isinstance(effect, Logged)]

    def take(self) -> Iterator[CubeChange]:
        held, self._held = self._held, []
        for logged in held:
            is_rewrite = logged.index < self._end
            self._end = logged.index + len(logged.entries)
            for entry in logged.entries[-1:] if is_rewrite else logged.entries:
                self.cube = entry.state
                turn = entry.turn.move if entry.turn and not is_rewrite else None
                yield CubeChange(turn, entry.state, entry.ms, not was_reported(entry))


class Session:
    """`copy.deepcopy` makes a checkpoint."""

    def __init__(self, decides: bool = True) -> None:
        """A session that does not decide is a replay, and is given the decisions as messages."""
        self.cube = TrackedCube()
        self.settings = SessionSettings()
        self.activity: Activity = usual(self.settings)()
        self.deadline = inf
        """When the session wants a `Tick`, if no other input comes first."""
        self._decides = decides
        self._now = 0.0
        self._last_solve: Solve | None = None
        self._scene: Scene | None = None
        """Kept until something changes it, since a gyro asks for many views a second."""
        self._backlog = Backlog()
        self._has_begun = False
        self._has_news = False
        """Something has happened that the activity has not yet judged."""
        self._wake_at = inf
        self._slept_ms = -inf
        self._asked: Requested | None = None
        self._requests = 0

    @property
    def view(self) -> View:
        cube, tracker = self.cube, self.cube.tracker
        return View(
            ms=self._now,
            link=cube.link,
            orientation=cube.orientation,
            sync=tracker.sync,
            cube=tracker.state,
            recent=tuple(tracker.log.entries[-RECENT_TURNS:]),
            note=cube.note,
            is_corrected=not tracker.correction.is_solved,
            correction_looks_stale=tracker.correction_looks_stale,
            settings=self.settings,
            scene=self._current_scene(),
            last_solve=self._last_solve,
        )

    def handle(self, message: Message, now: float) -> list[Effect]:
        """Take one message. `now` is in ms from the start of the session, and never goes back."""
        if isinstance(message, Decision):
            return self._apply([message])
        if now > self.deadline + OVERSLEPT_MS or isinstance(message, Slept):
            self._slept_ms, self._has_news = now, True
        self._now, restarts, before = now, self.cube.restarts, self.settings
        if isinstance(message, SessionSettings):
            self.settings, self._has_news, self._scene = message, True, None
        effects = self.cube.handle(message, now)
        self._backlog.add(effects)
        is_sure = self.cube.tracker.sync is Sync.SYNCED
        # An activity is shown turns, and judges them, only while the tracker has no doubt.
        for change in self._backlog.take() if is_sure else ():
            self._has_news, self._scene = True, None
            marks = self.activity.see(change, self.settings)
            effects += marks if self._decides else ()
        if self._decides:
            if not isinstance(message, Packet):
                effects += self._follow_settings(before, restarts) + self._answer(message)
            if is_sure and (self._has_news or now >= self._wake_at):
                effects += self._judge()
        self.deadline = min(self.cube.deadline, self._wake_at if is_sure else inf)
        return effects

    def _follow_settings(self, before: SessionSettings, restarts: int) -> list[Effect]:
        """Begin the usual activity for a fresh state, and change it if the settings have."""
        home, was_home = usual(self.settings), usual(before)
        if not self._has_begun or restarts != self.cube.restarts:
            self._has_begun = True
            return self._begin(home)
        if home is not was_home and type(self.activity) is was_home:
            return self._apply([Began(home.name, continues=True)])
        return []

    def _current_scene(self) -> Scene:
        self._scene = self._scene or self.activity.scene(self.settings)
        return self._scene

    def _context(self) -> Context:
        log = self.cube.tracker.log
        return Context(self._now, log, self.settings, self.cube.resynced_ms, self._slept_ms)

    def _answer(self, message: Message) -> list[Effect]:
        match message:
            case Answered(number, answer) if self._asked and number == self._asked.id:
                self._asked = None
                return self._apply(self.activity.receive(answer, self._context()))
            case Action() if refusal := message.refusal():
                return self._apply([Noted(refusal)])
            case Leave():
                return self._begin_unless_under_way(usual(self.settings))
            case Action() if isinstance(message, self._current_scene().actions):
                return self._apply(self.activity.act(message, self._context()))
            case Action():
                kinds = (type(self.activity), usual(self.settings), *Activity.loaded.values())
                if kind := next((it for it in kinds if isinstance(message, it.begun_by)), None):
                    effects = self._begin_unless_under_way(kind)
                    return effects + self._apply(self.activity.act(message, self._context()))
        return []

    def _begin_unless_under_way(self, kind: type[Activity]) -> list[Effect]:
        return [] if kind is type(self.activity) else self._begin(kind)

    def _begin(self, kind: type[Activity]) -> list[Effect]:
        return self._apply([*self.activity.act(Leave(), self._context()), Began(kind.name)])

    def _judge(self) -> list[Effect]:
        effects: list[Effect] = []
        while decisions := self.activity.decide(context := self._context()):
            effects += self._apply(decisions)
            if Left() in decisions:
                effects += self._apply([Began(usual(self.settings).name)])
        request = self.activity.request(context)
        self._wake_at, self._has_news = context.wake_at, False
        if request is None:
            self._asked = None
        elif self._asked is None or self._asked.request != request:
            self._requests += 1
            self._asked = Requested(self._requests, request)
            effects.append(self._asked)
        return effects

    def _apply(self, decisions: Iterable[Decision]) -> list[Effect]:
        effects: list[Effect] = []
        self._has_news, self._scene = True, None
        for decision in decisions:
            match decision:
                case Began(name, continues):
                    self.activity = activity_named(name)(self.activity if continues else None)
                    self._asked = None
                case Noted(text):
                    self.cube.tell(text, self._now)
                case Finished(solve):
                    device = self.cube.link.device
                    self._last_solve = replace(solve, cube=device.name if device else "")
                    decision = Finished(self._last_solve)
            self.activity.apply(decision, self._backlog.cube)
            effects.append(decision)
        return effects
