"""A solve as it is stored, and back. These names and values are a format: see `migrations`."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

import msgspec

from smartcube.cube import Frame
from smartcube.solves.solve import Cause, Event, Penalty, Reason, Solve, StepTime, TimedTurn

_TURN = attrgetter("move", "ms", "source")
_STEPS = msgspec.json.Decoder(list[tuple[str, int, int, int, str]])


class Row(NamedTuple):
    """The columns of `solves`, but for its id."""

    ms: int
    scramble: str
    date: float | None
    sort_date: float | None
    """The date, or a later one that keeps an imported solve in its file's order."""
    penalty: str
    session_id: int | None
    event: str
    counts: int
    reason: str | None
    state: str
    estimated: int
    has_gap: int
    guided: int
    demo: int
    comment: str
    recording: str
    recording_ms: int
    grip: str
    """The centres on top and in front, as in `UF`, or nothing."""
    cube: str
    memo_ms: int | None
    turns: str
    """JSON: `[move, ms]` for each, and then its source unless that is `reported`."""
    written_turns: str
    steps: str
    """JSON: `[label, thinking ms, turning ms, end, letters]` for each."""
    cause: str | None


COLUMNS = ", ".join(Row._fields)
INSERT = f"INSERT INTO solves (id, {COLUMNS}) VALUES (?{', ?' * len(Row._fields)})"


def to_row(solve: Solve, packed_turns: str = "") -> Row:
    """Turns that are already in their column's form may be given apart from the solve."""
    steps = [(s.label, s.thinking_ms, s.turning_ms, s.end, s.letters) for s in solve.steps]
    return Row(
        ms=solve.ms,
        scramble=solve.scramble,
        date=solve.date,
        sort_date=solve.date,
        penalty=str(solve.penalty),
        session_id=solve.session_id,
        event=str(solve.event),
        counts=int(solve.counts),
        reason=str(solve.reason) if solve.reason else None,
        state=solve.state,
        estimated=int(solve.estimated),
        has_gap=int(solve.has_gap),
        guided=int(solve.guided),
        demo=int(solve.demo),
        comment=solve.comment,
        recording=solve.recording,
        recording_ms=solve.recording_ms,
        grip=solve.grip.up + solve.grip.front if solve.grip else "",
        cube=solve.cube,
        memo_ms=solve.memo_ms,
        turns=packed_turns or _packed(solve.turns),
        written_turns=_packed(solve.written_turns),
        steps=msgspec.json.encode(steps).decode(),
        cause=str(solve.cause) if solve.cause else None,
    )


def from_row(row: Row, session: str = "") -> Solve:
    """Raises DecodeError, ValueError or TypeError for a damaged row."""
    return Solve(
        ms=row.ms,
        scramble=row.scramble,
        date=row.date,
        penalty=Penalty(row.penalty),
        session=session,
        session_id=row.session_id,
        event=Event(row.event),
        counts=bool(row.counts),
        reason=Reason(row.reason) if row.reason else None,
        state=row.state,
        estimated=bool(row.estimated),
        has_gap=bool(row.has_gap),
        guided=bool(row.guided),
        demo=bool(row.demo),
        comment=row.comment,
        recording=row.recording,
        recording_ms=row.recording_ms,
        grip=Frame(*row.grip) if row.grip else None,
        cube=row.cube,
        memo_ms=row.memo_ms,
        turns=_unpacked(row.turns),
        written_turns=_unpacked(row.written_turns),
        steps=tuple([StepTime(*step) for step in _STEPS.decode(row.steps)]),
        cause=Cause(row.cause) if row.cause else None,
    )


def _packed(turns: Iterable[TimedTurn]) -> str:
    whole = msgspec.json.encode(list(map(_TURN, turns))).decode()
    return whole.replace(',"reported"]', "]")


def _unpacked(turns: str) -> tuple[TimedTurn, ...]:
    return tuple([TimedTurn(*turn) for turn in msgspec.json.decode(turns)])
