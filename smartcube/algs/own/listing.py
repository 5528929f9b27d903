"""A buffer's algorithms as a person looks them up."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from smartcube.algs.case import Case, cycles_from
from smartcube.algs.own.cells import plain
from smartcube.algs.own.headers import stickers_in
from smartcube.algs.sheet import Sheet
from smartcube.cube import Alg
from smartcube.cube.alg import spell


class Listed(NamedTuple):
    case: Case
    letters: str
    alg: Alg
    own: bool
    implied: bool
    """Whether it is the inverse of the one that was given."""

    @property
    def moves(self) -> str:
        return spell(self.alg.moves, directed=True)

    @property
    def stickers(self) -> tuple[str, ...]:
        return tuple(self.case.name.split())


def listing(sheet: Sheet, buffer: int, scheme: str) -> list[Listed]:
    """Every 3-cycle from this buffer, in Speffz order."""
    algorithms = {case: sheet[case] for case in cycles_from(buffer)}
    return [
        Listed(case, case.letters(scheme), each.alg, each.own, each.inverted)
        for case, each in algorithms.items()
    ]


def search(listed: Sequence[Listed], query: str) -> list[Listed]:
    """By letters if any pair starts so, or else by the names of the targets, or else by moves."""
    query = plain(query)
    letters = "".join(query.split()).casefold()
    if by_letters := [each for each in listed if each.letters.casefold().startswith(letters)]:
        return by_letters
    if named := stickers_in(query):
        return [each for each in listed if _words(named) in _words(each.case.stickers)]
    wanted = _moves(query)
    as_written = [each for each in listed if wanted in _moves(each.alg.written)]
    return as_written or [each for each in listed if wanted in _moves(each.moves)]


def _moves(text: str) -> str:
    return _words(re.findall(r"[^\W\d]2?'?|[:,/]", text.replace("2'", "2")))


def _words(words: Sequence[object]) -> str:
    return f" {' '.join(map(str, words))} "
