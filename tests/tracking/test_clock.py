from random import Random

import pytest

from smartcube.cube import SOLVED, Move
from smartcube.tracking.clock import fit_times
from smartcube.tracking.log import Entry, Heard, Source


def entry(ms, source=Source.REPORTED, **cube_time):
    return Entry(Heard(Move("R"), source, ms, **cube_time), ms, SOLVED)


@pytest.mark.parametrize("cube_time", ["clock", "interval"])
def test_jitter_and_drift_are_taken_out(cube_time):
    rng = Random(0)
    entries = [
        entry(200 * n + rng.uniform(0, 45), **{cube_time: 202 * (n if cube_time == "clock" else 1)})
        for n in range(100)
    ]
    times = fit_times(entries)
    assert max(abs(time.ms - times[0].ms - 200 * n) for n, time in enumerate(times)) < 10
    assert not any(time.is_estimated for time in times)


def test_with_no_cube_clock_arrivals_stand_and_restored_turns_are_estimates():
    times = fit_times([entry(10), entry(160, Source.INFERRED), entry(300)])
    assert times == [(10, False), (160, True), (300, False)]


def test_a_clock_that_jumps_is_not_believed():
    # A HEYKUBE's clock goes round every 128 s, so a long pause reads short.
    entries = [entry(0, clock=0), entry(200, clock=200), entry(130_200, clock=2200)]
    assert [time.ms for time in fit_times(entries)] == [0, 200, 130_200]
