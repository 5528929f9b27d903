"""What Review says of a solve, on screen and in a copy."""

from datetime import date, datetime

from gui.pages.review.playing import Explained
from gui.widgets.naming import case_title
from gui.widgets.splits import step_ms
from smartcube.analysis.digest import stops_in
from smartcube.analysis.result import Analysis, Split
from smartcube.cube import Cube
from smartcube.cube.words import counted
from smartcube.solves.solve import Solve
from smartcube.solves.text import (
    format_result,
    format_time,
    joined,
    memo_facts,
    move_facts,
    why_dnf,
    why_practice,
)


def short_date(seconds: float | None) -> str:
    """The hour if it is today, the day if it is this year, and else the month."""
    if seconds is None:
        return ""
    then, today = datetime.fromtimestamp(seconds), date.today()
    if then.date() == today:
        return f"{then:%H:%M}"
    return f"{then.day} {then:%b}" if then.year == today.year else f"{then:%b %Y}"


def long_date(seconds: float | None) -> str:
    if seconds is None:
        return ""
    then = datetime.fromtimestamp(seconds)
    return f"{then.day} {then:%b %Y, %H:%M}"


def facts(solve: Solve, analysis: Analysis) -> str:
    return joined(*memo_facts(solve), *move_facts(analysis.move_count, analysis.moves_per_second))


def pauses(solve: Solve, analysis: Analysis) -> str:
    stopped = sum(sum(stops.values()) for stops in stops_in(solve.turns, analysis.steps))
    waiting = sum(step.recognition_ms or 0 for step in analysis.steps) + stopped
    turning = sum(step.execution_ms or 0 for step in analysis.steps) - stopped
    return f"{format_time(waiting)} in pauses, {format_time(turning)} turning" if waiting else ""


def scramble_of(solve: Solve) -> str:
    if solve.scramble.strip() and not Cube.is_state(solve.scramble):
        return solve.scramble
    return "Known only by its colours" if solve.state or solve.scramble.strip() else "Not recorded"


def step_facts(step: Split) -> list[str]:
    """Longest first, for a place that may be narrow."""
    count = counted(step.move_count, "move") if step.move_count else ""
    pause = f"pause {format_time(step.recognition_ms)}" if step.recognition_ms else ""
    return [joined(count, pause), pause or count, ""]


def step_time(step: Split) -> str:
    return "skip" if step.note == "skip" else format_time(step_ms(step))


def caveat(solve: Solve) -> str:
    sentences = [f"A DNF, because {why}."] if (why := why_dnf(solve)) else []
    if not solve.counts:
        sentences.append(f"It {why_practice(solve)}.")
    elif solve.reason:
        sentences.append(f"You made it count, although {solve.reason.explanation}.")
    if solve.estimated:
        sentences.append("The time is an estimate, as the cube reported a turn late or not at all.")
    if solve.has_gap:
        sentences.append("Some turns were lost, so the reconstruction is incomplete.")
    return " ".join(sentences)


def as_text(shown: Explained, setup: str, link: str) -> str:
    """All but the moves is in comments, so that it can be pasted where an algorithm can."""
    solve, analysis = shown.solve, shown.analysis
    heading = [f"// {joined(format_result(solve), facts(solve, analysis))}"]
    scramble = [f"{setup} // scramble"] if setup else []
    steps = list(map(_commented, analysis.steps))
    parts = heading + scramble, steps, [f"// {link}"] if setup else []
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def _commented(step: Split) -> str:
    title = case_title(step.name, step.case, step.letters)
    return f"{step.moves} // {title} {step_time(step)}".strip()
