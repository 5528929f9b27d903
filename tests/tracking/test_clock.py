from random import Random

import pytest
from msgspec.structs import replace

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
    assert [time.is_estimated for time in times] == [False, True, False]
    assert (times[0].ms, times[2].ms) == (10, 300)
    assert times[1].ms - times[1].error_ms <= 10 < 300 <= times[1].ms + times[1].error_ms


def test_a_clock_that_jumps_is_not_believed():
    # A HEYKUBE's clock goes round every 128 s, so a long pause reads short.
    entries = [entry(0, clock=0), entry(200, clock=200), entry(130_200, clock=2200)]
    assert [time.ms for time in fit_times(entries)] == [0, 200, 130_200]


@pytest.mark.parametrize("late", [range(5), range(95, 100), range(30), range(40, 100)])
def test_late_packets_do_not_tilt_the_fit(late):
    rng = Random(0)
    entries = [
        entry(200 * n + rng.uniform(0, 45) + (900 if n in late else 0), clock=201 * n)
        for n in range(100)
    ]
    first, *_, last = fit_times(entries)
    assert last.ms - first.ms == pytest.approx(19_800, abs=min(100, first.error_ms + last.error_ms))


def test_a_snapshot_that_was_held_up_with_the_first_turns_casts_no_doubt_on_them():
    entries = [entry(max(1000, 200 * n), clock=200 * n) for n in range(20)]
    entries[0] = replace(entries[0], unmade_ms=1000)
    first, *_, last = fit_times(entries)
    assert last.ms - first.ms == 3800
    assert first.error_ms + last.error_ms <= 100


def test_a_guess_with_nothing_known_before_it_is_of_no_use():
    first, second = fit_times([entry(150, Source.INFERRED), entry(12_000)])
    assert second.ms - first.ms < 500
    assert first.error_ms > 10_000
