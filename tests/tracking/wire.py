"""Plays real solves, as they were timed, into a tracked cube with no activity on top."""

from random import Random
from typing import NamedTuple

from protocols.registry import PROTOCOLS
from smartcube.cube import parse
from smartcube.cube.alg import QUARTER_TURNS
from smartcube.session.messages import LinkEffect, Tick
from smartcube.session.tracked_cube import TrackedCube
from smartcube.simulation.cube import SimulatedCube
from smartcube.simulation.radio import Radio
from smartcube.tracking.clock import fit_times


class Timing(NamedTuple):
    off_ms: float
    error_ms: float
    is_estimated: bool


class Wire:
    def __init__(self, model, seed=0):
        self.rng = Random(seed)
        cube = SimulatedCube(PROTOCOLS[model], counter=self.rng.randrange(256))
        self.radio, self.cube = Radio(cube, self.rng), TrackedCube()
        self.tracker = self.cube.tracker
        self.radio.tick_ms = 500
        self.now = 0.0
        self.held_until = 0.0
        """Nothing reaches the host before this time."""
        self.run_until(1000)

    def hold_back(self, ms):
        self.held_until = self.now + ms

    def run_until(self, end):
        while True:
            due = max(self.radio.deadline, self.held_until)
            self.now = max(self.now, min(end, due, self.cube.deadline))
            for message in self.radio.arrivals(self.now) if self.now >= self.held_until else ():
                self.take(message)
            self.take(Tick())
            if self.now >= end:
                return

    def time(self, solve, look_ms, mishaps=None):
        """How the solve's time comes out, or None if one of its ends went unseen.

        `mishaps` says what to do just before the turn with a given index.
        """
        for move in parse(solve.scramble).expand():
            for quarter in move.quarters():
                self.radio.turn(quarter, self.now)
                self.run_until(self.now + 250)
        start, scrambled = self.now + look_ms, self.radio.cube.believed
        for index, (move, ms) in enumerate(solve.turns):
            self.run_until(start + ms)
            if mishaps and index in mishaps:
                mishaps[index]()
            self.radio.turn(QUARTER_TURNS[move], self.now)
        self.run_until(self.now + 12_000)
        entries = self.tracker.log.entries
        begun = next((n for n, e in enumerate(entries, 1) if e.state == scrambled), len(entries))
        entries = entries[begun:]
        entries = entries[: next((n for n, e in enumerate(entries, 1) if e.state.is_solved), 0)]
        if not (entries and entries[0].turn and entries[-1].turn):
            return None
        begin, *_, end = fit_times(entries)
        off = end.ms - begin.ms - solve.ms
        return Timing(off, begin.error_ms + end.error_ms, begin.is_estimated or end.is_estimated)

    def take(self, message):
        for effect in self.cube.handle(message, self.now):
            if isinstance(effect, LinkEffect):
                self.radio.perform(effect, self.now)


def timings(model, solves, rates, seed=0):
    """Each solve after a look of 3 to 13 s, over a link with these faults."""
    for number, solve in enumerate(solves):
        wire = Wire(model, seed=f"{model} {seed} {number}")
        wire.radio.rates = rates
        yield wire.time(solve, wire.rng.uniform(3000, 13_000))
