"""The library's table of own algorithms: at most one for each case, as it was given."""

from collections.abc import Iterable, Mapping

from smartcube.algs.case import Case, CaseKind
from smartcube.algs.sheet import OwnAlgorithm
from smartcube.cube import Alg, Cube, Permutation
from smartcube.errors import SmartcubeError
from smartcube.storage.library import Library
from smartcube.storage.library.database import LibraryError

_SAVE = "INSERT OR REPLACE INTO own_algorithms (stickers, notation) VALUES (?, ?)"
_FORGET = "DELETE FROM own_algorithms WHERE stickers = ?"


def own_algorithms(library: Library | None = None) -> tuple[OwnAlgorithm, ...]:
    """What the planner takes as `own`. It is one query, and parses no moves."""
    if library is None:
        with Library.open() as opened:
            return own_algorithms(opened)
    query = "SELECT stickers, notation FROM own_algorithms ORDER BY stickers"
    with library.database.reading() as connection:
        rows = [(Case.named(key), notation) for key, notation in connection.execute(query)]
    return tuple(OwnAlgorithm(case.kind, notation) for case, notation in rows if case)


def own_if_readable() -> tuple[OwnAlgorithm, ...]:
    """For plans, which the built-in sheet can still make. A save reports the library's fault."""
    try:
        return own_algorithms()
    except LibraryError:
        return ()


def save(library: Library, algs: Mapping[Case, Alg], *, with_inverses: bool = False) -> None:
    """Each must solve its case. `with_inverses` clears their inverses."""
    rows = [
        (_stored_case(Cube.of(alg).stickers, case.kind).key, alg.written)
        for case, alg in algs.items()
    ]
    inverses = [key for case in algs if with_inverses for key in _implied_keys(case)]
    with library.database.writing() as connection:
        connection.executemany(_FORGET, zip(inverses))
        connection.executemany(_SAVE, rows)


def forget(library: Library, case: Case) -> None:
    """The case goes back to ours. So does an inverse that would imply it."""
    keys = [_stored_case(case.effect, case.kind).key, *_implied_keys(case)]
    with library.database.writing() as connection:
        connection.executemany(_FORGET, zip(keys))


def restore(library: Library, own: Iterable[OwnAlgorithm]) -> None:
    """Make these the only own algorithms."""
    rows = [(_stored_case(Cube.of(text).stickers, kind).key, text) for kind, text in own]
    with library.database.writing() as connection:
        connection.execute("DELETE FROM own_algorithms")
        connection.executemany(_SAVE, rows)


def _implied_keys(case: Case) -> list[str]:
    return [] if case.last_layer else [_stored_case(case.effect.inverse(), case.kind).key]


def _stored_case(effect: Permutation, kind: CaseKind) -> Case:
    """Written from its lowest sticker, so that its key outlasts any code."""
    if case := Case.done_by(effect, sorted(effect.support)[:1], [kind]):
        return case
    raise SmartcubeError(f"That algorithm solves no case of {kind}.")
