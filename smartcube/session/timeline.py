"""A recorded session that can be entered at any moment."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Annotated, NamedTuple

from msgspec import Meta

from smartcube.activities.base import Finished, Mark, MarkKind, Message
from smartcube.analysis.result import Split
from smartcube.session.messages import Effect, Remember
from smartcube.session.session import Session
from smartcube.session.view import View
from smartcube.solver.plan import Options
from smartcube.solves.solve import Solve
from smartcube.tracking.follower import Resync
from smartcube.tracking.log import Logged

CHECKPOINT_EVERY = 150
"""A seek plays at most this many inputs."""

Milliseconds = Annotated[float, Meta(ge=0, le=1e13)]
Stamped = tuple[float, Message]


class PlacedStep(NamedTuple):
    begin_ms: float
    end_ms: float
    split: Split


def play(inputs: Sequence[Stamped], session: Session) -> Iterator[list[Effect]]:
    """The effects of each input in turn. Nothing carries them out: their results are inputs too."""
    return (session.handle(message, ms) for ms, message in inputs)


class Timeline:
    def __init__(self, inputs: Sequence[Stamped]) -> None:
        """Plays everything once, to find the marks and to take checkpoints."""
        self._inputs = inputs
        self._times = [ms for ms, _ in inputs]
        self.marks: list[Mark] = []
        self.turn_times: list[float] = []
        """The moments at which the cube on screen changes."""
        self.steps: list[PlacedStep] = []
        """Of every solve that the analysis can split, in order."""
        arrivals: list[float] = []
        session = Session(decides=False)
        self._checkpoints = [deepcopy(session)]
        for count, effects in enumerate(play(inputs, session), 1):
            now = self._times[count - 1]
            self.marks += [Mark(each.kind, now) for each in effects if isinstance(each, Mark)]
            if any(isinstance(effect, Resync | Remember) for effect in effects):
                self.marks.append(Mark(MarkKind.RESYNC, now))
            if logged := [effect for effect in effects if isinstance(effect, Logged)]:
                self.turn_times.append(now)
                end = logged[-1].index + len(logged[-1].entries)  # A repair may rewrite the log.
                arrivals[end:] = []
                arrivals += [now] * (end - len(arrivals))
            for solve in (each.solve for each in effects if isinstance(each, Finished)):
                self.steps += _placed_steps(solve, arrivals, session.view.settings.options)
            if count % CHECKPOINT_EVERY == 0:
                self._checkpoints.append(deepcopy(session))
        self._session, self._played = Session(decides=False), 0

    @property
    def duration(self) -> float:
        return self._times[-1] if self._times else 0

    def seek(self, ms: float) -> tuple[list[Effect], View]:
        """The view at this moment, and the effects on the way if it was reached by playing on."""
        count = bisect_right(self._times, ms)
        is_near = 0 <= count - self._played <= CHECKPOINT_EVERY
        if not is_near:
            self._session = deepcopy(self._checkpoints[count // CHECKPOINT_EVERY])
            self._played = count - count % CHECKPOINT_EVERY
        played = play(self._inputs[self._played : count], self._session)
        effects = [effect for effects in played for effect in effects]
        self._played = count
        return effects if is_near else [], self._session.view


def _placed_steps(solve: Solve, arrivals: list[float], options: Options) -> list[PlacedStep]:
    """`arrivals` has the moment at which each entry of the log came on screen."""
    from smartcube.analysis.analyse import explained  # A live session has no need of it.

    analysis = explained(solve, options=options)
    first = bisect_left(arrivals, solve.recording_ms - 1)
    own = arrivals[first : first + len(solve.turns)]
    if analysis.method is None or len(own) < len(solve.turns):
        return []
    ends = [own[max(step.end - 1, 0)] for step in analysis.steps]
    return list(map(PlacedStep, [own[0], *ends], ends, analysis.steps))
