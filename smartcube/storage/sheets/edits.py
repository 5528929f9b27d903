"""What a person can do to their own algorithms. Each edit returns a `Change`, with its way back."""

from pathlib import Path

from smartcube.algs.case import Case
from smartcube.algs.sheet import OwnAlgorithm
from smartcube.cube import Alg
from smartcube.solver.plan import Options
from smartcube.storage.library import Library
from smartcube.storage.library.edits import Change, Topic, Undo
from smartcube.storage.sheets import store
from smartcube.storage.sheets.importing import import_sheet, import_summary


def adopt(library: Library, case: Case, alg: Alg, scheme: str) -> Change:
    before = store.own_algorithms(library)
    store.save(library, [alg], [case.kind])
    return _change(library, before, f"{case.title(scheme)} is now {alg.written}.")


def forget(library: Library, case: Case) -> Change:
    before = store.own_algorithms(library)
    store.forget(library, case)
    return _change(library, before, "This case and its inverse are back to the built-in algorithm.")


def forget_all(library: Library) -> Change:
    before = store.own_algorithms(library)
    store.restore(library, ())
    return _change(library, before, "All are built in again.")


def import_file(library: Library, path: Path, options: Options) -> Change:
    before = store.own_algorithms(library)
    findings = import_sheet(library, path, options)
    return _change(library, before, import_summary(findings))._replace(problems=findings.doubts)


def _change(library: Library, before: tuple[OwnAlgorithm, ...], said: str) -> Change:
    def put_back(library: Library) -> Change:
        store.restore(library, before)
        return Change(Topic.ALGORITHMS, "Undone.")

    has_changed = store.own_algorithms(library) != before
    return Change(Topic.ALGORITHMS, said, Undo("change", put_back) if has_changed else None)
