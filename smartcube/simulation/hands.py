"""A simulated person at the screen, who holds the simulated cube and does as the guide says."""

from collections import deque
from random import Random

from smartcube.cube import Move
from smartcube.session.inputs import Match
from smartcube.session.link import Input
from smartcube.session.practice import Stage
from smartcube.session.view import View
from smartcube.simulation.person import Person
from smartcube.simulation.radio import Radio
from smartcube.solver.guide import Guide
from smartcube.tracking.tracker import Sync

MOVE_MS = {Stage.SCRAMBLING: 280}
SOLVING_MOVE_MS = 650
THINK_MS = 1400
QUARTER_MS = 60
"""Between the quarter turns of one move."""
MOVES_FROM_MEMORY = 5
"""How far they go on while the screen is behind the cube in their hands."""
PATIENCE_MS = 9000
"""A screen that is sure but wrong for this long makes them correct it."""
MISTAKES = 0.015


class Hands:
    def __init__(self, radio: Radio, rng: Random) -> None:
        self.radio = radio
        self.speed = 1.0
        self.deadline = float(THINK_MS)
        self._rng = rng
        self._person = Person(rng, MISTAKES)
        self._guide: Guide | None = None
        self._unseen = 0
        self._agreed_ms = 0.0
        self._quarters: deque[Move] = deque()

    @property
    def is_mid_move(self) -> bool:
        return bool(self._quarters)

    def act(self, view: View, now: float) -> list[Input]:
        """Make the next quarter turn, or wait, or tell the app what the cube really shows."""
        pause = MOVE_MS.get(view.stage, SOLVING_MOVE_MS)
        if not self._quarters:
            self._look(view, now)
            if now - self._agreed_ms > PATIENCE_MS:
                self._agreed_ms = now
                return [Match(self.radio.cube.physical.facelets)]
            if self._guide and self._unseen < MOVES_FROM_MEMORY:
                self._quarters += self._person.act(self._guide)
                self._unseen += 1
        if self._quarters and self._guide:
            before, move = self._guide, self._quarters.popleft()
            self.radio.turn(move, now)
            self._guide, self._agreed_ms = before.turned(move), now
            pause = THINK_MS if self._guide.step_index != before.step_index else pause
        pause = QUARTER_MS if self._quarters else pause
        self.deadline = now + pause * self._rng.uniform(0.8, 1.2) / self.speed
        return []

    def let_go(self, now: float) -> None:
        """Someone else has turned the cube, so what they remember is of no use."""
        self._quarters.clear()
        self._guide, self._agreed_ms = None, now

    def _look(self, view: View, now: float) -> None:
        agrees = view.cube == self.radio.cube.physical
        if agrees or view.sync is not Sync.SYNCED:
            self._agreed_ms = now
        if agrees and view.sync is Sync.SYNCED and (not view.guide or view.guide.cube == view.cube):
            self._guide, self._unseen = view.guide, 0
