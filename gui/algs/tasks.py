"""What the page does to the library, each with what to say afterwards."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from smartcube.algs.case import Case
from smartcube.algs.own.pages import Doubt
from smartcube.algs.sheet import OwnAlgorithm
from smartcube.cube import Alg
from smartcube.cube.words import counted
from smartcube.solver.plan import Options
from smartcube.storage.library import Library
from smartcube.storage.sheets import store
from smartcube.storage.sheets.transfer import export_sheet, import_sheet, import_summary


class Report(NamedTuple):
    said: str = ""
    doubts: tuple[Doubt, ...] = ()


Task = Callable[[Library], Report]
Notations = tuple[OwnAlgorithm, ...]


def watched(task: Task, library: Library) -> tuple[Report, Notations, Notations]:
    """A task's report, and the own notations before it and after."""
    before = store.own_algorithms(library)
    return task(library), before, store.own_algorithms(library)


def adopt(alg: Alg, letters: str, library: Library) -> Report:
    store.save(library, [alg])
    return Report(f"{letters} is now {alg.written}.")


def forget(case: Case, library: Library) -> Report:
    store.forget(library, case)
    return Report("This case and its inverse are back to the built-in algorithm.")


def restore(notations: Notations, said: str, library: Library) -> Report:
    store.restore(library, notations)
    return Report(said)


def import_file(path: Path, options: Options, library: Library) -> Report:
    findings = import_sheet(library, path, options)
    return Report(import_summary(findings), findings.doubts)


def export_file(path: Path, options: Options, whole: bool, library: Library) -> Report:
    whole = whole or not store.own_algorithms(library)
    count = export_sheet(library, path, options, whole=whole)
    which = ", with the built-in ones" if whole else " of your own"
    return Report(f"Wrote {counted(count, 'algorithm')}{which} to {path.name}.")
