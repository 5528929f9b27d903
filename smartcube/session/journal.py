"""What a live session leaves in its recording: each input, and then what was decided."""

from collections.abc import Callable
from math import inf

from protocols.events import Orientation
from smartcube.activities.base import Decision, Message
from smartcube.session.messages import Effect, Tick
from smartcube.session.session import Session
from smartcube.session.tracked_cube import TrackedCube
from smartcube.session.view import has_tilted

MOVING_MS = 125
STILL_MS = 1000

Record = Callable[[float, Message], None]


class GyroSieve:
    """A gyro's packets are most of a recording, and being encrypted they do not compress."""

    def __init__(self) -> None:
        self._kept_ms = -inf
        self._kept: Orientation | None = None

    def drops(self, cube: TrackedCube, now: float) -> bool:
        """Whether a replay can do without the input that the cube has just handled."""
        if not cube.heard_only_gyro:
            return False
        wait_ms = MOVING_MS if has_tilted(self._kept, cube.orientation) else STILL_MS
        if now < self._kept_ms + wait_ms:
            return True
        self._kept_ms, self._kept = now, cube.orientation
        return False


class Journal:
    def __init__(self, session: Session, record: Record | None) -> None:
        self._session = session
        self._record = record or (lambda _ms, _message: None)
        self._sieve = GyroSieve()

    def handle(self, message: Message, now: float) -> list[Effect]:
        """The message is recorded before anything can show it, even if the session fails."""
        is_needed = True
        effects: list[Effect] = []
        try:
            was_due = now >= self._session.deadline
            effects = self._session.handle(message, now)
            is_needed = was_due or bool(effects) or not self._sieve.drops(self._session.cube, now)
        finally:
            if is_needed:
                # Of a message with no tag, a replay needs only the time.
                self._record(now, message if message.__struct_config__.tag else Tick())
        for effect in effects:
            if isinstance(effect, Decision):
                self._record(now, effect)
        return effects
