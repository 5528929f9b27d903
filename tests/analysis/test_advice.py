"""Advice on real solves, as they are and with something made slower on purpose."""

import re
from collections import Counter
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from benchmarks.advice import (
    PAIRS,
    SHUFFLES,
    cost_ms,
    digests_of,
    gain_for,
    largest_rise,
    ranked,
    shuffled,
    slowed,
)
from smartcube.algs.case import Case
from smartcube.algs.last_layer import ALGORITHMS
from smartcube.analysis.advice.ranking import rank
from smartcube.analysis.advice.result import AdviceKind
from smartcube.analysis.analyse import analyse_solve, explained
from smartcube.analysis.digest import Digest, StepTiming, stops_in
from smartcube.analysis.result import Method
from smartcube.cube import Cube, parse
from smartcube.cube.alg import FACE_TURNS
from smartcube.cube.geometry import sticker_named
from smartcube.solver.plan import Options
from smartcube.solves.solve import Solve, StepTime, TimedTurn
from smartcube.training.schedule import Review, reviewed, todays_drills
from tests.people import timed_solves
from tests.tour.samples import made_up_solves


@pytest.fixture
def solves(shared):
    return timed_solves(shared)


def of_kind(ranking, kind):
    return [advice for advice in ranking.advice if advice.kind is kind]


def near(start, tables):
    """The fewest turns to each placing of some stickers, up to four."""
    found, last = {start: 0}, [start]
    for depth in range(1, 5):
        last = {it.translate(table) for it, table in product(last, tables)} - found.keys()
        found |= dict.fromkeys(last, depth)
    return found


def test_the_shortest_cross_solves_it_and_a_search_from_both_ends_finds_none_shorter(solves):
    tables = [turn.permutation.images(256) for turn in FACE_TURNS]
    white = bytes(map(sticker_named, ("UF", "UR", "UB", "UL")))
    from_solved = near(white, tables)
    for solve in solves[::4]:
        shortest, start = analyse_solve(solve).steps[0].shortest, Cube.of(solve.scramble)
        assert bytes(map(start.after(parse(shortest).moves).stickers, white)) == white
        met = near(bytes(map(start.stickers, white)), tables)
        fewest = min(met[it] + from_solved[it] for it in met.keys() & from_solved.keys())
        assert len(shortest.split()) == fewest


def test_a_two_look_solver_is_told_so_and_the_pairs_come_first(solves):
    looks = Counter(analyse_solve(solve).steps[5].looks > 1 for solve in solves)
    assert looks[True] / len(solves) == pytest.approx(0.8, abs=0.05)
    ranking = ranked(digests_of(solves))
    gains = [advice.gain_ms for advice in ranking.advice]
    assert gains == sorted(gains, reverse=True) and gains[-1] > 0
    assert ranking.advice[0].headline == "You pause before a pair"
    assert re.search(r"at OLL. In (7[5-9]|8[0-5])%", of_kind(ranking, AdviceKind.LOOKS)[0].text)
    assert of_kind(ranking, AdviceKind.CROSS)[0].evidence.startswith("It has 1.8 moves more")
    assert all(bool(advice.cases) != bool(advice.examples) for advice in ranking.advice)
    slow = [advice.cases[0].name for advice in of_kind(ranking, AdviceKind.CASE)]
    assert slow[0] == "Gc" and "Ub" not in slow  # That is as common, but quick.


@pytest.mark.parametrize(("case", "ms"), [("Y", 2000), ("41", 3000), ("Gc", 2000)])
def test_a_case_that_is_made_slower_is_found_with_its_cost(solves, case, ms):
    planted = [slowed(solve, ms, lambda step: step.case == case) for solve in solves]
    before, after = (gain_for(ranked(digests_of(each)), case) for each in (solves, planted))
    assert after - before == pytest.approx(cost_ms(solves, planted), rel=0.2)


@pytest.mark.parametrize(
    ("steps", "every", "inside"),
    [(["pair-2"], 1, False), (PAIRS, 2, False), (["pll"], 3, False), (["oll"], 1, True)],
)
def test_a_pause_that_is_made_longer_is_found_with_its_cost(solves, steps, every, inside):
    planted = [
        solve if at % every else slowed(solve, 2000, lambda step: step.name in steps, inside)
        for at, solve in enumerate(solves)
    ]
    rise = largest_rise(ranked(digests_of(solves)), ranked(digests_of(planted)))
    assert rise == pytest.approx(cost_ms(solves, planted), rel=0.2)


@pytest.mark.parametrize("fields", SHUFFLES.values())
def test_shuffled_times_yield_no_advice_on_cases(solves, fields):
    digests = digests_of(solves)
    for seed in range(20):
        assert not any(
            advice.cases for advice in ranked(shuffled(digests, Random(seed), fields)).advice
        )


@pytest.mark.parametrize("gap_ms", [100, 900])
def test_an_even_pace_has_no_stops_however_slow_it_is(solves, gap_ms):
    def even(solve):
        turns = tuple(replace(it, ms=gap_ms * at) for at, it in enumerate(solve.turns))
        return replace(solve, ms=turns[-1].ms, turns=turns)

    assert not of_kind(ranked(digests_of(list(map(even, solves[:40])))), AdviceKind.STOP)


def test_any_twenty_solves_tell_of_two_looks(solves):
    digests = digests_of(solves)
    for at in range(0, 130, 10):
        assert "OLL" in of_kind(ranked(digests[at : at + 20]), AdviceKind.LOOKS)[0].headline


def test_too_few_solves_get_no_guess(solves):
    ranking = ranked(digests_of(solves[:19]))
    assert not ranking.advice and ranking.why_none.endswith("and has 19.")


def test_one_look_solves_are_not_called_two_and_their_algorithms_are_noticed():
    ranking = ranked(digests_of(list(made_up_solves(150))))
    assert not of_kind(ranking, AdviceKind.LOOKS)
    assert {it.cases[0].name for it in of_kind(ranking, AdviceKind.CASE)} >= {"Gc", "V"}
    assert ranking.cases[Case.named("T")].noticed == ALGORITHMS["pll"]["T"]


def attempt(date, times, failed=""):
    timings = [StepTiming("corners", case, "AB", 9, 300, ms - 300) for case, ms in times.items()]
    return Method.BLIND, Digest(40_000, not failed, timings, failed, failed and "AB", date)


USUAL = {"UFR UBL RDF": 2000, "UFR UBL DBL": 2100, "UFR UBR RDF": 1900}
AB, GB = "UFR UBL UBR", "UFR LDF UBR"


@pytest.mark.parametrize(("now_ms", "gain_ms"), [(3200, 1200), (2000, 0)])
def test_a_slow_pair_says_whether_drilling_made_it_faster(now_ms, gain_ms):
    attempts = [attempt(day, USUAL | {AB: 4400 if day < 20 else now_ms}) for day in range(30)]
    ranking = rank(attempts, Options(), {Case.named(AB).identity: [-5, 20, 25]})
    times = ranking.cases[Case.named(AB).identity]
    assert (times.before_ms, times.ms, times.gain_ms) == pytest.approx(
        (4400, now_ms, gain_ms), 0.01
    )
    said = "Corners AB is slow. It was 4.4 s before you drilled it, and is 3.2 s now."
    assert [advice.text for advice in ranking.advice] == [said][: bool(gain_ms)]


def test_a_failed_pair_is_advised_until_it_has_gone_right():
    attempts = [attempt(day, USUAL, {3: AB, 5: GB, 8: AB}.get(day, "")) for day in range(20)]
    (advice,) = ranked(attempts).advice
    assert (advice.headline, advice.kind) == (
        "You failed at Corners AB and Corners GB",
        AdviceKind.FAILURE,
    )
    drilled = {AB: reviewed(Review(AB, 7, 500, 900), {})}
    assert AB in todays_drills(drilled, [ranked(attempts)], now=8)
    (advice,) = ranked([*attempts, attempt(20, {AB: 2000})]).advice
    assert [case.key for case in advice.cases] == [GB]


def test_a_missed_last_turn_of_the_top_leaves_the_pll_as_usual(solves):
    solve = next(it for it in solves if it.turns[-1].move[0] == "D" != it.turns[-2].move[0])
    short = replace(solve, turns=solve.turns[:-1])
    (_, whole), (_, digest) = digests_of([solve, short])
    assert [it.case for it in digest.timings] == [it.case for it in whole.timings]
    assert (digest.solved, digest.failed_case) == (True, "")
    assert "one move from solved" in analyse_solve(short).mistake.note


@pytest.mark.parametrize("more", [0, 2])
def test_giving_up_after_pair_3_blames_pair_4(solves, more):
    end = analyse_solve(solves[0]).steps[3].end
    analysis = analyse_solve(replace(solves[0], turns=solves[0].turns[: end + more]))
    assert analysis.steps[analysis.mistake.step].comment == "pair-4 (unfinished)"


def test_stored_steps_with_more_turns_than_the_solve_have_no_stops():
    turns = tuple(TimedTurn("R", ms) for ms in (0, 100, 200, 2000, 2100))
    steps = StepTime("a", 0, 2100, 9), StepTime("b", 0, 0, 9)
    solve = Solve(3000, "R U F", turns=turns, steps=steps)
    assert stops_in(turns, explained(solve).steps) == [{}, {}]
