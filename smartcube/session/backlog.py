"""Changes to the log, held back while the tracker is in doubt, and then told one by one."""

from collections.abc import Iterator, Sequence

from smartcube.activities.base import Change
from smartcube.activities.readiness import was_reported
from smartcube.cube import SOLVED
from smartcube.session.effects import Effect
from smartcube.tracking.log import Logged


class Backlog:
    def __init__(self) -> None:
        self.cube = SOLVED
        """The last state told."""
        self._end = 0
        self._held: list[Logged] = []

    def add(self, effects: Sequence[Effect]) -> None:
        self._held += [effect for effect in effects if isinstance(effect, Logged)]

    def take(self) -> Iterator[Change]:
        held, self._held = self._held, []
        for logged in held:
            is_rewrite = logged.index < self._end
            self._end = logged.index + len(logged.entries)
            for entry in logged.entries[-1:] if is_rewrite else logged.entries:
                self.cube = entry.state
                turn = entry.turn.move if entry.turn and not is_rewrite else None
                yield Change(turn, entry.state, entry.ms, not was_reported(entry))
