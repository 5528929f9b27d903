"""The targets of docs/analysis.md, on what real people did."""

import json
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.analysis import agreement, analysed, planted, plls_as_written, rows
from smartcube.analysis.analyse import analyse
from smartcube.analysis.result import Method
from smartcube.cube import Cube, parse
from smartcube.cube.alg import QUARTER_TURNS

TURNS = st.lists(st.sampled_from(sorted(QUARTER_TURNS)), max_size=30)


def test_the_steps_agree_with_their_sources(shared):
    shares = map(mean, agreement().values())
    for share, target in zip(shares, (0.99, 0.97, 0.97, 0.98, 0.98, 1), strict=True):
        assert share >= target


def test_planted_mistakes_are_placed_and_named(shared):
    _, placed, named = zip(*planted(seed=11), strict=True)
    assert mean(placed) >= 0.9 and mean(named) >= 0.85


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
