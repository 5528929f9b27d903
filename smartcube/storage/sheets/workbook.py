"""Reads .xlsx and .ods workbooks.

Calamine holds a tab as one full rectangle, with its own copy of each cell's text, and ends the
process when memory runs out. So a small file can be a huge one, and is measured first.
"""

import io
import re
import zlib
from collections.abc import Iterator
from zipfile import BadZipFile, ZipFile

from smartcube.algs.own.pages import MAX_CELLS, Page
from smartcube.errors import SmartcubeError

MAX_UNPACKED_BYTES = 100 * 2**20
MAX_TABS = 1000
MAX_AREA = 5_000_000
"""Of the rectangles from A1 to each tab's last filled cell, in all."""

_DAMAGED = "it is damaged, or is not a workbook"
_OPEN = rb"<(?:\w+:)?"
_ADDRESS = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{0,9})([0-9]{1,12})[^<>]{0,200}+(?<!/)>""")
_NO_ADDRESS = re.compile(_OPEN + rb"c(?![^<>]{0,200}\sr\s*=)[\s/>]")
_ROW_NUMBER = re.compile(rb"""\sr\s*=\s*["']([0-9]{1,12})""")
_SHARED = re.compile(rb"""\st\s*=\s*["']s["'][^<>]{0,200}>\s*<(?:\w+:)?v>([0-9]{1,9})""")
_ODS_PART = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>]*)?>")
_ODS_REPEAT = re.compile(rb"""-repeated\s*=\s*["']([0-9]{1,12})""")


def read_workbook(data: bytes) -> Iterator[Page]:
    """A workbook's tabs, with the hidden ones last."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(_measured(data))
        tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
        if len(tabs) > MAX_TABS:
            raise SmartcubeError(f"it has more than {MAX_TABS:,} tabs")
        area = filled = 0
        for tab in sorted(tabs, key=lambda tab: tab.visible != SheetVisibleEnum.Visible):
            rows = book.get_sheet_by_name(tab.name).to_python(skip_empty_area=False)
            area = _checked(area + sum(map(len, rows)))
            cells = {
                (row, column): value
                for row, values in enumerate(rows)
                for column, value in enumerate(values)
                if value and isinstance(value, str)
            }
            if (filled := filled + len(cells)) > MAX_CELLS:
                raise SmartcubeError(f"it has more than {MAX_CELLS:,} cells of text")
            yield Page(tab.name, cells)
    except (CalamineError, BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise SmartcubeError(_DAMAGED) from error


def _measured(data: bytes) -> io.BytesIO:
    """The workbook's XML, packed again, so that what is read is exactly what was measured."""
    with ZipFile(io.BytesIO(data)) as archive:
        wanted = [
            member
            for member in archive.infolist()
            if member.filename.lower().endswith((".xml", ".rels", "mimetype"))
        ]
        _check_size(sum(member.file_size for member in wanted))
        parts = {each.filename: archive.open(each).read(each.file_size) for each in wanted}
    strings = b"".join(xml for name, xml in parts.items() if "sharedstrings" in name.lower())
    lengths = dict(enumerate(map(len, re.split(_OPEN + rb"si\b", strings)[1:])))
    _check_size(sum(lengths.get(int(n), 0) for xml in parts.values() for n in _SHARED.findall(xml)))
    _checked(sum(_xlsx_area(xml) + _ods_area(xml) for xml in parts.values()))
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    packed.seek(0)
    return packed


def _xlsx_area(xml: bytes) -> int:
    height, widest = 0, b""
    for found in _ADDRESS.finditer(xml):
        if letters := found[1].upper():
            height = max(height, int(found[2]))
            widest = max(widest, letters, key=lambda name: (len(name), name))
    width = sum((letter - 64) * 26**at for at, letter in enumerate(reversed(widest)))
    if _NO_ADDRESS.search(xml):  # Such a cell follows the one before it, and so does such a row.
        rows = re.split(_OPEN + rb"row\b", xml)
        height = max(height, *map(int, _ROW_NUMBER.findall(xml)), 0) + len(rows)
        width += max(len(_NO_ADDRESS.findall(row)) for row in rows)
    return height * width


def _ods_area(xml: bytes) -> int:
    """A row or a cell may stand for many, and the empty ones at the end cost nothing."""
    area = height = width = row = column = 0
    for found in _ODS_PART.finditer(xml):
        attributes = found[2] or b""
        times = int(repeat[1]) if (repeat := _ODS_REPEAT.search(attributes)) else 1
        if found[1] == b"table":
            area, height, width, row = area + height * width, 0, 0, 0
        elif found[1] == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in attributes:
                height, width = row, max(width, column)
    return area + height * width


def _check_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise SmartcubeError(f"it unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB")


def _checked(area: int) -> int:
    if area > MAX_AREA:
        raise SmartcubeError(
            f"its tabs span more than {MAX_AREA:,} cells; clear any stray cell far down or far "
            f"to the right"
        )
    return area
