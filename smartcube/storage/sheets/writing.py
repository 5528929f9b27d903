"""Titled pages of text as a workbook, or as one table."""

import csv
import io
from collections.abc import Sequence
from html import escape
from zipfile import ZIP_DEFLATED, ZipFile

from smartcube.algs.own.grids import Rows
from smartcube.algs.own.pages import cell_name

Pages = Sequence[tuple[str, Rows]]

ABOUT = "smartcube algorithms, version 1. The row is the first target and the column the second."

_OPEN_XML = "http://schemas.openxmlformats.org"
_SHEET = f"{_OPEN_XML}/spreadsheetml/2006/main"
_RELATION = f"{_OPEN_XML}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"


def as_table(pages: Pages, separator: str) -> bytes:
    """One page below another. The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    for _, rows in pages:
        writer.writerows([*rows, []])
    writer.writerow([ABOUT])
    return text.getvalue().encode("utf-8-sig")


def as_workbook(pages: Pages) -> bytes:
    """The least that spreadsheets accept as .xlsx. Every cell is marked as text."""
    tabs = dict(enumerate([*pages, ("About", [[ABOUT]])], start=1))
    listed = "".join(
        f'<sheet name="{escape(title)}" sheetId="{n}" r:id="r{n}"/>'
        for n, (title, _) in tabs.items()
    )
    types = "".join(
        f'<Override PartName="/xl/worksheets/{n}.xml" ContentType="{_TYPE}.worksheet+xml"/>'
        for n in tabs
    )
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{_OPEN_XML}/package/2006/content-types">'
        '<Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>'
        f"{types}</Types>",
        "_rels/.rels": _relations("officeDocument", ["xl/workbook.xml"]),
        "xl/workbook.xml": f'<workbook xmlns="{_SHEET}" xmlns:r="{_RELATION}">'
        f"<bookViews><workbookView/></bookViews><sheets>{listed}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": _relations(
            "worksheet", [f"worksheets/{n}.xml" for n in tabs]
        ),
        **{f"xl/worksheets/{n}.xml": _tab(rows) for n, (_, rows) in tabs.items()},
    }
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, xml in parts.items():
            archive.writestr(name, f'<?xml version="1.0" encoding="UTF-8"?>{xml}')
    return packed.getvalue()


def _relations(kind: str, targets: list[str]) -> str:
    each = "".join(
        f'<Relationship Id="r{n}" Type="{_RELATION}/{kind}" Target="{target}"/>'
        for n, target in enumerate(targets, start=1)
    )
    return f'<Relationships xmlns="{_OPEN_XML}/package/2006/relationships">{each}</Relationships>'


def _tab(rows: Rows) -> str:
    lines = []
    for row, texts in enumerate(rows):
        cells = "".join(
            f'<c r="{cell_name(row, column)}" t="inlineStr">'
            f"<is><t>{escape(text, quote=False)}</t></is></c>"
            for column, text in enumerate(texts)
            if text
        )
        lines.append(f'<row r="{row + 1}">{cells}</row>')
    return (
        f'<worksheet xmlns="{_SHEET}"><sheetViews><sheetView workbookViewId="0">'
        '<pane xSplit="1" ySplit="1" topLeftCell="B2" state="frozen"/></sheetView></sheetViews>'
        '<cols><col min="2" max="23" width="26" customWidth="1"/></cols>'
        f"<sheetData>{''.join(lines)}</sheetData></worksheet>"
    )
