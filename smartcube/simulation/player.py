"""A simulated person at the screen, who holds the simulated cube and does as the guide says."""

from collections import deque
from random import Random
from typing import NamedTuple

from smartcube.activities.attempt import Ready, Scrambling
from smartcube.activities.base import Guidance, Message
from smartcube.activities.round import NewScramble, RoundScene
from smartcube.cube import Cube, Move, parse
from smartcube.cube.alg import sequence
from smartcube.cube.frame import HOME
from smartcube.session.messages import Match
from smartcube.session.view import View
from smartcube.simulation.person import Person
from smartcube.simulation.radio import Radio
from smartcube.solver.guide import Guide
from smartcube.solver.plan import Kind, plain_plan
from smartcube.tracking.tracker import Sync


class Pace(NamedTuple):
    """The ms between moves that need no thought, between those of a plan, and between steps."""

    fluent: float
    guided: float
    thinking: float
    opening: float | None = None
    """Between the plain turns that open a plan, if they are hurried."""


BRISK = Pace(280, 650, 1400)
READABLE = Pace(450, 1700, 3500, opening=350)
"""Slow enough for an onlooker to read each instruction, once the commutators have begun."""
RECAP_MS = 8000
QUARTER_MS = 60
"""Between the quarter turns of one move."""
MOVES_FROM_MEMORY = 5
"""How far they go on while the screen is behind the cube in their hands."""
PATIENCE_MS = 9000
"""A screen that is sure but wrong for this long makes them correct it."""
MISTAKES = 0.015


class DemoPlayer:
    def __init__(self, radio: Radio, rng: Random) -> None:
        self.radio = radio
        self.speed = 1.0
        self.pace = BRISK
        self.deadline = BRISK.thinking
        self.own_scramble = ""
        """What the cube was mixed with before the app saw it."""
        self._rng = rng
        self._person = Person(rng, MISTAKES)
        self._guide: Guide | None = None
        self._has_read_recap = False
        self._unseen = 0
        self._agreed_ms = 0.0
        self._quarters: deque[Move] = deque()

    @property
    def is_mid_move(self) -> bool:
        return bool(self._quarters)

    def act(self, view: View, now: float) -> list[Message]:
        """Make the next quarter turn, or wait, or tell the app what the cube really shows."""
        phase = view.scene.phase if isinstance(view.scene, RoundScene) else None
        is_reading = view.guide is not None and not isinstance(phase, Scrambling)
        pause = self.pace.guided if is_reading else self.pace.fluent
        if isinstance(phase, Scrambling) and phase.waits and not self._quarters:
            return self._read_recap(now)
        if not self._quarters:
            self._look(view, now)
            if now - self._agreed_ms > PATIENCE_MS:
                self._agreed_ms = now
                return [Match(self.radio.cube.physical.facelets)]
            if isinstance(phase, Ready) and self._knows_no_way(view):
                self.let_go(now)
                self.deadline = now + self.pace.thinking / self.speed
                return [NewScramble()]
            if self._guide and self._unseen < MOVES_FROM_MEMORY:
                self._quarters += self._person.act(self._guide)
                self._unseen += 1
        if self._quarters and self._guide:
            before, move = self._guide, self._quarters.popleft()
            self.radio.turn(move, now)
            self._guide, self._agreed_ms = before.turned(move), now
            is_new_step = self._guide.step_index != before.step_index
            if self.pace.opening and _is_in_opening(before):
                pause = self.pace.guided if is_new_step else self.pace.opening
            elif is_new_step:
                pause = self.pace.thinking
        pause = QUARTER_MS if self._quarters else pause
        self.deadline = now + pause * self._rng.uniform(0.8, 1.2) / self.speed
        return []

    def let_go(self, now: float) -> None:
        """Someone else has turned the cube, so what they remember is of no use."""
        self._quarters.clear()
        self._guide, self._agreed_ms = None, now

    def _read_recap(self, now: float) -> list[Message]:
        self._has_read_recap = not self._has_read_recap
        self._guide, self._agreed_ms = None, now
        self.deadline = (
            now + (RECAP_MS if self._has_read_recap else self.pace.thinking) / self.speed
        )
        return [] if self._has_read_recap else [NewScramble()]

    def _look(self, view: View, now: float) -> None:
        agrees = view.cube == self.radio.cube.physical
        if agrees or view.sync is not Sync.SYNCED:
            self._agreed_ms = now
        if agrees and view.sync is Sync.SYNCED and (not view.guide or view.guide.cube == view.cube):
            self._guide, self._unseen = view.guide or self._own_way(view), 0

    def _knows_no_way(self, view: View) -> bool:
        """The cube was mixed by someone else, and no guide will come."""
        is_seen = view.sync is Sync.SYNCED and view.cube == self.radio.cube.physical
        has_way = self._guide is not None and bool(self._guide.upcoming)
        return is_seen and view.settings.guidance is Guidance.OFF and not has_way

    def _own_way(self, view: View) -> Guide | None:
        """With no guide on show, they know one way to solve a cube: to undo its scramble."""
        scene = view.scene
        if not (isinstance(scene, RoundScene) and scene.ready and view.cube):
            return None
        scramble = scene.scramble or self.own_scramble
        if not scramble or view.settings.guidance is Guidance.ON:
            return None
        if self._guide and self._guide.plan.goal.is_solved:
            return self._guide.jumped(view.cube)
        undo = sequence(HOME.follow(parse(scramble).moves)[0]).inverse()
        plan = plain_plan(Cube.of(scramble), {"": undo})
        return Guide.start(plan).jumped(view.cube)


def _is_in_opening(guide: Guide) -> bool:
    """Whether only plain turns have been due so far, and something else is to come."""
    are_plain = [step.kind == Kind.TURNS for step in guide.plan.steps]
    return all(are_plain[: guide.step_index + 1]) and not all(are_plain)
