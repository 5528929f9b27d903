"""Finds the algorithms in the pages of a workbook or a text file, and the cells to doubt.

A cell's case is what its moves do. Its headers serve only to doubt it.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from smartcube.algs.case import (
    COMMUTATOR_KINDS,
    Case,
    Likeness,
    describe_effect,
)
from smartcube.algs.letters import SPEFFZ
from smartcube.algs.own.cells import (
    MAX_CHARACTERS,
    CellAlgorithm,
    label_of,
    looks_like_moves,
    plain,
    read_moves,
)
from smartcube.algs.own.headers import Claims, PageLayout, Place, claims_of
from smartcube.algs.own.last_layers import after_its_name, with_last_layers
from smartcube.cube import Alg
from smartcube.cube.pieces import pieces_moved
from smartcube.errors import SmartcubeError

MAX_CELLS = 1_000_000
MAX_ALGORITHMS = 50_000

_ENOUGH_CASES = 20
"""A page with this many is a sheet of algorithms, whatever prose or parity is on it too."""
_SENTENCE_WORDS = 4
_FEW_PIECES = 5
"""Parity, three twists and the like move no more than this. A slip nearly always moves more."""
# A bigger cube's algorithm often does a sound 3-cycle on this one, so its page must be told apart.
_BIG_TITLE = re.compile(
    r"(?<![a-z])(wing|midge|cent(er|re)|oblique|[xt]cent(er|re)|[4-7] ?[x×] ?[4-7]|[4-7] ?bld)"
    r"|翼|中心",
    re.IGNORECASE,
)
_SETUP = re.compile(r"set[ -]?up|scramble", re.IGNORECASE)
_BIG_NAME = re.compile(r"\b(?:[URFDLB]{2}[urfdlb]|[URFDLB][urfdlb][URFDLB])\b")
_BIG_MOVE = re.compile(r"(?:^|[\s\[(,:/])(?:[2-4][URFDLBurfdlb]|[mes](?![a-z]))")


class Page(NamedTuple):
    title: str
    cells: Mapping[Place, str]
    is_lines: bool = False
    """Whether it is plain text, whose cells are best found by their line."""

    def address(self, place: Place) -> str:
        row, column = place
        return f"line {row + 1}" if self.is_lines else f"{self.title}!{cell_name(row, column)}"


class Doubt(NamedTuple):
    where: str
    reason: str
    text: str
    """What the cell has, without its label."""
    claim: Case | None
    """The case that its place is for, if that is known."""


class Findings(NamedTuple):
    algs: Mapping[Case, Alg]
    doubts: tuple[Doubt, ...]
    passed_over: tuple[str, ...]
    """The titles of the pages that hold other things."""
    unchecked: tuple[str, ...]
    """The titles of the pages whose labels could not be understood."""


class _Contents(NamedTuple):
    layout: PageLayout
    malformed: Mapping[Place, str]
    written: Mapping[Place, str]
    names: Mapping[Place, Case]
    """What the cells are said to solve, in a list of last layers."""

    @property
    def cases(self) -> int:
        return sum(bool(moves.case) for moves in self.layout.moves.values())


def read_pages(
    pages: Iterable[Page], scheme: str = SPEFFZ, buffers: Collection[int] = ()
) -> Findings:
    """Of two cells for one case, that on a page for one of `buffers` wins, and then the first."""
    read, titles, room = [], [], MAX_ALGORITHMS
    for page in pages:
        titles.append(page.title)
        if not _is_for_big_cubes(page):
            contents = _contents(page, room)
            room -= len(contents.layout.moves) + len(contents.malformed)
            if contents.cases or contents.malformed or contents.layout.moves:
                read.append((page, contents))
    sheets = [(page, each) for page, each in read if len(titles) == 1 or _is_a_sheet(each)]

    doubts: list[Doubt] = []
    unchecked = []
    ranked: list[tuple[tuple[bool, bool, bool], CellAlgorithm]] = []
    for page, contents in sheets:
        claims = (
            Claims(contents.names, ()) if contents.names else claims_of(contents.layout, scheme)
        )
        if claims.are_unclear:
            unchecked.append(page.title)
        reasons = {**contents.malformed, **_contradictions(contents.layout.moves, claims)}
        for at in sorted(reasons):
            text, claim = contents.written[at], claims.cases.get(at)
            doubts.append(Doubt(page.address(at), reasons[at], text[:MAX_CHARACTERS], claim))
        is_elsewhere = not set(claims.buffers[:1]) & set(buffers)
        for at, moves in contents.layout.moves.items():
            if moves.case:
                ranked.append(((at in reasons, is_elsewhere, at not in claims.cases), moves))
    used = {page.title for page, _ in sheets}
    passed_over = tuple(title for title in titles if title not in used)
    return Findings(_chosen(ranked), tuple(doubts), passed_over, tuple(unchecked))


def count_cases(page: Page) -> int:
    return _contents(page, MAX_ALGORITHMS).cases


def cell_name(row: int, column: int) -> str:
    """As a spreadsheet has it: A1, Z9, AA10."""
    letters, column = "", column + 1
    while column:
        column, last = divmod(column - 1, 26)
        letters = chr(ord("A") + last) + letters
    return f"{letters}{row + 1}"


def _chosen(ranked: list[tuple[tuple[bool, bool, bool], CellAlgorithm]]) -> dict[Case, Alg]:
    """A doubted cell fills a gap, and never displaces a sound one or its inverse."""
    chosen: dict[Case, Alg] = {}
    taken = set()
    for (is_doubted, *_), (alg, effect, case) in sorted(ranked, key=lambda each: each[0]):
        if case and case.identity not in taken and not (is_doubted and effect.inverse() in taken):
            chosen[case] = alg
            taken.add(case.identity)
    return chosen


def _contents(page: Page, room: int) -> _Contents:
    texts = {at: plain(page.cells[at]) for at in sorted(page.cells)}
    written = {at: texts.pop(at) for at in list(texts) if looks_like_moves(texts[at])}
    setups = {column: row for (row, column), text in texts.items() if _SETUP.fullmatch(text)}
    written = {at: text for at, text in written.items() if at[0] < setups.get(at[1], MAX_CELLS)}
    if len(written) > room:
        raise SmartcubeError(f"it has more than {MAX_ALGORITHMS:,} algorithms")
    labels = {at: label_of(text) for at, text in written.items()}
    # `UB: …` has a setup on a page without labels, and a label on a page with them.
    sure = sum(label.is_sure for label in labels.values())
    pairs = sum(not label.is_sure and len(label.text.split()) == 1 for label in labels.values())
    is_labelled = (sure > 0 or pairs > 2) and 2 * (sure + pairs) > len(labels)
    found, malformed, taken = {}, {}, {}
    for at, text in written.items():
        label = labels[at]
        try:
            if named := after_its_name(text):
                taken[at], found[at] = named
            elif is_labelled or (label.is_sure and re.match(r"\W*[^ ]+( \w+)? ?[:=\n]", text)):
                written[at], taken[at] = label.rest, label.text
                found[at] = _after_label(label.rest, text)
            else:
                found[at] = read_moves(text)
        except SmartcubeError as problem:
            malformed[at] = f"{problem} The cell has “{' '.join(text[:60].split())}”."
    layout = PageLayout(page.title, found, taken, texts)
    moves, names = with_last_layers(layout)
    return _Contents(layout._replace(moves=moves), malformed, written, names)


def _after_label(rest: str, whole: str) -> CellAlgorithm:
    """On a page with labels a line may still have none, and its first moves looked like one."""
    for text in (rest, whole):
        with suppress(SmartcubeError):
            if (moves := read_moves(text)).case:
                return moves
    return read_moves(rest)


def _is_a_sheet(contents: _Contents) -> bool:
    sentences = sum(len(text.split()) > _SENTENCE_WORDS for text in contents.layout.texts.values())
    others = len(contents.layout.moves) - contents.cases + len(contents.malformed) + sentences
    slips = sum(_is_a_slip(moves) for moves in contents.layout.moves.values())
    return contents.cases >= max(_ENOUGH_CASES, slips) or contents.cases > others


def _is_a_slip(moves: CellAlgorithm) -> bool:
    return not moves.case and not 0 < pieces_moved(moves.effect) <= _FEW_PIECES


def _is_for_big_cubes(page: Page) -> bool:
    if _BIG_TITLE.search(page.title) or _BIG_NAME.search(page.title):
        return True
    starts = [text[:200] for text in page.cells.values()]
    algs = [text for text in starts if looks_like_moves(text)]
    wings = {name for text in starts if len(text) < 12 for name in _BIG_NAME.findall(text)}
    return len(wings) > 3 or 3 * sum(bool(_BIG_MOVE.search(text)) for text in algs) > len(algs) > 3


def _contradictions(found: Mapping[Place, CellAlgorithm], claims: Claims) -> dict[Place, str]:
    cycles = Counter(row for (row, _), moves in found.items() if moves.is_cycle)
    all_in_row = Counter(row for row, _ in found)
    reasons = {}
    for at, moves in found.items():
        claim, case = claims.cases.get(at), moves.case
        likeness = claim and claim.compare(moves.effect)
        is_commutator = case is not None and case.kind in COMMUTATOR_KINDS
        # Parity, twists or last layers may have rows of their own among the 3-cycles.
        is_apart = case is not None and not is_commutator and not cycles[at[0]]
        among_cycles = not is_apart and 2 * cycles[at[0]] >= all_in_row[at[0]] - (claim is not None)
        if likeness is Likeness.SAME:
            continue
        does = describe_effect(moves.effect, (claim.stickers[:1] if claim else ()) + claims.buffers)
        if claim and claim.last_layer:
            reasons[at] = f"It {claim.instead(moves.effect)}, but its name is {claim.title()}."
        elif likeness is Likeness.INVERSE:
            reasons[at] = f"It {does}, the inverse of what its place says."
        elif claim and (among_cycles or moves.is_cycle):
            reasons[at] = f"It {does}, but its place says {claim.path}."
        elif _is_a_slip(moves) or (among_cycles and not is_commutator):
            reasons[at] = f"It {does}, so it is no {'3-cycle' if cycles else 'case'}."
    return reasons
