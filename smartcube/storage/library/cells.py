"""The values in a table, as exports write them and as spreadsheets save them again."""

import re
from datetime import UTC, datetime

from smartcube.errors import SmartcubeError
from smartcube.storage.library.reading import checked_date, checked_ms, quoted

# A spreadsheet reads true and false as its own values, and saves them in its own language.
_TRUE = ("true", "1", "yes", "y", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar")
_FALSE = ("false", "0", "no", "n", "falsch", "faux", "falso", "onwaar", "")
_FLAGS = dict.fromkeys(_TRUE, True) | dict.fromkeys(_FALSE, False)
# 25.755 is the same time whether the point groups milliseconds or ends the seconds.
_MS = re.compile(r"([0-9]{1,12}|[0-9]{1,3}(?:[,.'’\s][0-9]{3}){1,3})(?:[.,]00?)?")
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
    if not (found := _MS.fullmatch(cell)):
        raise SmartcubeError(f"{column} is {quoted(cell)}, not a whole number of milliseconds.")
    return checked_ms(int(_NOT_A_DIGIT.sub("", found[1])))


def read_date(cell: str) -> float | None:
    """Only year first, since 01/02/2025 is two different days. With no zone it is in UTC."""
    if not cell:
        return None
    try:
        date = datetime.fromisoformat(cell.upper().removesuffix("UTC").strip().replace("/", "-"))
    except ValueError:
        example = "2025-11-17 14:50:40 UTC"
        raise SmartcubeError(f"The date {quoted(cell)} is not written like {example}.") from None
    return checked_date(date.replace(tzinfo=date.tzinfo or UTC).timestamp())


def write_date(date: float | None) -> str:
    return "" if date is None else f"{datetime.fromtimestamp(int(date), UTC):%Y-%m-%d %H:%M:%S} UTC"


def defused(text: str) -> str:
    """Text that a spreadsheet shows, and never runs as a formula."""
    return "'" + text if text[:1].isspace() or text.startswith(_FORMULA_STARTS) else text


def undefused(cell: str) -> str:
    return cell[1:] if defused(cell[1:]) == cell else cell
