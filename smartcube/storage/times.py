"""The bare times of many solves, read several times faster than a `History` is."""

from dataclasses import asdict
from typing import NamedTuple

import msgspec

from smartcube.solves.solve import Penalty, Reason
from smartcube.solves.statistics import Statistics, single
from smartcube.storage.analyses import Span
from smartcube.storage.library import Library

_RESULT = "CASE penalty WHEN :dnf THEN NULL WHEN :plus_two THEN ms + :two_seconds ELSE ms END"
_PENALTIES = {
    "dnf": Penalty.DNF,
    "plus_two": Penalty.PLUS_TWO,
    "two_seconds": Penalty.PLUS_TWO.applied_to(0),
}


class Times(NamedTuple):
    ids: list[int]
    """One for each of the singles."""
    statistics: Statistics


class SpanTimes(NamedTuple):
    counting: Times
    guided: Times
    listed: int
    """How many solves there are, practice included."""


def read_times(library: Library, span: Span) -> SpanTimes:
    """Oldest first. They come as one row, since a row for each costs more than all the rest."""
    lists = [
        f"json_group_array({column}) FILTER (WHERE {chosen})"
        for chosen in ("counts", "reason = :guided")
        for column in ("id", _RESULT)
    ]
    is_dated = span.since is not None and span.until is not None
    query = f"""SELECT count(*), {", ".join(lists)} FROM (
        SELECT id, ms, penalty, counts, reason FROM solves
        WHERE demo = :demo AND (:session_id IS NULL OR session_id = :session_id) AND event = :event
            {"AND sort_date >= :since AND sort_date < :until" if is_dated else ""}
        ORDER BY sort_date, id)"""
    with library.database.reading() as connection:
        values = asdict(span) | _PENALTIES | {"guided": Reason.GUIDED}
        listed, *texts = connection.execute(query, values).fetchone()

    def times(ids: str, results: str) -> Times:
        singles = list(map(single, msgspec.json.decode(results)))
        return Times(msgspec.json.decode(ids), Statistics(singles, span.event))

    return SpanTimes(times(*texts[:2]), times(*texts[2:]), listed)
