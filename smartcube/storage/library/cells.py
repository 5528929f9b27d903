"""The values in a table, as exports write them and as spreadsheets save them again."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, tzinfo
from typing import TypeVar

from smartcube.errors import SmartcubeError
from smartcube.storage.library.imported import checked_date, checked_ms, quoted

Choice = TypeVar("Choice", bound=str)

# A spreadsheet reads true and false as its own values, and saves them in its own language.
_TRUE = ("true", "1", "yes", "y", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar")
_FALSE = ("false", "0", "no", "n", "falsch", "faux", "falso", "onwaar", "")
_FLAGS = dict.fromkeys(_TRUE, True) | dict.fromkeys(_FALSE, False)
# 25.755 is the same time whether the point groups milliseconds or ends the seconds.
_MS = re.compile(r"([0-9]{1,15}|[0-9]{1,3}(?:[,.'’\s][0-9]{3}){1,4})(?:[.,]00?)?")
_CLOCK = re.compile(r"(?:(?:([0-9]{1,4}):)?([0-9]{1,4}):)?([0-9]{1,8})(?:[.,]([0-9]{1,17}))?")
_NOT_A_DIGIT = re.compile("[^0-9]")
_FORMULA_STARTS = ("=", "+", "-", "@", "'")


def read_flag(cell: str, column: str) -> bool:
    if cell.lower() not in _FLAGS:
        raise SmartcubeError(f"{column} is {quoted(cell)}, which is neither true nor false.")
    return _FLAGS[cell.lower()]


def read_ms(cell: str, column: str) -> int | None:
    if not cell:
        return None
    if len(cell) < 9 and cell.isdecimal():  # Nearly all are, and this is much quicker.
        return int(cell)
    return checked_ms(_whole_ms(cell, column))


def read_number(cell: str) -> int | None:
    """A whole number, or None for anything else."""
    found = _MS.fullmatch(cell)
    return int(_NOT_A_DIGIT.sub("", found[1])) if found else None


def read_clock(cell: str, column: str) -> int:
    """`9.87` or `1:02.50`, in milliseconds."""
    if not (found := _CLOCK.fullmatch(cell)):
        raise SmartcubeError(f"{column} is {quoted(cell)}, not a time like 9.87 or 1:02.50.")
    hours, minutes, seconds, fraction = found.groups("0")
    whole = 3600 * int(hours) + 60 * int(minutes) + int(seconds)
    return checked_ms(1000 * (whole + float(f"0.{fraction}")))


def read_unix_ms(cell: str, column: str) -> float | None:
    return checked_date(_whole_ms(cell, column) / 1000) if cell else None


def read_choice(cell: str, column: str, choices: Iterable[Choice]) -> Choice | None:
    by_name = {choice.lower(): choice for choice in choices}
    if cell and cell.lower() not in by_name:
        raise SmartcubeError(f"{column} is {quoted(cell)}, not one of {', '.join(by_name)}.")
    return by_name.get(cell.lower())


def read_date(cell: str, zone: tzinfo | None = UTC) -> float | None:
    """Only year first, since 01/02/2025 is two different days. A zone of None is local time."""
    if not cell:
        return None
    try:
        date = datetime.fromisoformat(cell.upper().removesuffix("UTC").strip().replace("/", "-"))
    except ValueError:
        raise SmartcubeError(
            f"The date {quoted(cell)} is not written like 2025-11-17 14:50:40. If a spreadsheet "
            f"changed it, give the column that format, or import the timer's own file."
        ) from None
    checked_date(date.replace(tzinfo=UTC).timestamp())  # Local time is known for no others.
    stated = UTC if cell.upper().endswith("UTC") else date.tzinfo
    return checked_date(date.replace(tzinfo=stated or zone).timestamp())


def write_date(date: float | None) -> str:
    return "" if date is None else f"{datetime.fromtimestamp(int(date), UTC):%Y-%m-%d %H:%M:%S} UTC"


def defused(text: str) -> str:
    """Text that a spreadsheet shows, and never runs as a formula."""
    return "'" + text if text[:1].isspace() or text.startswith(_FORMULA_STARTS) else text


def undefused(cell: str) -> str:
    return cell[1:] if defused(cell[1:]) == cell else cell


def _whole_ms(cell: str, column: str) -> int:
    if (ms := read_number(cell)) is None:
        raise SmartcubeError(f"{column} is {quoted(cell)}, not a whole number of milliseconds.")
    return ms
