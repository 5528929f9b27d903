"""Real solves, as they were timed, over good links and bad."""

import pytest

from protocols.registry import PROTOCOLS
from smartcube.activities.attempt import MAX_ERROR_MS
from smartcube.simulation.faults import RATES, Fault, Weather
from tests.activities.people import real_solves
from tests.tracking.wire import Wire, timings

CLOCKLESS = ["gocube", "giiker"]
LOOK_MS = 12_000
each_model = pytest.mark.parametrize("model", PROTOCOLS)


@pytest.fixture(scope="module")
def solves(shared):
    return list(real_solves(shared))


@each_model
def test_a_clean_link_gives_the_true_time(model, solves):
    for timing in timings(model, solves[:3], {}):
        assert abs(timing.off_ms) <= 50
        assert timing.error_ms <= MAX_ERROR_MS
        assert not timing.is_estimated


@each_model
def test_a_lossy_link_gives_no_false_time_and_mostly_a_good_one(model, solves):
    results = timings(model, solves[::10], RATES[Weather.LOSSY])
    good = [timing for timing in results if timing and timing.error_ms <= MAX_ERROR_MS]
    assert max(abs(timing.off_ms) for timing in good) < MAX_ERROR_MS
    # Of so few, chance may spoil many. `benchmarks.results` gives the share of them all.
    assert len(good) > len(solves[::10]) / 2


@each_model
@pytest.mark.parametrize("fault", [Fault.LOSS, Fault.DELAY])
def test_the_look_is_not_in_the_time_when_the_first_packet_is_lost_or_late(model, fault, solves):
    wire = Wire(model)
    timing = wire.time(solves[0], LOOK_MS, {0: lambda: wire.radio.arm(fault)})
    assert abs(timing.off_ms) <= min(300, timing.error_ms)


@pytest.mark.parametrize("model", sorted(PROTOCOLS.keys() - {"gan-gen1"}))
def test_a_lost_last_turn_is_found_and_its_time_is_honest(model, solves):
    wire, last = Wire(model), len(solves[0].turns) - 1
    timing = wire.time(solves[0], LOOK_MS, {last: lambda: wire.radio.arm(Fault.LOSS)})
    assert abs(timing.off_ms) <= min(300, timing.error_ms)
    assert timing.is_estimated == (model != "heykube"), "Only a HEYKUBE keeps that turn's time."


@each_model
def test_a_first_second_in_a_clump_keeps_the_cubes_time_or_is_not_trusted(model, solves):
    wire = Wire(model)
    timing = wire.time(solves[0], LOOK_MS, {0: lambda: wire.hold_back(1000)})
    if model in CLOCKLESS:
        assert timing.error_ms > max(MAX_ERROR_MS, abs(timing.off_ms))
    else:
        assert abs(timing.off_ms) <= 50
        assert timing.error_ms <= MAX_ERROR_MS
