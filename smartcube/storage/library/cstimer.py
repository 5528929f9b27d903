"""csTimer's export: JSON, in a `.txt` file.

A solve is `[[penalty, total ms, splits…], scramble, comment, unix seconds, [turns, puzzle]]`.
"""

import json
import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any, TextIO

import msgspec

from smartcube.errors import SmartcubeError
from smartcube.solves.solve import Event, Penalty, Reason, Solve, penalised
from smartcube.storage.library.imported import (
    MAX_SESSIONS,
    MAX_STEPS,
    FileSession,
    Found,
    Record,
    Records,
    check_count,
    checked_date,
    checked_ms,
    phases,
    scramble_moves,
    timed_turns,
    unnumbered,
)
from smartcube.storage.library.json_stream import JsonStream
from smartcube.storage.library.puzzles import (
    RUN,
    are_blindfolded,
    event_of_type,
    is_event,
    require_whole_cube,
)
from smartcube.storage.library.sessions import MAX_NAME

VERSION = 1
DNF_PENALTY = -1
UNNAMED = "smartcube"
"""csTimer needs a name for the session of solves that have none."""
HOW_TO_IMPORT = (
    "In csTimer, choose “Import session(s) from other timers”. "
    "Its plain import erases the solves that it has."
)
_SESSION_KEY = re.compile(r"session([0-9]{1,20})")
_SURROGATE = re.compile("[\ud800-\udfff]")


class _Options(msgspec.Struct, rename="camel"):
    scr_type: str | None = None


class _Practice(msgspec.Struct):
    """Our export puts practice in sessions of its own, so that csTimer does not count it either."""

    session: str
    reason: Reason


class _Session(msgspec.Struct, rename="camel"):
    name: str | int | float | None = None
    opt: _Options | None = None
    scr: str | None = None
    """Where old versions of csTimer put the type."""
    scr_type: str | None = None
    """Where CubeTime puts it. Its solves are in no order."""
    smartcube_practice: _Practice | None = None

    @property
    def kind(self) -> str:
        return (self.opt and self.opt.scr_type) or self.scr_type or self.scr or "333"


class _Reconstruction(msgspec.Struct, array_like=True):
    turns: Any = ""
    puzzle: Any = None


class _Solve(msgspec.Struct, array_like=True):
    times: list[float]
    scramble: str | None = None
    comment: str | int | float | None = None
    date: float | None = None
    reconstruction: _Reconstruction | None = None


def read(file: TextIO) -> Records:
    properties = _properties(file)
    version = _shaped(properties.get("smartcube"), int | None, "version")
    if version not in (None, VERSION):
        raise SmartcubeError("it was written by a newer smartcube; upgrade to read it")
    described = _shaped(properties.get("sessionData"), dict[str, _Session] | None, "sessionData")

    stream = _from_start(file)
    for key in stream.keys():  # noqa: SIM118 (it is no dict)
        if not (found := _SESSION_KEY.fullmatch(key)):
            stream.value()
            continue
        session = (described or {}).get(found[1], _Session())
        listed = _listed(session, found[1], is_ours=bool(version))
        for place, (solve, around) in enumerate(_with_neighbours(_solves(stream, key)), 1):
            where = f"session {(listed.name or UNNAMED)[:40]}, solve {place}"
            reader = partial(_read_solve, solve, around, session, is_ours=bool(version))
            # A trainer's type hides the event that the session had before.
            is_blindfold = not is_event(session.kind) and (
                are_blindfolded(_scrambles([solve])) or are_blindfolded(_scrambles(around))
            )
            home = listed._replace(event=Event.BLINDFOLD) if is_blindfold else listed
            yield Record(where, home, reader, None if session.scr_type else place)


def _properties(file: TextIO) -> dict[str, Any]:
    """They come last, so finding them also checks the whole file before any solve is read."""
    stream, properties, sessions, solves = _from_start(file), None, 0, 0
    for parts, key in enumerate(stream.keys()):
        if parts > MAX_SESSIONS:
            raise SmartcubeError(f"it holds more than {MAX_SESSIONS:,} sessions")
        if _SESSION_KEY.fullmatch(key):
            sessions += 1
            for _ in _solves(stream, key):
                solves += 1
                check_count(solves)
        elif key == "properties":
            properties = stream.value()
        else:
            stream.value()
    stream.take("")
    if not sessions:
        raise SmartcubeError("it is JSON, but holds no csTimer sessions")
    return _shaped(properties, dict | None, "properties") or {}


def _from_start(file: TextIO) -> JsonStream:
    file.seek(0)
    return JsonStream(file)


def _solves(stream: JsonStream, key: str) -> Iterable[object]:
    if stream.peek() == "[":
        return stream.items()
    return _shaped(stream.value(), list | None, key) or []


def _with_neighbours(solves: Iterable[object]) -> Iterator[tuple[object, Iterable[object]]]:
    """Each with the solves around it, itself among them."""
    reach = RUN - 1
    window: deque[object] = deque([None] * reach, maxlen=2 * reach + 1)
    for solve in chain(solves, [None] * reach):
        window.append(solve)
        if len(window) == window.maxlen:
            yield window[reach], tuple(window)


def _listed(session: _Session, number: str, is_ours: bool) -> FileSession:
    name = _text(number if session.name is None else session.name)
    if session.smartcube_practice:
        name = _text(session.smartcube_practice.session)
    # Our own names are all different, but for a session and its practice.
    number = "" if is_ours else number
    return FileSession(
        "" if name == UNNAMED else name[:MAX_NAME], event_of_type(session.kind), number
    )


def _shaped(value: object, shape: Any, name: str) -> Any:
    """A part of the export, which csTimer may have written as JSON inside a string."""
    try:
        return msgspec.convert(json.loads(value) if isinstance(value, str) else value, shape)
    except (msgspec.ValidationError, RecursionError, ValueError):
        raise SmartcubeError(f"its {name} is not as csTimer writes it") from None


def _text(value: object) -> str:
    # JavaScript can cut an emoji in half, and the half that is left cannot be stored.
    return _SURROGATE.sub("\N{REPLACEMENT CHARACTER}", "" if value is None else str(value))


def _scrambles(solves: Iterable[object]) -> Iterator[str]:
    for solve in solves:
        match solve:
            case [_, str(scramble), *_]:
                yield unnumbered(scramble.strip())


def _read_solve(value: object, around: Iterable[object], session: _Session, is_ours: bool) -> Found:
    try:
        solve = msgspec.convert(value, _Solve, strict=False)
        added, total, *splits = solve.times
    except (msgspec.ValidationError, ValueError):
        raise SmartcubeError("It is not a solve as csTimer writes one.") from None
    if len(splits) >= MAX_STEPS:
        raise SmartcubeError(f"It has more than {MAX_STEPS} phases.")
    scramble = unnumbered(_text(solve.scramble).strip())
    reconstruction = solve.reconstruction or _Reconstruction()
    if is_ours:  # One of our own may have a short scramble, that looks like another puzzle's.
        scramble_moves(scramble)
    else:
        require_whole_cube(scramble, session.kind, reconstruction.puzzle, _scrambles(around))
    # Other events keep other things in this place, such as a count of moves.
    turns = reconstruction.turns if isinstance(reconstruction.turns, str) else ""
    ms, penalty = checked_ms(total), Penalty.DNF
    steps = phases([*map(checked_ms, reversed(splits)), ms], timed_turns(turns)) if splits else ()
    if added != DNF_PENALTY:
        ms, penalty = penalised(ms, checked_ms(added))
    date = checked_date(solve.date) if solve.date else None
    reason = session.smartcube_practice.reason if session.smartcube_practice else None
    found = Solve(
        ms,
        scramble,
        date,
        penalty,
        steps=steps,
        comment=_text(solve.comment),
        guided=reason is Reason.GUIDED,
        counts=reason is None,
        reason=reason,
    )
    return Found(found, turns)
