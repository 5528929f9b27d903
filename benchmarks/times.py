"""How true solve times are: real solves, as they were timed, played into each simulated cube."""

import argparse
import json
from pathlib import Path
from random import Random
from typing import NamedTuple

from protocols.events import Doubt, History, Snapshot, Turns
from protocols.operations import Operation
from protocols.registry import PROTOCOLS
from smartcube.cube import parse
from smartcube.cube.alg import QUARTER_TURNS
from smartcube.session.connection import Connection
from smartcube.session.link import Linked, Packet
from smartcube.simulation.cube import SimulatedCube
from smartcube.simulation.faults import RATES, Weather
from smartcube.simulation.radio import Radio
from smartcube.tracking.clock import fit_times
from smartcube.tracking.tracker import Tracker

MAX_ERROR_MS = 500


class Solve(NamedTuple):
    scramble: str
    turns: list

    @property
    def ms(self):
        return self.turns[-1][1] - self.turns[0][1]


class Timing(NamedTuple):
    off_ms: float
    error_ms: float
    is_estimated: bool


def read_solves(path):
    solves = []
    for line in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        turns = [turn.split("@") for turn in line["turns"].split()]
        timed = [(QUARTER_TURNS[move], int(ms)) for move, ms in turns]
        solves.append(Solve(line["scramble"], timed))
    return solves


class Wire:
    """A tracker, a connection and a radio, with no activity on top."""

    def __init__(self, model, seed=0):
        self.rng = Random(seed)
        cube = SimulatedCube(PROTOCOLS[model], counter=self.rng.randrange(256))
        self.radio, self.tracker = Radio(cube, self.rng), Tracker()
        self.radio.tick_ms = 500
        self.connection = None
        self.now = 0.0
        self.held_until = 0.0
        """Nothing reaches the host before this time."""
        self.run_until(1000)

    def hold_back(self, ms):
        self.held_until = self.now + ms

    def run_until(self, end):
        while True:
            due = [max(self.radio.deadline, self.held_until), self.tracker.deadline]
            due.append(self.connection and self.connection.deadline)
            self.now = max(self.now, min(end, *(ms for ms in due if ms is not None)))
            for message in self.radio.arrivals(self.now) if self.now >= self.held_until else ():
                self.take(message)
            polls = self.connection.advance(self.now) if self.connection else []
            news = self.tracker.advance(self.now)
            self._perform(polls + [effect for effect in news if isinstance(effect, Operation)])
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
            self.radio.turn(move, self.now)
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
        if isinstance(message, Packet):
            for event in self.connection.host.receive(message.characteristic, message.data):
                self._hear(event)
        elif isinstance(message, Linked):
            self.connection = Connection(message.device, self.now)
            self.tracker.link(self.connection.host, self.now)
            self._perform(self.connection.host.start())
        else:
            self.connection = None
            self.tracker.link(None, self.now)

    def _hear(self, event):
        is_news = isinstance(event, Turns | Snapshot | History | Doubt)
        if is_news and self.tracker.hear(event, self.now) and self.tracker.is_anchored:
            if not self.connection.is_verified:
                self.connection.verify(self.now)
            self.connection.heard_news(self.now)
        elif isinstance(event, Operation):
            self._perform([event])
        self.connection.heard(self.now)

    def _perform(self, effects):
        for effect in effects:
            self.radio.perform(effect, self.now)


def timings(model, solves, rates, seed=0):
    """Each solve after a look of 3 to 13 s, over a link with these faults."""
    for number, solve in enumerate(solves):
        wire = Wire(model, seed=f"{model} {seed} {number}")
        wire.radio.rates = rates
        yield wire.time(solve, wire.rng.uniform(3000, 13_000))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("solves", type=Path, help="JSON Lines of {scramble, turns}, with @ms.")
    parser.add_argument("--faults", type=Weather, default=Weather.LOSSY)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    solves, rates = read_solves(arguments.solves), RATES[arguments.faults]
    print("| Protocol | Trusted | Worst of those, ms | Of those, 0.5 s off |")
    print("|---|---|---|---|")
    for model in PROTOCOLS:
        results = [
            t for seed in range(arguments.rounds) for t in timings(model, solves, rates, seed)
        ]
        offs = [abs(t.off_ms) for t in results if t and t.error_ms <= MAX_ERROR_MS]
        false = sum(off >= MAX_ERROR_MS for off in offs)
        print(
            f"| {model} | {len(offs) / len(results):.0%} | {max(offs):.0f} | {false} |", flush=True
        )


if __name__ == "__main__":
    main()
