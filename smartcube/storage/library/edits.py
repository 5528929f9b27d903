"""What a person can do to solves and sessions. Each edit returns a `Change`, with any way back."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from typing import NamedTuple, Protocol

from smartcube.cube.words import counted
from smartcube.solves.solve import Cause, Event, Penalty
from smartcube.storage.library.rows import Row
from smartcube.storage.library.store import Library, Marking


class Topic(Enum):
    SOLVES = auto()
    ALGORITHMS = auto()
    TRAINING = auto()


class ImportProblem(Protocol):
    """Something in an imported file that could not be taken as it was."""

    @property
    def where(self) -> str: ...

    @property
    def reason(self) -> str: ...


class Undo(NamedTuple):
    name: str
    """Of what it takes back, such as `delete`."""
    edit: Callable[[Library], Change]


class Change(NamedTuple):
    topic: Topic = Topic.SOLVES
    said: str = ""
    """What to tell the person, if anything."""
    undo: Undo | None = None
    problems: Sequence[ImportProblem] = ()
    saved_id: int | None = None
    restored_id: int | None = None
    imported: int = 0
    """How many solves."""


DELETE = "delete"


def toggle_penalty(library: Library, solve_ids: Sequence[int], penalty: Penalty) -> Change:
    """If they all have it already, it is taken off."""
    before = library.markings(solve_ids)
    all_have_it = all(marking.penalty == penalty for marking in before)
    library.set_penalty(solve_ids, Penalty.NONE if all_have_it else penalty)
    return _marked("penalty", before)


def toggle_cause(library: Library, solve_ids: Sequence[int], cause: Cause) -> Change:
    """If they all have it already, it is taken off."""
    before = library.markings(solve_ids)
    all_have_it = all(marking.cause == cause for marking in before)
    library.set_cause(solve_ids, None if all_have_it else cause)
    return _marked("cause", before)


def toggle_counts(library: Library, solve_ids: Sequence[int]) -> Change:
    before = library.markings(solve_ids)
    library.set_counts(solve_ids, not all(marking.counts for marking in before))
    return _marked("counting", before)


def comment(library: Library, solve_id: int, text: str) -> Change:
    before = library.markings([solve_id])
    library.set_comment(solve_id, text)
    return _marked("comment", before)


def delete(library: Library, solve_ids: Sequence[int]) -> Change:
    if not (rows := library.delete(solve_ids)):
        return Change()
    undo = Undo(DELETE, partial(_restore, rows))
    return Change(said=f"Deleted {counted(len(rows), 'solve')}.", undo=undo)


def move(library: Library, solve_ids: Sequence[int], session_id: int) -> Change:
    before = library.move(dict.fromkeys(solve_ids, session_id))

    def move_back(library: Library) -> Change:
        moved = library.move(before)
        return Change(said=f"Moved {counted(len(moved), 'solve')} back.")

    said = f"Moved {counted(len(before), 'solve')} to “{library.session(session_id).name}”."
    return Change(said=said, undo=Undo("move", move_back))


def use_session(library: Library, session_id: int) -> Change:
    return Change(said=f"New solves now go into “{library.use_session(session_id).name}”.")


def make_session(library: Library, name: str, event: Event, demo: bool) -> Change:
    return use_session(library, library.make_session(name, event, demo=demo).id)


def rename_session(library: Library, session_id: int, name: str) -> Change:
    return Change(said=f"Renamed it to “{library.rename_session(session_id, name).name}”.")


def merge_session(library: Library, session_id: int, into_id: int) -> Change:
    """Its solves keep their events."""
    removed, solve_ids = library.merge_session(session_id, into_id)

    def part_again(library: Library) -> Change:
        return Change(said=f"Brought back “{library.unmerge_session(removed, solve_ids).name}”.")

    said = f"Merged “{removed.session.name}” into “{library.session(into_id).name}”."
    return Change(said=said, undo=Undo("merge", part_again))


def delete_session(library: Library, session_id: int) -> Change:
    removed, rows = library.delete_session(session_id)
    solves = f" and its {counted(len(rows), 'solve')}" if rows else ""

    def bring_back(library: Library) -> Change:
        name = library.restore_session(removed, rows).name
        return Change(said=f"Brought back “{name}”{solves}.")

    return Change(said=f"Deleted “{removed.session.name}”{solves}.", undo=Undo(DELETE, bring_back))


def use_event(library: Library, event: Event, demo: bool) -> Change:
    """A blindfold attempt keeps its event in any session, and so needs none of its own."""
    if event is not Event.BLINDFOLD:
        library.use_event(event, demo=demo)
    return Change()


def _marked(name: str, before: Sequence[Marking]) -> Change:
    def put_back(library: Library) -> Change:
        library.restore_markings(before)
        return Change(said=f"Undid the change of {name}.")

    return Change(undo=Undo(f"change of {name}", put_back))


def _restore(rows: Mapping[int, Row], library: Library) -> Change:
    library.restore(rows)
    return Change(said=f"Brought back {counted(len(rows), 'solve')}.", restored_id=next(iter(rows)))
