"""The demo's world: a cube, its radio, and a person who can be paused."""

from collections.abc import Iterable
from random import Random

from protocols.registry import PROTOCOLS
from smartcube.cube import SOLVED, Move
from smartcube.errors import SmartcubeError
from smartcube.session.link import Input
from smartcube.session.view import View
from smartcube.simulation.cube import SimulatedCube
from smartcube.simulation.faults import RATES, Weather
from smartcube.simulation.hands import Hands
from smartcube.simulation.radio import Radio
from smartcube.tracking.tracker import Sync

DEFAULT_MODEL = "gan-gen2"


class Demo:
    def __init__(
        self, model: str = DEFAULT_MODEL, seed: int | None = None, weather: Weather = Weather.NONE
    ) -> None:
        if model.lower() not in PROTOCOLS:
            raise SmartcubeError(f"There is no model {model!r}: choose {', '.join(PROTOCOLS)}.")
        rng = Random(seed)
        self.seed = rng.getrandbits(64)
        """For the scrambles."""
        self.cube = SimulatedCube(PROTOCOLS[model.lower()], counter=rng.randrange(256))
        self.radio = Radio(self.cube, Random(rng.getrandbits(64)), RATES[weather])
        self.hands = Hands(self.radio, Random(rng.getrandbits(64)))
        self.view = View()
        """What the person sees on screen."""
        self.is_playing = True
        self._must_step = False

    @property
    def deadline(self) -> float:
        return min(self.radio.deadline, self.hands.deadline if self._is_busy else float("inf"))

    @property
    def is_over(self) -> bool:
        """A solve has been finished, on screen and in the hands."""
        shows_solved = self.view.sync is Sync.SYNCED and self.view.cube == SOLVED
        return bool(self.view.last_solve) and shows_solved and self.cube.physical.is_solved

    def advance(self, now: float) -> list[Input]:
        """Do what is due, and return the inputs that have reached the session."""
        said = []
        if self._is_busy and now >= self.hands.deadline:
            self._must_step = False
            said = self.hands.act(self.view, now)
        return said + self.radio.arrivals(now)

    def play(self, now: float) -> None:
        self.is_playing = True
        self.hands.let_go(now)

    def pause(self) -> None:
        self.is_playing = False

    def step(self, now: float) -> None:
        """Have the person make one move, and wait."""
        self.is_playing, self._must_step, self.hands.deadline = False, True, now

    def set_speed(self, speed: float) -> None:
        self.hands.speed = speed

    def turn(self, moves: Iterable[Move], now: float) -> None:
        """The user takes over, and turns faces that are named by their centres."""
        self.pause()
        self.hands.let_go(now)
        for move in moves:
            for quarter in move.quarters():
                self.radio.turn(quarter, now)

    @property
    def _is_busy(self) -> bool:
        return self.is_playing or self._must_step or self.hands.is_mid_move
