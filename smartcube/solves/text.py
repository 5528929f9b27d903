"""Times and dates as cubers write them."""

from collections.abc import Sequence
from datetime import datetime

from smartcube.cube import Cube, parse
from smartcube.cube.words import counted
from smartcube.errors import SmartcubeError
from smartcube.solves.solve import INSPECTION_DNF_MS, Event, Penalty, Reason, Solve
from smartcube.solves.statistics import DNF, MEAN_OF_THREE, Statistics, average_name, single


def format_time(ms: float | None) -> str:
    """`9.87`, `1:02.50` or `DNF`, and a dash for no time at all."""
    if ms is None:
        return "–"
    if ms == DNF:
        return "DNF"
    seconds, hundredths = divmod(int(ms) // 10, 100)
    clock = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return f"{clock.lstrip('0:') or 0}.{hundredths:02}"


def format_seconds(ms: float) -> str:
    """For a sentence: `2.4 s`, or `0.35 s` where a tenth would be too coarse."""
    return f"{ms / 1000:.{1 if ms >= 995 else 2}f} s"


def format_result(solve: Solve) -> str:
    """`12.34`, `14.34+` with two seconds added, `DNF(12.34)`, or `≈12.34` for an estimate."""
    about = "≈" if solve.estimated else ""
    if solve.result is None:
        return f"DNF({about}{format_time(solve.ms)})" if solve.ms > 0 else "DNF"
    plus = "+" if solve.penalty is Penalty.PLUS_TWO else ""
    return about + format_time(solve.result) + plus


def format_date(date: float | None) -> str:
    """In local time."""
    return "" if date is None else f"{datetime.fromtimestamp(date):%Y-%m-%d %H:%M}"


def format_rate(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


def format_tps(per_second: float) -> str:
    return f"{per_second:.1f} TPS"


def why_dnf(solve: Solve) -> str:
    """A short explanation, as far as the solve itself shows one."""
    if solve.penalty is not Penalty.DNF:
        return ""
    if not solve.turns:
        return "it was stopped during the memo" if solve.memo_ms == solve.ms else ""
    if (end := _left_as(solve)) is None:
        return ""
    if not end.is_solved:
        return "the cube was not solved"
    if not solve.cube or solve.reason is Reason.UNSEEN:
        return ""  # Another timer has its own rules, and a solve that was left has no verdict.
    if solve.event is Event.BLINDFOLD:
        why = "it was stopped before the cube was solved"
    else:
        why = f"inspection ran over {INSPECTION_DNF_MS // 1000} s"
    # The library does not keep who gave a penalty.
    return why if solve.session_id is None else f"{why}, or you marked it"


def _left_as(solve: Solve) -> Cube | None:
    """The cube after the solve's turns, if those and its start are known."""
    if solve.has_gap or not (start := solve.state or solve.scramble):
        return None
    try:
        return Cube.read(start).after(parse(" ".join(turn.move for turn in solve.turns)).expand())
    except SmartcubeError:
        return None


def why_practice(solve: Solve) -> str:
    return f"does not count: {(solve.reason or Reason.CHOSEN).explanation}"


def average_text(solves: Sequence[Solve]) -> str:
    """A mean of 3 or an average of up to 20, to share. The two that are dropped are in brackets."""
    size, singles = len(solves), [single(solve.result) for solve in solves]
    ranked = sorted(range(size), key=singles.__getitem__)
    dropped = () if size == MEAN_OF_THREE else (ranked[0], ranked[-1])
    lines = [f"{average_name(size)}: {format_time(Statistics(singles).current_average(size))}"]
    for at, solve in enumerate(solves):
        result = f"({format_result(solve)})" if at in dropped else format_result(solve)
        lines.append(f"{at + 1}. {result}   {solve.scramble}".rstrip())
    return "\n".join(lines)


def guided_summary(guided: Statistics) -> str:
    figures = {"best": guided.best, "mean": guided.mean, "ao5": guided.current_average(5)}
    known = [f"{name} {format_time(ms)}" for name, ms in figures.items() if ms is not None]
    return f"With the guide: {', '.join([counted(len(guided.singles), 'solve'), *known])}"


def joined(*facts: str) -> str:
    return " · ".join(filter(None, facts))


def memo_facts(solve: Solve) -> list[str]:
    """The two halves of a blindfold attempt, if the memo was timed."""
    if solve.memo_ms is None:
        return []
    memo, execution = map(format_time, (solve.memo_ms, solve.ms - solve.memo_ms))
    return [f"memo {memo}", f"execution {execution}"]


def move_facts(count: int, per_second: float | None) -> list[str]:
    """Such as `58 moves` and `4.2 TPS`, as far as they are known."""
    facts = [counted(count, "move")] if count else []
    return [*facts, format_tps(per_second)] if count and per_second else facts
