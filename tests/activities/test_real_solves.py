"""`benchmarks/results.py` plays every solve in every way. These tests take some of each."""

import pytest

from protocols.registry import PROTOCOLS
from smartcube.simulation.faults import Weather
from tests.activities.people import HANDLINGS, Handling, plainly, played, real_solves


@pytest.fixture(scope="module")
def solves(shared):
    return list(real_solves(shared))


@pytest.mark.parametrize("at", range(len(HANDLINGS)), ids=[each.__name__ for each in HANDLINGS])
def test_a_real_solve_counts_once_with_its_true_time(solves, at):
    for solve, model in zip(solves[at::15], PROTOCOLS, strict=False):
        found = played(HANDLINGS[at](solve), solve.scramble, model)
        assert [each.ms for each in found if each.counts] == [pytest.approx(solve.ms, abs=50)]


@pytest.mark.parametrize("model", PROTOCOLS)
def test_over_a_lossy_link_most_count_and_none_is_far_off(solves, model):
    errors = [
        abs(found.ms - solve.ms)
        for seed, solve in enumerate(solves[:20])
        for found in played(plainly(solve), solve.scramble, model, Weather.LOSSY, seed)
        if found.counts
    ]
    assert max(errors) < 500
    assert len(errors) >= 14


@pytest.mark.parametrize("guidance", ["off", "on"])
def test_a_scramble_by_hand_gets_a_clock_but_does_not_count(solves, guidance):
    solve, offered = solves[0], solves[1].scramble
    paused = solve._replace(turns=[(m, ms + 3500 * (ms > 10_000)) for m, ms in solve.turns])
    handling = Handling().turn(solve.scramble).solve(paused, look=2500)
    (found,) = played(handling, offered, guidance=guidance)
    assert (found.ms, found.counts) == (pytest.approx(paused.ms, abs=50), False)
    assert found.steps == ()


def test_a_pause_in_a_scramble_by_hand_gives_nothing_that_counts(solves):
    solve, moves = solves[0], solves[0].scramble.split()
    handling = Handling().turn(" ".join(moves[:15])).rest(4000).turn(" ".join(moves[15:]))
    assert not any(found.counts for found in played(handling.solve(solve), solves[1].scramble))


def test_ignoring_the_guide_does_not_give_a_solve_its_step_names(solves):
    for solve in solves[:4]:
        (found,) = played(plainly(solve), solve.scramble, guidance="on")
        assert (found.steps, found.reason) == ((), "guided")


def test_with_hints_unasked_a_solve_counts(solves):
    (found,) = played(plainly(solves[0]), solves[0].scramble, guidance="hint")
    assert (found.counts, found.guided) == (True, False)
