from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smartcube.solves.solve import Event
from smartcube.solves.statistics import DNF, Statistics, rolling_averages, single
from smartcube.solves.text import format_time


@pytest.mark.parametrize(
    ("seconds", "expected"),
    [
        ([10, 11, 12, 13, DNF], "12.00"),
        ([10, 11, 12, DNF, DNF], "DNF"),
        ([5.09, 4.57, 4.54, 4.53, 4.35], "4.55"),
        ([1, *[10] * 5, *[10.01] * 5, 99], "10.01"),  # Exactly 10.005
        ([1] * 5 + [10] * 90 + [DNF] * 5, "10.00"),
        ([10] * 94 + [DNF] * 6, "DNF"),
        ([1] * 3 + [10] * 44 + [DNF] * 3, "10.00"),  # 5% of 50 rounds up to 3
    ],
)
def test_averages(seconds, expected):
    singles = [time if time == DNF else round(1000 * time) for time in seconds]
    assert format_time(Statistics(singles).current_average(len(singles))) == expected


@given(st.lists(st.none() | st.integers(0, 90_000), max_size=40), st.sampled_from([5, 12]))
def test_rolling_averages_agree_with_decimal_arithmetic(results, size):
    singles = list(map(single, results))
    found = rolling_averages(singles, size)
    assert len(found) == len(singles)
    for end, value in enumerate(found, 1):
        middle = sorted(singles[max(end - size, 0) : end])[1:-1]
        if end < size:
            assert value is None
        elif DNF in middle:
            assert value == DNF
        else:
            mean = Decimal(sum(middle)) / len(middle)
            assert value == mean.quantize(Decimal("1e1"), ROUND_HALF_UP)


def test_figures():
    figures = Statistics([10_000, 11_000, 12_000, 13_000, DNF, 20_000])
    assert (figures.best, figures.mean, figures.dnfs) == (10_000, 13_200, 1)
    assert (figures.current_average(5), figures.best_average(5)) == (15_000, 12_000)
    assert figures.current_average(12) is figures.best_average(12) is None
    assert Statistics([DNF]).mean == DNF
    assert Statistics([]).best is Statistics([]).current_average(5) is None


@pytest.mark.parametrize(
    ("ms", "text"),
    [(0, "0.00"), (999, "0.99"), (10_009, "10.00"), (62_500, "1:02.50"), (3_600_000, "1:00:00.00")],
)
def test_singles_are_truncated(ms, text):
    assert format_time(ms) == format_time(single(ms)) == text


def test_blindfold_goes_by_success_rate_best_mean_of_three_and_ao5():
    figures = Statistics([DNF, 60_000, 70_000, 81_000, DNF], Event.BLINDFOLD)
    assert (figures.success_rate, figures.best, figures.sizes) == (0.6, 60_000, (3, 5))
    assert (figures.best_average(3), figures.current_average(3)) == (70_330, DNF)
    assert figures.current_average(5) == DNF
    improved = Statistics([*figures.singles, 50_000], Event.BLINDFOLD)
    assert improved.new_bests() == {"single": 50_000, "ao5": 70_330}


def test_a_new_best_must_beat_an_earlier_one():
    assert Statistics([9000]).new_bests() == Statistics([9000, 9000]).new_bests() == {}
    times = [20_000, 13_000, 12_000, 11_000, 10_000, 9000]
    assert Statistics(times).new_bests() == {"single": 9000, "ao5": 11_000}
