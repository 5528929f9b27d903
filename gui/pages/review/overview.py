"""What the page shows, read from the library in one go."""

from dataclasses import dataclass

from smartcube.solves.solve import Event
from smartcube.solves.statistics import History
from smartcube.storage.library import Library, SolveSession
from smartcube.storage.library.sessions import UNNAMED


@dataclass(frozen=True)
class Selection:
    session_id: int | None = None
    """None for all of them."""
    event: Event | None = None
    demo: bool = False


@dataclass(frozen=True)
class Overview:
    session: SolveSession | None
    """None for all of them."""
    demo: bool
    history: History
    events: list[Event]
    sessions: dict[SolveSession, int]
    has_demo_solves: bool

    @property
    def selection(self) -> Selection:
        session_id = self.session.id if self.session else None
        return Selection(session_id, self.history.event, self.demo)


def read_overview(library: Library, wanted: Selection, before: Overview | None) -> Overview:
    """The page turns to the session in use at first, and when that changes or gains a solve."""
    sessions = library.sessions(demo=wanted.demo)
    session = next((each for each in sessions if each.id == wanted.session_id), None)
    event = wanted.event
    in_use = next((each for each in sessions if each.in_use), None)
    if in_use and _has_news(in_use, sessions[in_use], before):
        # With nothing in it at the start, imported solves would seem to be missing.
        is_bare = before is None and not sessions[in_use] and in_use.name == UNNAMED
        if not (before and before.session and before.session.id == in_use.id):
            event = None
        session = None if is_bare else in_use

    session_id = session.id if session else None
    events = library.events(session_id, demo=wanted.demo)
    history = library.history(session_id, event if event in events else None, demo=wanted.demo)
    for size in history.statistics.sizes:
        history.averages(size)  # Worked out here, and not while painting
    has_demo_solves = any(library.sessions(demo=True).values())
    return Overview(session, wanted.demo, history, events, sessions, has_demo_solves)


def _has_news(in_use: SolveSession, count: int, before: Overview | None) -> bool:
    known = before.sessions.items() if before else ()
    return not any(each.id == in_use.id and each.in_use and had >= count for each, had in known)
