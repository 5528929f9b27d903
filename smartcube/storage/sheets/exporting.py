"""Writes algorithms as blindfold solvers keep them: a grid for each buffer."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from smartcube.algs.case import (
    COMMUTATOR_KINDS,
    Case,
    buffers_from,
    cycles_from,
    describe_effect,
    targets_from,
)
from smartcube.algs.letters import letter_of
from smartcube.algs.sheet import OwnAlgorithm
from smartcube.cube import Alg, Cube, parse
from smartcube.cube.geometry import sticker_name
from smartcube.cube.pieces import kind_of
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Options
from smartcube.storage.files import replacing
from smartcube.storage.library import Library
from smartcube.storage.sheets import store

Rows = list[list[str]]
Pages = Sequence[tuple[str, Rows]]

_COLUMN_WIDTH = 26

ABOUT = "smartcube algorithms, version 1. The row is the first target and the column the second."


def export_sheet(library: Library, path: Path, options: Options, *, whole: bool = False) -> int:
    """Write the user's algorithms, and return how many. `whole` fills the gaps with ours."""
    own = store.own_algorithms(library)
    algs = [parse(each.notation) for each in own if each.kind in COMMUTATOR_KINDS]
    others = [_named(each) for each in own if each.kind not in COMMUTATOR_KINDS]
    if whole:
        sheet = options.sheet(own)
        cases = [case for buffer in options.buffers for case in cycles_from(buffer)]
        algs += (sheet[case].alg for case in cases if sheet[case].inverted or not sheet[case].own)
    pages = list(grids(algs, options.buffers, options.scheme))
    pages += [("Others", others)] if others else []
    match path.suffix.lower():
        case ".xlsx":
            data = as_workbook(pages)
        case ".ods" | ".xls":
            raise SmartcubeError(f"Cannot write {path.name}: name it .xlsx, .csv or .tsv.")
        case suffix:
            data = as_table(pages, "\t" if suffix in (".tsv", ".txt") else ",")
    with replacing(path, library.path) as file:
        file.write(data)
    return len(algs) + len(others)


def _named(own: OwnAlgorithm) -> list[str]:
    """A row for parity or a last layer, which no grid has a place for."""
    case = Case.done_by(Cube.of(own.notation).stickers, kinds=[own.kind])
    return [case.title() if case and case.last_layer else "Parity", own.notation]


def grids(algs: Iterable[Alg], buffers: Sequence[int], scheme: str) -> Iterator[tuple[str, Rows]]:
    """Titled pages, with each algorithm under the first buffer that it moves.

    The first target is the row. Every cell begins with a move, a bracket or a word of ours, so
    none can be taken for a formula.
    """
    left = {Cube.of(alg).stickers: alg.written for alg in algs}
    floating = [further for main in buffers for further in buffers_from(main)[1:]]
    for buffer in (*buffers, *floating):
        effects = {case.stickers[1:]: case.effect for case in cycles_from(buffer)}
        cells = {pair: left.pop(effect) for pair, effect in effects.items() if effect in left}
        if cells:
            used = {kind_of(s).places[s][0] for pair in cells for s in pair}
            is_main = buffer in buffers
            shown = [s for s in targets_from(buffer) if is_main or kind_of(s).places[s][0] in used]
            names = {s: f"{sticker_name(s)} ({letter_of(s, scheme)})" for s in shown}
            rows = [[names[a], *(cells.get((a, b), "") for b in shown)] for a in shown]
            yield sticker_name(buffer), [[f"Buffer {sticker_name(buffer)}", *names.values()], *rows]
    if left:
        yield "Twists and flips", [[text, describe_effect(effect)] for effect, text in left.items()]


def as_table(pages: Pages, separator: str) -> bytes:
    """One page below another. The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    for _, rows in pages:
        writer.writerows([*rows, []])
    writer.writerow([ABOUT])
    return text.getvalue().encode("utf-8-sig")


def as_workbook(pages: Pages) -> bytes:
    """Every cell is written as text, so that none is taken for a formula or a link."""
    from xlsxwriter import Workbook  # It is slow to import, and only an export needs it.

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        for title, rows in [*pages, ("About", [[ABOUT]])]:
            tab = workbook.add_worksheet(title)
            tab.freeze_panes(1, 1)
            tab.set_column("B:W", _COLUMN_WIDTH)
            for row, texts in enumerate(rows):
                for column, text in enumerate(texts):
                    if text:
                        tab.write_string(row, column, text)
    return file.getvalue()
