"""The targets for analysis in docs/benchmarks.md, on what real people did."""

import json
from itertools import starmap
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.analysis import (
    HALVES,
    agreement,
    analysed,
    blames_solved_edges,
    failures,
    planted,
    plls_as_written,
    rows,
)
from smartcube.analysis.analyse import analyse
from smartcube.analysis.result import Method
from smartcube.cube import Cube, Frame, parse
from smartcube.cube.alg import QUARTER_TURNS
from smartcube.solver.plan import Options, Style

TURNS = st.lists(st.sampled_from(sorted(QUARTER_TURNS)), max_size=30)


def test_the_steps_agree_with_their_sources(shared):
    shares = map(mean, agreement().values())
    for share, target in zip(shares, (0.99, 0.97, 0.97, 0.98, 0.98, 1), strict=True):
        assert share >= target


def test_planted_mistakes_are_placed_and_named_and_a_sure_answer_is_right(shared):
    outcomes = list(planted(seed=11))
    assert mean(it.is_placed for it in outcomes) >= 0.95
    assert mean(it.is_named for it in outcomes) >= 0.85
    assert mean(it.is_placed for it in outcomes if it.is_sure) >= 0.98
    assert mean(it.is_sure and it.is_named for it in outcomes if it.how == "inverse") >= 0.85


@pytest.mark.parametrize("half", HALVES.values())
def test_most_real_failures_get_a_sure_answer_and_none_blames_solved_edges(shared, half):
    found = failures(half)
    assert mean(not analysis.mistake.unsure for _, analysis in found) >= 0.6
    assert not any(starmap(blames_solved_edges, found))
    for _, analysis in found:
        assert ("A guess" in analysis.mistake.note) == analysis.mistake.unsure


@pytest.mark.parametrize(
    ("attempt", "note"),
    [
        (11, "The edges were right. You broke off where LT was due."),
        (13, "The edges were right. You broke off where LB was due."),
        (47, "Your turns for the next cycle of edges make no algorithm."),
        (61, "You made VJ where WJ was due."),
    ],
)
def test_a_real_failure_is_told_by_the_solvers_own_cycle_breaks(shared, attempt, note):
    assert analysed(rows("blind-attempts")[attempt]).mistake.note == note


def test_an_inverted_pair_is_sure_in_a_grip_that_is_given(shared):
    row = json.loads((shared / "cases" / "inverted-pair.jsonl").read_text())
    options = Options(Style.THREE_STYLE, frame=Frame("D", "L"))
    mistake = analyse(Cube.of(row["scramble"]), row["turns"].split(), options=options).mistake
    assert (mistake.kind, mistake.step, mistake.letters) == ("inverse", 2, "QB")
    assert not mistake.unsure


def test_a_reconstruction_leaves_the_cube_that_the_turns_do(shared):
    for name in ("timed-solves", "reconstructions", "blind-attempts"):
        for row in rows(name)[::3]:
            assert Cube.of(analysed(row).reconstruction) == Cube.of(row["turns"])


@given(TURNS, TURNS, st.sampled_from([None, *Method]))
def test_any_turns_are_accounted_for_by_any_method(scramble, turns, method):
    start = Cube.of(" ".join(scramble))
    analysis = analyse(start, turns, list(range(len(turns))), method)
    assert start.after(parse(analysis.commented).expand()) == start * Cube.of(" ".join(turns))
    assert max((step.end for step in analysis.steps), default=0) == len(turns)
    assert analysis.mistake is None or 0 <= analysis.mistake.turn < len(turns)


def test_most_plls_are_written_as_the_experts_wrote_them(shared):
    assert mean(plls_as_written()) >= 2 / 3


def made_up(shared, name):
    lines = (shared / "cases" / f"{name}.jsonl").read_text().splitlines()
    return [analysed(json.loads(line)) for line in lines]


@pytest.mark.parametrize(
    ("name", "method", "ends"),
    [
        ("corners-only", "blind", [10, 18, 26]),
        ("old-pochmann", "blind", [17, 34, 53, 70]),
        ("last-layer-skip", "cfop", [6, 10, 15, 24, 33]),
    ],
)
def test_an_unusual_solve_has_its_method_and_its_cuts(shared, name, method, ends):
    for analysis in made_up(shared, name):
        steps = analysis.steps[:5]
        assert (analysis.method, [step.end for step in steps]) == (method, ends)
        assert not any(step.note for step in steps)


def test_a_solve_without_rotations_is_written_without_any(shared):
    (analysis,) = made_up(shared, "no-rotation")
    assert not set(analysis.reconstruction) & set("xyz")
