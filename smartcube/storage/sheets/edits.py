"""What a person can do to their own algorithms. Each edit returns a `Change`, with its way back."""

from collections.abc import Mapping

from smartcube.algs.case import Case, Likeness
from smartcube.algs.own.pages import Findings
from smartcube.algs.sheet import OwnAlgorithm
from smartcube.cube import Alg, Cube
from smartcube.cube.words import some_of
from smartcube.errors import SmartcubeError
from smartcube.storage.library import Library
from smartcube.storage.library.edits import Change, Topic, Undo
from smartcube.storage.sheets import store
from smartcube.storage.sheets.importing import import_summary


def adopt(library: Library, case: Case, alg: Alg, scheme: str) -> Change:
    if case.compare(Cube.of(alg).stickers) is not Likeness.SAME:
        raise SmartcubeError(f"{alg.written} does not solve {case.title(scheme)}.")
    before = store.own_algorithms(library)
    store.save(library, {case: alg})
    return _change(library, before, f"{case.title(scheme)} is now {alg.written}.")


def adopt_noticed(library: Library, algs: Mapping[Case, Alg], scheme: str) -> Change:
    before = store.own_algorithms(library)
    store.save(library, algs)
    names = some_of([case.title(scheme) for case in algs], 8)
    return _change(library, before, f"Now as you turn them in your solves: {names}.")


def forget(library: Library, case: Case) -> Change:
    before = store.own_algorithms(library)
    store.forget(library, case)
    return _change(library, before, "This case and its inverse are back to the built-in algorithm.")


def forget_all(library: Library) -> Change:
    before = store.own_algorithms(library)
    store.restore(library, ())
    return _change(library, before, "All are built in again.")


def adopt_findings(library: Library, findings: Findings) -> Change:
    before = store.own_algorithms(library)
    store.save(library, findings.algs, with_inverses=True)
    return _change(library, before, import_summary(findings))._replace(problems=findings.doubts)


def _change(library: Library, before: tuple[OwnAlgorithm, ...], said: str) -> Change:
    def put_back(library: Library) -> Change:
        store.restore(library, before)
        return Change(Topic.ALGORITHMS, "Undone.")

    has_changed = store.own_algorithms(library) != before
    return Change(Topic.ALGORITHMS, said, Undo("change", put_back) if has_changed else None)
