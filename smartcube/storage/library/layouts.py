"""The tables that timers export, each described for `csv_file.read`."""

import re
from contextlib import suppress
from itertools import accumulate, takewhile

from msgspec.structs import replace

from smartcube.cube import Cube, Frame
from smartcube.cube.frame import FRAMES
from smartcube.errors import SmartcubeError
from smartcube.solves.solve import (
    PLUS_TWO_MS,
    Cause,
    Event,
    Penalty,
    Reason,
    Solve,
    StepTime,
    penalised,
)
from smartcube.storage.library import cells
from smartcube.storage.library.cells import read_ms
from smartcube.storage.library.csv_file import FILE_NAME, Cells, Headless, Layout
from smartcube.storage.library.imported import (
    MAX_STEPS,
    FileSession,
    Found,
    checked_ms,
    phases,
    quoted,
    scramble_moves,
    unnumbered,
)
from smartcube.storage.library.puzzles import event_of_type, is_event, require_whole_cube
from smartcube.storage.library.sessions import MAX_NAME

# Cubeast's, and ours, which adds columns to it

VERSION = 1
_STEP_PARTS = ("name", "recognition_time", "execution_time", "end", "letters")
STEP_COLUMNS = [[f"step_{n}_{part}" for part in _STEP_PARTS] for n in range(MAX_STEPS)]
_UNREAD = re.compile(rf"step_[0-9]+_(?!({'|'.join(_STEP_PARTS)})$).*")
_EVENTS = {event.value: event for event in Event}
_CAUSES = {cause.value: cause for cause in Cause}
_GRIPS = [frame.up + frame.front for frame in FRAMES]


def _cubeast(row: Cells) -> Found:
    if (version := row.ms("smartcube_version")) not in (None, VERSION):
        raise SmartcubeError("It was written by a newer smartcube; upgrade to read it.")
    if not version:
        _require_a_solve(row)
    scramble_moves(scramble := unnumbered(_text(row, "scramble")))
    ms, penalty = _timed(row.flag("dnf"), row.ms("time"), row.ms("timer_time"))
    solve = Solve(
        ms,
        scramble,
        cells.read_date(row["date"]),
        penalty,
        steps=_steps(row),
        comment=_text(row, "description"),
        cube=_text(row, "device_name"),
    )
    return Found(_with_our_columns(solve, row) if version else solve, row["solution"])


def _with_our_columns(solve: Solve, row: Cells) -> Solve:
    cells.read_choice(row["event"], "event", Event)
    guided, grip = (
        row.flag("guided"),
        row["grip"] and cells.read_choice(row["grip"], "grip", _GRIPS),
    )
    reason = cells.read_choice(row["reason"], "reason", Reason)
    if not row["counts"] and guided:  # The first exports did not say what counts.
        reason = Reason.GUIDED
    return replace(
        solve,
        state=row["state"] and Cube.from_facelets(row["state"]).facelets,
        estimated=row.flag("estimated"),
        has_gap=row.flag("has_gap"),
        guided=guided,
        counts=row.flag("counts") if row["counts"] else reason is None,
        reason=reason,
        grip=Frame(*grip) if grip else None,
        memo_ms=row.ms("memo_time"),
        cause=_CAUSES.get(row["cause"].lower()),  # A word that we lack is not worth the solve.
    )


def _cubeast_session(row: Cells) -> FileSession:
    event = _EVENTS.get(row["event"].lower(), Event.TWO_HANDED)
    return FileSession(_text(row, "session_name")[:MAX_NAME], event)


def _text(row: Cells, name: str) -> str:
    return cells.undefused(row[name]) if row["smartcube_version"] else row[name]


def _steps(row: Cells) -> tuple[StepTime, ...]:
    steps, is_ours = [], bool(row["smartcube_version"])
    for name, thinking, turning, end, letters in STEP_COLUMNS:
        if name not in row:
            break
        if row[name] or row[turning]:
            times = read_ms(row[thinking], thinking) or 0, read_ms(row[turning], turning) or 0
            if is_ours:
                place = row.ms(end) or 0, _text(row, letters)
                steps.append(StepTime(_text(row, name), *times, *place))
            else:
                steps.append(StepTime(row[name], *times))
    return tuple(steps)


def _timed(dnf: bool, result: int | None, on_timer: int | None) -> tuple[int, Penalty]:
    """Only the result includes a penalty. Cubeast gives a DNF no time at all."""
    if dnf:
        return on_timer or result or 0, Penalty.DNF
    if result is None:
        raise SmartcubeError("It has no time, and is not marked as a DNF.")
    return (result, Penalty.NONE) if on_timer is None else penalised(on_timer, result - on_timer)


def _require_a_solve(row: Cells, date: str = "date") -> None:
    if not (row[date] or row["scramble"]):  # Such as a row of totals
        raise SmartcubeError("It has neither a date nor a scramble.")


# csTimer's, of one session. A time is as it was shown: `14.20`, `15.10+` or `DNF(12.00)`.

_DNF = re.compile(r"DNF\s*(?:\((.*)\))?", re.IGNORECASE)
_PHASE_COLUMNS = [f"p_{n}" for n in range(1, MAX_STEPS + 1)]


def _cstimer(row: Cells) -> Found:
    _require_a_solve(row)
    require_whole_cube(scramble := unnumbered(row["scramble"]))
    if dnf := _DNF.fullmatch(row["time"]):
        ms, penalty = cells.read_clock(dnf[1] or "0", "time"), Penalty.DNF
    else:
        ms, penalty = cells.read_clock(row["time"].removesuffix("+").strip(), "time"), Penalty.NONE
        if row["time"].endswith("+") or _lost_its_plus(row, ms):
            ms, penalty = checked_ms(ms - PLUS_TWO_MS), Penalty.PLUS_TWO
    date = None if row["date"].upper() == "N/A" else cells.read_date(row["date"], zone=None)
    steps = phases(_phase_ends(row), ()) if row["p_2"] else ()
    return Found(Solve(ms, scramble, date, penalty, steps=steps, comment=row["comment"]))


def _phase_ends(row: Cells) -> list[int]:
    columns = takewhile(row.__getitem__, _PHASE_COLUMNS)
    return list(accumulate(cells.read_clock(row[name], name) for name in columns))


def _lost_its_plus(row: Cells, ms: int) -> bool:
    """A spreadsheet makes `15.10+` a number, but the phases still leave the penalty out."""
    with suppress(SmartcubeError):
        if ends := _phase_ends(row):
            # Each phase is cut to hundredths, and a spreadsheet rounds minutes to tenths.
            slack = len(ends) * (100 if ":" in row["time"] else 10)
            return any(abs(ms - ends[-1] - n * PLUS_TWO_MS) <= slack for n in (1, 2))
    return False


# Twisty Timer's two. A time includes any +2, and only a category's name tells its event.

_TWISTY_PENALTIES = {0: Penalty.NONE, 1: Penalty.PLUS_TWO, 2: Penalty.DNF}
_CATEGORIES = {
    Event.ONE_HANDED: re.compile(r"(?<![a-z])(oh|one.?hand(ed)?)(?![a-z])", re.IGNORECASE),
    Event.BLINDFOLD: re.compile(r"(?<![a-z])(bld|bf|blind(fold(ed)?)?)(?![a-z])", re.IGNORECASE),
}
_PART_OF_A_SOLVE = re.compile(
    r"(3x3(x3)?\W*)?([op]ll|ll|zbll|coll|cmll|lse|f2l|cross|last.?layer|fmc|mbld)(\W*(practice|"
    r"train(er|ing)))?",
    re.IGNORECASE,
)
_TWISTY_FILE = re.compile(r"Solves_([^_]+)_(.+?)_[0-9]+-[^_]+-[0-9]+_[0-9]+-[0-9]+.*")
_TWISTY_ROW = re.compile(
    r'\s*"?[0-9][0-9:.,]{0,15}"? *([;,\t|])[^;\t|]{0,1000}\1 *"?(?:[0-9]{1,4}[-/.]){2}[0-9]'
)
"""A time, a scramble and a date."""


def _twisty_backup(row: Cells) -> Found:
    _require_a_solve(row, "date_millis")
    penalty = _TWISTY_PENALTIES.get(row.ms("penalty") or 0)
    if penalty is None:  # 10 marks the row that stands for a category.
        raise SmartcubeError(f"Its penalty, {quoted(row['penalty'])}, is not that of a solve.")
    scramble = _twisty_scramble(row)
    ms, _ = _timed(penalty is Penalty.DNF, row.ms("time_millis"), None)
    if penalty is Penalty.PLUS_TWO:
        ms = checked_ms(ms - PLUS_TWO_MS)
    date = cells.read_unix_ms(row["date_millis"], "date")
    return Found(Solve(ms, scramble, date, penalty, comment=_unless_null(row["comment"])))


def _twisty_category(row: Cells) -> Found:
    """It marks a DNF, but not a +2."""
    _require_a_solve(row)
    scramble = _twisty_scramble(row)
    penalty = cells.read_choice(row["penalty"], "The penalty", [Penalty.DNF]) or Penalty.NONE
    date = cells.read_date(row["date"], zone=None)
    return Found(Solve(cells.read_clock(row["time"], "The time"), scramble, date, penalty))


def _twisty_scramble(row: Cells) -> str:
    puzzle, category = _twisty_kind(row)
    if not is_event(puzzle):
        raise SmartcubeError(f"It is a solve of another puzzle, {quoted(puzzle)}.")
    if _PART_OF_A_SOLVE.fullmatch(category):
        raise SmartcubeError(f"Its category, {quoted(category)}, is not timed 3×3×3.")
    scramble = unnumbered(" ".join(_unless_null(row["scramble"]).split()))
    require_whole_cube(scramble)
    return scramble


def _unless_null(cell: str) -> str:
    return "" if cell == "null" else cell


def _twisty_kind(row: Cells) -> tuple[str, str]:
    """The puzzle and the category. An export of one category has them only in its file's name."""
    if "puzzle" in row:  # It may be `333.0` now.
        return str(cells.read_number(row["puzzle"]) or row["puzzle"].lower()), row["category"]
    named = _TWISTY_FILE.fullmatch(row[FILE_NAME])
    return (named[1], named[2]) if named else ("333", row[FILE_NAME])


def _twisty_session(row: Cells) -> FileSession:
    puzzle, category = _twisty_kind(row)
    named = (event for event, words in _CATEGORIES.items() if words.search(category))
    return FileSession(category[:MAX_NAME], next(named, event_of_type(puzzle)))


# acubemy's. Its solution has rotations and wide turns, and their times are in another column.


def _acubemy(row: Cells) -> Found:
    _require_a_solve(row)
    scramble_moves(scramble := unnumbered(row["scramble"]))
    moves, times = row["solution"].split(), row["move_times"].split()
    if times and len(times) != len(moves):
        raise SmartcubeError(f"It has {len(moves)} moves, but {len(times)} times for them.")
    ms, penalty = _timed(False, row.ms("total_time"), None)
    turns = " ".join(map("@".join, zip(moves, times, strict=False)))
    date = cells.read_date(row["date"])
    return Found(Solve(ms, scramble, date, penalty, cube=row["device_name"]), turns)


LAYOUTS = (
    Layout(
        "Cubeast",
        frozenset({"date", "time", "dnf", "scramble"}),
        _cubeast,
        _cubeast_session,
        numbered_by="smartcube_number",
        unread=_UNREAD,
    ),
    Layout(
        "csTimer",
        frozenset({"no", "time", "scramble", "date"}),
        _cstimer,
        numbered_by="no",
        escapes_quotes=False,
    ),
    Layout(
        "Twisty Timer",
        frozenset({"puzzle", "category", "time_millis", "date_millis", "scramble", "penalty"}),
        _twisty_backup,
        _twisty_session,
        shares_delimiter=False,
        escapes_quotes=False,
    ),
    Layout(
        "Twisty Timer",
        frozenset({"time", "scramble", "date"}),
        _twisty_category,
        _twisty_session,
        headless=Headless(_TWISTY_ROW, ("time", "scramble", "date", "penalty")),
    ),
    Layout(
        "acubemy",
        frozenset({"date", "total_time", "scramble"}),
        _acubemy,
        lambda row: FileSession(row["session_name"][:MAX_NAME]),
    ),
)
