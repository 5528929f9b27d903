import pytest

from smartcube.analysis.breakdown import MOST_POINTS, Breakdown
from smartcube.analysis.digest import Digest, StepTiming


def with_pll(ms, case="T"):
    return Digest(ms, True, [StepTiming("pll", case, "", 14, 500, ms - 500)])


@pytest.mark.parametrize("count", [1, 60, 61, 5000])
def test_a_trend_has_few_points_and_loses_no_solve(count):
    breakdown = Breakdown()
    for at in range(count):
        breakdown.add(with_pll(1000 + at))
    assert min(count, MOST_POINTS // 2) <= len(breakdown.trend) <= MOST_POINTS
    assert sum(point.solves for point in breakdown.trend) == count
    assert sum(point.ms["pll"] for point in breakdown.trend) == sum(range(1000, 1000 + count))


def test_a_change_is_the_later_half_against_the_earlier():
    breakdown = Breakdown()
    for ms in 3000, 3000, 3000, 2000, 2000:
        breakdown.add(with_pll(ms))
    assert breakdown.change_ms("pll") is None
    breakdown.add(with_pll(2000))
    assert breakdown.change_ms("pll") == -1000


def test_a_failure_counts_against_its_case_and_is_in_no_steps_mean():
    breakdown = Breakdown()
    breakdown.add(with_pll(2000))
    breakdown.add(Digest(15_000, False, [StepTiming("oll", "27", "", 7, 400, 900)], "T"))
    assert (breakdown.cases["T"].failures, breakdown.cases["27"].mean_ms) == (1, 1300)
    assert (breakdown.mean_ms("pll"), breakdown.mean_ms("oll")) == (2000, 0)
