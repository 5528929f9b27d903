import pytest

from smartcube.solves.solve import Penalty, Solve, TimedTurn
from smartcube.solves.text import average_text, format_result, move_facts, why_dnf


@pytest.mark.parametrize(
    ("solve", "text"),
    [
        (Solve(13_909, penalty=Penalty.DNF), "DNF(13.90)"),
        (Solve(73_900, penalty=Penalty.DNF, estimated=True), "DNF(≈1:13.90)"),
        (Solve(0, penalty=Penalty.DNF), "DNF"),
        (Solve(13_900, penalty=Penalty.PLUS_TWO), "15.90+"),
    ],
)
def test_results(solve, text):
    assert format_result(solve) == text


def test_speed_is_in_tps():
    assert move_facts(58, 4.24) == ["58 moves", "4.2 TPS"]
    assert move_facts(58, None) == ["58 moves"]


@pytest.mark.parametrize(
    ("scramble", "turns", "has_gap", "cause"),
    [
        ("R U", "U'", False, "the cube was not solved"),
        ("R U", "U'", True, ""),
        ("R U", "U' R'", False, ""),
        ("R U", "", False, ""),
        ("", "U'", False, ""),
        ("no scramble!", "U'", False, ""),
    ],
)
def test_an_imported_dnf_has_a_cause_only_if_its_turns_show_one(scramble, turns, has_gap, cause):
    timed = tuple(TimedTurn(turn, 0) for turn in turns.split())
    assert why_dnf(Solve(900, scramble, None, Penalty.DNF, timed, has_gap=has_gap)) == cause


def test_an_average_is_written_with_its_dropped_solves_in_brackets():
    solves = [Solve(11_000, "R"), Solve(9000, penalty=Penalty.DNF), *[Solve(12_000)] * 3]
    assert average_text(solves).splitlines()[:4] == [
        "ao5: 12.00",
        "1. (11.00)   R",
        "2. (DNF(9.00))",
        "3. 12.00",
    ]
    assert average_text(solves[2:]) == "mo3: 12.00\n1. 12.00\n2. 12.00\n3. 12.00"
