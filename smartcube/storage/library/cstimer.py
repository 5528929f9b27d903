"""csTimer's export: JSON, in a `.txt` file.

A solve is `[[penalty, total ms, splits…], scramble, comment, unix seconds, [turns, puzzle]]`.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

import msgspec

from smartcube.errors import SmartcubeError
from smartcube.solves.solve import PLUS_TWO_MS, Penalty, Solve, StepTime, TimedTurn
from smartcube.solves.turns import as_written
from smartcube.storage.library.puzzles import require_whole_cube
from smartcube.storage.library.reading import (
    MAX_STEPS,
    Record,
    Records,
    checked_date,
    checked_ms,
    penalised,
    timed_turns,
)

VERSION = 1
_DNF = -1
_PENALTIES = {Penalty.NONE: 0, Penalty.PLUS_TWO: PLUS_TWO_MS, Penalty.DNF: _DNF}
_SESSION_KEY = re.compile(r"session([0-9]+)")
_SURROGATE = re.compile("[\ud800-\udfff]")
_UNNAMED = "smartcube"
"""csTimer needs a name for the session of solves that have none."""


class _Options(msgspec.Struct, rename="camel"):
    scr_type: str = "333"


class _Session(msgspec.Struct):
    name: str | int | float | None = None
    opt: _Options | None = None


class _Reconstruction(msgspec.Struct, array_like=True):
    turns: Any = ""
    puzzle: Any = None


class _Solve(msgspec.Struct, array_like=True):
    times: list[float]
    scramble: str | None = None
    comment: str | int | float | None = None
    date: float | None = None
    reconstruction: _Reconstruction | None = None


def read(data: bytes) -> Records:
    export = _decoded(data)
    keys = export if isinstance(export, dict) else ()
    numbers = [found[1] for key in keys if (found := _SESSION_KEY.fullmatch(key))]
    if not numbers:
        raise SmartcubeError("it is JSON, but holds no csTimer sessions")
    properties = _shaped(export.get("properties"), dict | None, "properties") or {}
    if _shaped(properties.get("smartcube"), int | None, "version") not in (None, VERSION):
        raise SmartcubeError("it was written by a newer smartcube; upgrade to read it")
    described = _shaped(properties.get("sessionData"), dict[str, _Session] | None, "sessionData")
    sessions = {
        n: _shaped(export[f"session{n}"], list | None, f"session{n}") or [] for n in numbers
    }

    done, total = 0, sum(map(len, sessions.values()))
    for number, solves in sessions.items():
        session = (described or {}).get(number, _Session())
        name = _text(number if session.name is None else session.name)
        kind = (session.opt or _Options()).scr_type
        for position, solve in enumerate(solves, 1):
            done += 1
            reader = partial(_read_solve, solve, "" if name == _UNNAMED else name, kind)
            yield Record(f"session {name[:40]}, solve {position}", reader, done / total)


def entry(solve: Solve) -> tuple[str, list[object]]:
    ends = accumulate(step.thinking_ms + step.turning_ms for step in solve.steps[:-1])
    times = [_PENALTIES[solve.penalty], solve.ms, *reversed(list(ends))]
    written: list[object] = [times, solve.scramble, solve.comment]
    if solve.date is not None or solve.turns:
        written.append(int(solve.date or 0))
    if solve.turns:
        written.append([" ".join([f"{t.move}@{max(t.ms, 0)}" for t in as_written(solve)]), "333"])
    return solve.session or _UNNAMED, written


def join(entries: Iterable[tuple[str, list[object]]]) -> bytes:
    sessions = defaultdict(list)
    for session, written in entries:
        sessions[session].append(written)
    described = {n: {"name": name, "opt": {}, "rank": n} for n, name in enumerate(sessions, 1)}
    export: dict[str, object] = {f"session{n}": s for n, s in enumerate(sessions.values(), 1)}
    properties = {
        "sessionData": json.dumps(described),
        "sessionN": max(len(sessions), 1),
        "smartcube": VERSION,
    }
    return msgspec.json.encode({"session1": [], **export, "properties": properties})


def _decoded(text: bytes | str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise SmartcubeError(f"its JSON is cut short or damaged at {place}") from None
    except UnicodeDecodeError:
        raise SmartcubeError("it is not UTF-8 text; save it as that") from None
    except (RecursionError, ValueError):
        raise SmartcubeError("its JSON is nested too deeply or holds a vast number") from None


def _shaped(value: object, shape: Any, name: str) -> Any:
    """A part of the export, which csTimer may have written as JSON inside a string."""
    try:
        return msgspec.convert(_decoded(value) if isinstance(value, str) else value, shape)
    except (msgspec.ValidationError, SmartcubeError):
        raise SmartcubeError(f"its {name} is not as csTimer writes it") from None


def _text(value: object) -> str:
    # JavaScript can cut an emoji in half, and the half that is left cannot be stored.
    return _SURROGATE.sub("\N{REPLACEMENT CHARACTER}", "" if value is None else str(value))


def _read_solve(value: object, session: str, kind: str) -> Solve:
    try:
        solve = msgspec.convert(value, _Solve, strict=False)
        added, total, *splits = solve.times
    except (msgspec.ValidationError, ValueError):
        raise SmartcubeError("It is not a solve as csTimer writes one.") from None
    if len(splits) >= MAX_STEPS:
        raise SmartcubeError(f"It has more than {MAX_STEPS} phases.")
    scramble = _text(solve.scramble).strip()
    reconstruction = solve.reconstruction or _Reconstruction()
    require_whole_cube(scramble, kind, reconstruction.puzzle)
    # Other events keep other things in this place, such as a count of moves.
    turns = timed_turns(reconstruction.turns) if isinstance(reconstruction.turns, str) else ()
    ms, penalty = checked_ms(total), Penalty.DNF
    steps = _steps([*map(checked_ms, reversed(splits)), ms], turns) if splits else ()
    if added != _DNF:
        ms, penalty = penalised(ms, checked_ms(added))
    date = checked_date(solve.date) if solve.date else None
    comment = _text(solve.comment)
    return Solve(ms, scramble, date, penalty, turns, steps, comment=comment, session=session)


def _steps(ends: Sequence[int], turns: Sequence[TimedTurn]) -> tuple[StepTime, ...]:
    """A step is thinking until its first turn. With no turns to go by, it is all turning."""
    steps = []
    times = iter([turn.ms for turn in turns])
    next_turn = next(times, None)
    for number, (start, end) in enumerate(pairwise([0, *sorted(ends)]), 1):
        while number > 1 and next_turn is not None and next_turn <= start:
            next_turn = next(times, None)
        first = start if next_turn is None else min(next_turn, end)
        steps.append(StepTime(f"Phase {number}", first - start, end - first))
    return tuple(steps)
