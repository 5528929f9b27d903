"""The library's table of own algorithms: at most one for each case, as it was given."""

from collections.abc import Iterable

from smartcube.algs.cases import case_of, names_of
from smartcube.cube import Alg, Cube, Permutation, parse
from smartcube.errors import SmartcubeError
from smartcube.storage.library import Library

_SAVE = "INSERT OR REPLACE INTO own_algorithms (stickers, notation) VALUES (?, ?)"
_FORGET = "DELETE FROM own_algorithms WHERE stickers = ?"


def own_notations(library: Library | None = None) -> tuple[str, ...]:
    """What the planner takes as `own`. It is one query, and parses nothing."""
    if library is None:
        with Library.open() as opened:
            return own_notations(opened)
    with library.database.reading() as connection:
        rows = connection.execute("SELECT notation FROM own_algorithms ORDER BY stickers")
        return tuple(notation for (notation,) in rows)


def save(library: Library, algs: Iterable[Alg], *, with_inverses: bool = False) -> None:
    """Each replaces what its case had and, `with_inverses`, what the inverse case had too."""
    effects = {Cube.of(alg).stickers: alg for alg in algs}
    rows = [(_key(effect), alg.written) for effect, alg in effects.items()]
    inverses = [(_key(effect.inverse()),) for effect in effects if with_inverses]
    with library.database.writing() as connection:
        connection.executemany(_FORGET, inverses)
        connection.executemany(_SAVE, rows)


def forget(library: Library, effect: Permutation) -> None:
    """The case goes back to ours. So does its inverse, which would imply it."""
    with library.database.writing() as connection:
        connection.executemany(_FORGET, [(_key(effect),), (_key(effect.inverse()),)])


def restore(library: Library, notations: Iterable[str]) -> None:
    """Make these the only own algorithms."""
    rows = [(_key(Cube.of(parse(notation)).stickers), notation) for notation in notations]
    with library.database.writing() as connection:
        connection.execute("DELETE FROM own_algorithms")
        connection.executemany(_SAVE, rows)


def _key(effect: Permutation) -> str:
    """The case as it is written from its lowest sticker, so that the key outlasts any code."""
    case = case_of(effect, min(effect.support, default=None))
    if case is None:
        raise SmartcubeError("An algorithm must cycle three pieces, or twist or flip two.")
    return " ".join(names_of(case))
