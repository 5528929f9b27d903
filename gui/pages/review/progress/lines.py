"""The lines of the tables of steps and of cases, with another session's beside them if given."""

from gui.pages.review.progress.bar_table import Bar, Cell, Line
from gui.widgets.naming import case_title, step_title
from smartcube.algs.case import Case
from smartcube.analysis.advice.ranking import Ranking
from smartcube.analysis.breakdown import Breakdown, Tally
from smartcube.solves.text import format_time

BARS, GAIN, DRILL = "", "To gain", " "
_RECOGNITION = "Before the step's first real move, and for a commutator the pause before it"
_COMPARED = {
    "Other": "Its mean in the session that this is compared with",
    "Versus": "How much slower (+) or faster (−) it is here than there",
}
STEP_HEADINGS = {
    "Step": "Click one to see its trend alone",
    BARS: "Faint is recognition, and solid execution. Grey is the other session.",
    "Mean": "In a solve that ended solved. A skip counts as no time.",
    "Recog.": _RECOGNITION,
    "Exec.": "From then to its last move",
    "Moves": "A slice is one move, and a rotation none",
    "Trend": "The later half of these solves against the earlier half",
    **_COMPARED,
}
CASE_HEADINGS = {
    "Case": "An OLL, a PLL or a letter pair",
    "Stickers": "Where the algorithm takes them, in order",
    GAIN: "What a mean solve would gain, if it is surely slower than the others of its kind",
    "Count": "How often it came up, failures included",
    "Mean": "Recognition and execution together",
    "Recog.": _RECOGNITION,
    "Exec.": "From then to its last move",
    "Since drilled": "Its time in solves since you drilled it, against before",
    "Failures": "How many attempts first went wrong at it",
    **_COMPARED,
    DRILL: "Click, or press Enter",
}


def step_lines(ours: Breakdown, other: Breakdown | None) -> list[Line]:
    if not ours.solved:
        return []
    both = [ours, other] if other and other.solved else [ours]
    names = list(dict.fromkeys(name for each in both for name in each.steps))
    longest = max((each.mean_ms(name) for each in both for name in names), default=0) or 1
    lines = []
    for name in names:
        bars = tuple(_bar(each, name, longest) for each in both)
        cells = {"Step": Cell(step_title(name)), BARS: Cell(bars=bars)}
        lines.append(Line(name, cells | _step_cells(both, [name])))
    if pairs := [name for name in names if name.startswith("pair-")]:
        lines.append(Line("", {"Step": Cell("All pairs")} | _step_cells(both, pairs)))
    return [*lines, Line("", {"Step": Cell("Total")} | _step_cells(both, names))]


def case_lines(ours: Breakdown, other: Breakdown | None, ranking: Ranking) -> list[Line]:
    lines = []
    for case, tally in sorted(ours.cases.items(), key=lambda item: -item[1].count):
        mean, met, drill = tally.mean_ms, tally.count + tally.failures, Case.named(case)
        times = ranking.cases.get(drill.identity) if drill else None
        cells = _times([tally], tally.count) | {
            "Case": Cell(case_title(tally.step, case, tally.letters)),
            GAIN: _time(times.gain_ms or None if times else None),
            "Count": Cell(f"{met:,}", met),
            "Failures": Cell(
                f"{tally.failures:,}", tally.failures, "error" if tally.failures else "muted"
            ),
            DRILL: Cell("Drill" if drill else "", colour="accent"),
        }
        if times and times.before_ms:
            cells["Since drilled"] = difference(times.ms - times.before_ms)
        if tally.letters:
            cells["Stickers"] = Cell(case, colour="muted")
        if other:
            cells |= _compared(mean, other.cases.get(case, Tally()).mean_ms)
        lines.append(Line(drill.key if drill else "", cells))
    return lines


def _step_cells(both: list[Breakdown], names: list[str]) -> dict[str, Cell]:
    ours = both[0]
    tallies = [ours.steps.get(name, Tally()) for name in names]
    cells = _times(tallies, ours.solved)
    cells["Moves"] = Cell(f"{sum(tally.moves for tally in tallies) / ours.solved:.1f}")
    changes = [change for name in names if (change := ours.change_ms(name)) is not None]
    if changes:
        cells["Trend"] = difference(sum(changes))
    if len(both) > 1:
        cells |= _compared(*(sum(map(each.mean_ms, names)) for each in both))
    return cells


def _bar(breakdown: Breakdown, name: str, longest: float) -> Bar:
    tally = breakdown.steps.get(name, Tally())
    return Bar(name, breakdown.mean_ms(name) / longest, tally.recognition_ms / (tally.ms or 1))


def _times(tallies: list[Tally], count: int) -> dict[str, Cell]:
    recognition = sum(tally.recognition_ms for tally in tallies)
    execution = sum(tally.execution_ms for tally in tallies)
    sums = {"Mean": recognition + execution, "Recog.": recognition, "Exec.": execution}
    return {heading: _time(ms / count if count else None) for heading, ms in sums.items()}


def _compared(ours: float | None, theirs: float | None) -> dict[str, Cell]:
    slower = None if ours is None or theirs is None else ours - theirs
    return {"Other": _time(theirs)._replace(colour="muted"), "Versus": difference(slower)}


def _time(ms: float | None) -> Cell:
    return Cell(format_time(None if ms is None else round(ms, -1)), ms)


def difference(ms: float | None) -> Cell:
    if ms is None or not round(ms, -1):
        return _time(ms and 0)._replace(colour="muted")
    size = _time(abs(ms)).text
    return Cell(f"+{size}", ms, "error") if ms > 0 else Cell(f"−{size}", ms, "good")
