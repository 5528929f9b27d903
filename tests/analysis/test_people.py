"""The targets of docs/analysis.md, on what real people did."""

from statistics import mean

from hypothesis import given
from hypothesis import strategies as st

from benchmarks.analysis import agreement, analysed, planted, rows
from smartcube.analysis.analyser import analyse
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
