"""How the tracker fares on a bad link: a million turns, over all protocols."""

import argparse
import gc
import time
from bisect import bisect_right
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import median, quantiles

from protocols.events import Doubt, Snapshot, Turns
from protocols.registry import PROTOCOLS
from smartcube.activities.base import Guidance, SessionSettings
from smartcube.cube.alg import QUARTER_TURNS
from smartcube.runtime.virtual import VirtualDriver
from smartcube.session.link import LinkPhase
from smartcube.session.summary import Summary
from smartcube.simulation.demo import Demo
from smartcube.simulation.faults import Fault
from smartcube.tracking.tracker import Sync, Tracker

RATES = {Fault.LOSS: 0.2, Fault.BURST: 0.01, Fault.DISCONNECTION: 0.002}
LATENCY_MS = 15
MOVES = list(QUARTER_TURNS.values())


class Referee(Tracker):
    """A tracker that also knows the truth, and so what the evidence so far obliges it to know."""

    def __init__(self, counter):
        super().__init__()
        self.first_counter = counter
        self.times, self.states = [0.0], []
        self.owed = 0
        """A tracker that claims sync must be at this true state, or a later one."""
        self.angles = {}
        self.judged = 0
        self.is_wrong = False
        self.slowest = 0.0

    def hear(self, event, now):
        sent = bisect_right(self.times, now - LATENCY_MS + 1e-6) - 1
        newest = event.turns[-1] if isinstance(event, Turns) else event
        if isinstance(event, Snapshot) and event.angles:
            self.angles = dict(zip("URFDLB", event.angles, strict=True))
        if isinstance(event, Turns | Snapshot) and newest.counter is not None:
            self.owed = max(self.owed, sent - (self.first_counter + sent - newest.counter) % 256)
        elif isinstance(event, Snapshot | Doubt) or self.is_telling(event):
            self.owed = sent
        return self.timed(super().hear, event, now)

    def is_telling(self, event):
        """Whether a turn with no counter comes with a state, or shows a skipped angle."""
        if not isinstance(event, Turns):
            return False
        move, angle = QUARTER_TURNS[event.turns[-1].move], event.turns[-1].angle
        before, self.angles[move.face] = self.angles.get(move.face), angle
        return event.after or (None not in (before, angle) and (before + move.amount) % 4 != angle)

    def advance(self, now):
        effects = self.timed(super().advance, now)
        # Later turns may be lost without trace, so it is judged when the evidence has just come.
        self.is_wrong = False
        if self.sync is Sync.SYNCED:
            self.is_wrong = self.owed > self.judged and self.state not in self.states[self.owed :]
            self.judged = self.owed
        return effects

    def timed(self, method, *arguments):
        gc.disable()  # A collection would search the referee's own record of every state.
        began = time.thread_time()
        result = method(*arguments)
        self.slowest = max(self.slowest, 1000 * (time.thread_time() - began))
        gc.enable()
        return result


def attempt(model, turns, seed=0):
    """Turn at about five turns a second, with a rest after every 50 or so."""
    rng, demo, summary = Random(seed), Demo(model, seed), Summary()
    demo.pause()
    demo.radio.latency_ms, demo.radio.tick_ms = (LATENCY_MS, LATENCY_MS), 1000
    referee = Referee(demo.cube.firmware.counter)
    referee.states.append(demo.cube.believed)
    tally, recoveries, unsure_since = Counter(), [], None

    def observe(effects, view):
        nonlocal unsure_since
        summary.add(effects)
        tally["wrong"] += referee.is_wrong
        if view.sync is Sync.UNCERTAIN and view.link.phase is not LinkPhase.RECONNECTING:
            unsure_since = unsure_since or view.ms
        elif unsure_since:
            recoveries.append(view.ms - unsure_since)
            unsure_since = None

    driver = VirtualDriver(demo, observe)
    driver.session.cube.tracker = referee
    driver.feed(SessionSettings(guidance=Guidance.OFF, scrambles=False))
    driver.run(1000)
    demo.radio.rates = RATES
    for _ in range(turns):
        demo.radio.turn(rng.choice(MOVES), driver.now)
        referee.times.append(driver.now)
        referee.states.append(demo.cube.believed)
        driver.run(rng.uniform(2000, 4000) if rng.random() < 0.02 else rng.uniform(80, 320))
    demo.radio.rates = {}
    driver.run(20_000)
    tally["wrong"] += referee.state != demo.cube.believed
    true_states = set(referee.states)
    for entry in summary.entries:
        if entry.turn and (entry.turn.source == "reported" or entry.state in true_states):
            tally[entry.turn.source.value] += 1
    return tally, recoveries, referee.slowest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=1_000_000)
    turns = parser.parse_args().turns // len(PROTOCOLS)
    print(f"{turns:,} turns each. Restored counts only turns that lead to a state the cube was in.")
    print("| Protocol | Wrong in sync | Lost | Restored | Unsure, median / p99 ms | Slowest ms |")
    print("|---|---|---|---|---|---|")
    with ProcessPoolExecutor(2) as pool:
        results = pool.map(partial(attempt, turns=turns), PROTOCOLS)
        for model, (tally, waits, slowest) in zip(PROTOCOLS, results, strict=True):
            lost, restored = turns - tally["reported"], tally["recovered"] + tally["inferred"]
            print(
                f"| {model} | {tally['wrong']} | {lost:,} | {restored / lost:.0%} "
                f"| {median(waits):.0f} / {quantiles(waits, n=100)[-1]:.0f} | {slowest:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
