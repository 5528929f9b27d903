"""Times and dates as cubers write them."""

from datetime import datetime

from smartcube.solves.solve import Penalty, Solve
from smartcube.solves.statistics import DNF


def format_time(ms: float | None) -> str:
    """`9.87`, `1:02.50` or `DNF`, and a dash for no time at all."""
    if ms is None:
        return "–"
    if ms == DNF:
        return "DNF"
    seconds, hundredths = divmod(int(ms) // 10, 100)
    clock = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return f"{clock.lstrip('0:') or 0}.{hundredths:02}"


def format_result(solve: Solve) -> str:
    """`12.34`, `14.34+` with two seconds added, `DNF`, or `≈12.34` for an estimate."""
    if solve.result is None:
        return "DNF"
    plus = "+" if solve.penalty is Penalty.PLUS_TWO else ""
    about = "≈" if solve.estimated else ""
    return about + format_time(solve.result) + plus


def format_date(date: float | None) -> str:
    """In local time."""
    return "" if date is None else f"{datetime.fromtimestamp(date):%Y-%m-%d %H:%M}"


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
