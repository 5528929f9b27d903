"""From a packet's bytes to the new state: decrypting, decoding, tracking and the session."""

import time
from random import Random
from statistics import median, quantiles

from protocols.registry import PROTOCOLS
from smartcube.activities.base import Decision, Guidance, SessionSettings
from smartcube.cube.alg import QUARTER_TURNS
from smartcube.runtime.virtual import VirtualDriver
from smartcube.session.session import Session
from smartcube.simulation.demo import Demo
from smartcube.tracking.log import Logged

TURNS = 5000


def traffic(model):
    inputs, rng, demo = [], Random(0), Demo(model, 0)
    demo.pause()
    driver = VirtualDriver(demo, record=lambda *timed: inputs.append(timed))
    driver.feed(SessionSettings(guidance=Guidance.OFF, scrambles=False))
    driver.run(500)
    for move in rng.choices(list(QUARTER_TURNS.values()), k=TURNS):
        demo.radio.turn(move, driver.now)
        driver.run(120)
    return [(ms, message) for ms, message in inputs if not isinstance(message, Decision)]


def microseconds(inputs):
    session = Session()
    for ms, message in inputs:
        began = time.perf_counter()
        effects = session.handle(message, ms)
        elapsed = time.perf_counter() - began
        if any(isinstance(effect, Logged) for effect in effects):
            yield 1e6 * elapsed


def main():
    print("| Protocol | Median µs | p99 µs |\n|---|---|---|")
    for model in PROTOCOLS:
        times = list(microseconds(traffic(model)))
        print(f"| {model} | {median(times):.0f} | {quantiles(times, n=100)[-1]:.0f} |")


if __name__ == "__main__":
    main()
