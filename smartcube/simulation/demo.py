"""The demo's world: a cube, its radio, and a person who can be paused."""

from collections.abc import Iterable
from math import inf
from random import Random

from protocols.registry import PROTOCOLS
from smartcube.activities.base import Guidance, Message
from smartcube.activities.round import NewScramble
from smartcube.cube import SOLVED, Cube, Move
from smartcube.cube.alg import FACE_TURNS, cancel, spell
from smartcube.errors import SmartcubeError
from smartcube.session.view import View
from smartcube.simulation.cube import SimulatedCube
from smartcube.simulation.faults import RATES, Weather
from smartcube.simulation.player import DemoPlayer
from smartcube.simulation.radio import Radio
from smartcube.simulation.script import Script
from smartcube.tracking.tracker import Sync

DEFAULT_MODEL = "gan-gen2"
MIXING_MOVES = 25
AFTER_SCRIPT_MS = 7000
"""Long enough for any cube to be asked for a last turn that was lost."""


class Demo:
    def __init__(
        self,
        model: str = DEFAULT_MODEL,
        seed: int | None = None,
        weather: Weather = Weather.NONE,
        *,
        start: Cube = SOLVED,
        script: Script | None = None,
        scramble: str = "",
        guidance: Guidance | None = None,
    ) -> None:
        """`scramble` is the first to offer, and `guidance` overrules the user's setting."""
        if model.lower() not in PROTOCOLS:
            raise SmartcubeError(f"There is no model {model!r}: choose {', '.join(PROTOCOLS)}.")
        rng = Random(seed)
        self.seed = rng.getrandbits(64)
        """For the scrambles."""
        self._counter = rng.randrange(256)
        self.cube = SimulatedCube(PROTOCOLS[model.lower()], start, self._counter)
        self.radio = Radio(self.cube, Random(rng.getrandbits(64)), RATES[weather])
        self.player = DemoPlayer(self.radio, Random(rng.getrandbits(64)))
        self.view = View()
        """What the person sees on screen."""
        self.script, self.guidance = script, guidance
        self.is_playing = script is None
        self._must_step = False
        self._opening: list[Message] = [NewScramble(scramble)] if scramble else []
        self._now = 0.0

    @property
    def deadline(self) -> float:
        player = self.player.deadline if self.is_busy else inf
        return min(self.radio.deadline, player, self.script.deadline if self.script else inf)

    @property
    def is_over(self) -> bool:
        """The script has been played, or else a solve finished on screen and in the hands."""
        if script := self.script:
            return self._now >= script.started_ms + script.length_ms + AFTER_SCRIPT_MS
        shows_solved = self.view.sync is Sync.SYNCED and self.view.cube == SOLVED
        return bool(self.view.last_solve) and shows_solved and self.cube.physical.is_solved

    def mix(self) -> None:
        """Before it starts: begin scrambled, unless a script, a scramble or a start was given."""
        if self.script or self._opening or not self.cube.physical.is_solved:
            return
        rng = Random(self.seed)
        moves: tuple[Move, ...] = ()
        while len(moves) < MIXING_MOVES:
            moves = cancel((*moves, rng.choice(FACE_TURNS)))
        mixed = SimulatedCube(self.cube.protocol, SOLVED.after(moves), self._counter)
        self.cube = self.radio.cube = mixed
        self.player.own_scramble = spell(moves)

    def advance(self, now: float) -> list[Message]:
        """Do what is due, and return the inputs that have reached the session."""
        said, self._opening, self._now = self._opening, [], now
        for move in self.script.due(now) if self.script else ():
            self.radio.turn(move, now)
        if self.is_busy and now >= self.player.deadline:
            self._must_step = False
            said += self.player.act(self.view, now)
        return said + self.radio.arrivals(now)

    def look(self, view: View, now: float) -> None:
        """The screen has changed. A script begins once that shows the cube, and any scramble."""
        self.view = view
        is_set = view.cube and (view.guide or not view.settings.scrambles)
        if self.script and is_set:
            self.script.started_ms = min(self.script.started_ms, now)

    def play(self, now: float) -> None:
        self.is_playing = True
        self.player.let_go(now)

    def pause(self) -> None:
        self.is_playing = False

    def step(self, now: float) -> None:
        """Have the person make one move, and wait."""
        self.is_playing, self._must_step, self.player.deadline = False, True, now

    def set_speed(self, speed: float) -> None:
        self.player.speed = speed

    def turn(self, moves: Iterable[Move], now: float) -> None:
        """The user takes over, and turns faces that are named by their centres."""
        self.pause()
        self.player.let_go(now)
        for move in moves:
            for quarter in move.quarters():
                self.radio.turn(quarter, now)

    def repaint(self, cube: Cube, now: float) -> None:
        """The plastic now shows this, as if the user had put their own cube in its place."""
        self.cube.physical = cube
        self.player.let_go(now)

    @property
    def is_busy(self) -> bool:
        """Whether the cube is in the simulated person's hands."""
        return self.is_playing or self._must_step or self.player.is_mid_move
