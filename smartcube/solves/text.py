"""Times and dates as cubers write them."""

from datetime import datetime

from smartcube.cube.words import counted
from smartcube.solves.solve import Penalty, Reason, Solve
from smartcube.solves.statistics import DNF, Statistics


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


def format_rate(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


def why_practice(solve: Solve) -> str:
    return f"does not count: {(solve.reason or Reason.CHOSEN).explanation}"


def guided_summary(guided: Statistics) -> str:
    figures = {"best": guided.best, "mean": guided.mean, "ao5": guided.current_average(5)}
    known = [f"{name} {format_time(ms)}" for name, ms in figures.items() if ms is not None]
    return f"With the guide: {', '.join([counted(len(guided.singles), 'solve'), *known])}"


def move_facts(count: int, per_second: float | None) -> list[str]:
    """Such as `58 moves` and `4.12 a second`, as far as they are known."""
    facts = [counted(count, "move")] if count else []
    return [*facts, f"{per_second:.2f} a second"] if count and per_second else facts
