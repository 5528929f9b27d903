"""Which solves are listed, read from the library in one go."""

from typing import NamedTuple

from smartcube.solves.solve import Event
from smartcube.solves.statistics import History
from smartcube.storage.library import Library, SolveSession
from smartcube.storage.library.sessions import UNNAMED


class Selection(NamedTuple):
    demo: bool = False
    is_all: bool | None = None
    """Whether every session is listed. With None, only while the first one has yet to be used."""
    event: Event | None = None
    """None for that of the latest solve."""


class Overview(NamedTuple):
    in_use: SolveSession
    is_all: bool
    history: History
    events: list[Event]
    sessions: dict[SolveSession, int]


def read_overview(wanted: Selection, library: Library) -> Overview:
    in_use = library.current_session(demo=wanted.demo)
    sessions, is_all = library.sessions(demo=wanted.demo), wanted.is_all
    if is_all is None:  # Or solves that were imported in the terminal would seem to be missing.
        is_all = in_use.name == UNNAMED and not sessions.get(in_use) and any(sessions.values())
    session_id = None if is_all else in_use.id
    events, event = library.events(session_id, demo=wanted.demo), wanted.event
    if event not in events:
        latest = library.ids(session_id, demo=wanted.demo)[-1:] if len(events) > 1 else []
        event = next((solve.event for _, solve in library.solves(latest)), None)
    history = library.history(session_id, event, demo=wanted.demo)
    for size in history.statistics.sizes[:2]:
        history.averages(size)  # Worked out here, and not while painting
    return Overview(in_use, is_all, history, events, sessions)
