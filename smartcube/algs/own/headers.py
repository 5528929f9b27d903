"""What a page's headers and labels claim that each of its algorithms does.

Nobody tells us how a page is laid out. So every usual layout is tried, with every known alphabet
and with one that is worked out from the page itself, and the one that most cells agree with wins.
"""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from smartcube.algs.case import COMMUTATOR_KINDS, Case
from smartcube.algs.letters import SCHEMES, joined, letter_of
from smartcube.algs.own.cells import CellAlgorithm
from smartcube.cube.geometry import sticker_name, sticker_named
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind, kind_of

Place = tuple[int, int]
"""A row and a column, from 0."""
Targets = Mapping[Place, tuple[str, ...]]
"""For each cell, how its first and second target are written."""
Alphabet = Mapping[tuple[str, int], tuple[int, ...]]
"""The sticker that a letter means, given how many sides its piece has."""

_CONVINCING = 0.9
"""A reading that covers every cell, and that this share agree with, ends the search."""
_MOST_COPIES = 3
"""A 3-cycle has a place under each of three buffers. With more cells, it is a placeholder."""
_STICKERS = [*CORNERS.places, *EDGES.places]
_PIECES = [sorted(slot) for kind in (CORNERS, EDGES) for slot in kind.slots]
_BUFFER = re.compile("buffer", re.IGNORECASE)
_NAME = re.compile(r"(?<![A-Za-z])[URFDLB]{2,3}(?![A-Za-z])", re.IGNORECASE)


class PageLayout(NamedTuple):
    title: str
    moves: Mapping[Place, CellAlgorithm]
    labels: Mapping[Place, str]
    """Those that stand in the same cell as their algorithm."""
    texts: Mapping[Place, str]
    """The cells that hold no algorithm."""


class Claims(NamedTuple):
    cases: Mapping[Place, Case]
    """For each cell whose headers could be understood."""
    buffers: tuple[int, ...]
    """The commonest first."""
    are_unclear: bool = False
    """Whether the page has labels, but no reading of them fits its algorithms."""


def claims_of(page: PageLayout, scheme: str) -> Claims:
    cycles = {at: moves for at, moves in page.moves.items() if moves.is_cycle}
    known = [_alphabet(scheme), *(_alphabet(joined(*each)) for each in SCHEMES.values())]
    buffers = [_likely_buffer(kind, cycles, page.title) for kind in (CORNERS, EDGES)]
    copies = Counter(moves.effect for moves in cycles.values())
    originals = {at: it for at, it in cycles.items() if copies[it.effect] <= _MOST_COPIES}
    best: dict[Place, tuple[int, int]] = {}
    most = labelled = 0
    for targets, doubt_share in _layouts(page):
        for alphabet in (*known, _worked_out(targets, originals, buffers)):
            pairs = _pairs(targets, alphabet, page.moves)
            if alphabet in known:
                labelled = max(labelled, len(pairs.keys() & cycles.keys()))
            right, wrong = _agreement(pairs, cycles)
            if right > most and wrong <= max(1, doubt_share * (right + wrong)):
                best, most = pairs, right
        if most >= _CONVINCING * len(copies) and best.keys() >= cycles.keys():
            break
    if not best:
        return Claims({}, (), are_unclear=labelled > max(1, len(page.moves) / 2))
    return _with_buffers(best, cycles, page)


def _agreement(
    pairs: Mapping[Place, tuple[int, int]], cycles: Mapping[Place, CellAlgorithm]
) -> tuple[int, int]:
    """How many algorithms do what a label says, and how many do not.

    Each counts once, since people fill the cells that they have yet to learn with copies of one.
    """
    effects = {at: cycles[at].effect for at in pairs if at in cycles}
    right = {effect for at, effect in effects.items() if effect(pairs[at][0]) == pairs[at][1]}
    return len(right), len(set(effects.values()) - right)


@lru_cache(maxsize=4096)
def stickers_in(text: str) -> tuple[int, ...]:
    """Those that it names, such as UBL in `A (UBL)`."""
    names = (name.upper() for name in _NAME.findall(text[:200]))
    return tuple(sticker_named(name) for name in names if sorted(name) in _PIECES)


def _layouts(page: PageLayout) -> Iterator[tuple[Targets, float]]:
    """Each with the share of cells that may contradict it. Bare position earns the least trust."""
    before = _headers(page, lambda row, column: (row, column))
    after = _headers(page, lambda row, column: (row, -column))
    above = _headers(page, lambda row, column: (column, row))
    heading = _headers(page, lambda row, column: (0, row))
    bare = {(row, column): (f"row {row}", f"column {column}") for row, column in page.moves}
    layouts = (
        {at: _listed([*before[at], page.labels.get(at, "")]) for at in bare},
        {at: (_nearest(before[at], r), _nearest(above[at], c)) for at, (r, c) in bare.items()},
        {at: (_nearest(heading[at][-1:], ""), _nearest(before[at], "")) for at in bare},
        {at: _listed([*before[at], *reversed(after[at])]) for at in bare},
        bare,
    )
    for layout in layouts:
        doubt_share = 1 / 10 if layout is bare else 1 / 3
        if targets := {at: pair for at, pair in layout.items() if pair and all(pair)}:
            yield targets, doubt_share
            yield {at: pair[::-1] for at, pair in targets.items()}, doubt_share


def _headers(page: PageLayout, along: Callable[[int, int], Place]) -> dict[Place, list[str]]:
    """For each algorithm, the last few texts on the way to it.

    `along` gives a cell's line and how far along that it is. A text is no header if any line has
    an algorithm just as far along: it is then a note or a filler.
    """
    busy = {along(*at)[1] for at in page.moves}
    texts = {along(*at): text[:40] for at, text in page.texts.items()}
    lines = defaultdict(list)
    for line, distance in sorted(texts):
        if distance not in busy and any(map(str.isalpha, texts[line, distance])):
            lines[line].append(distance)
    headers = {}
    for at in page.moves:
        line, distance = along(*at)
        end = bisect(lines[line], distance)
        headers[at] = [texts[line, each] for each in lines[line][max(0, end - 4) : end]]
    return headers


def _nearest(headers: list[str], otherwise: str) -> str:
    """Where a letter and a name stand side by side, the name."""
    named = [each for each in headers[-2:] if stickers_in(each)]
    return (named or headers or [otherwise])[-1]


def _listed(labels: list[str]) -> tuple[str, ...]:
    """The two targets in the labels of a list: `UFR UBL RDF`, `UBL`, `RDF`, `A P` or `AP`."""
    stickers = stickers_in(" ".join(labels))
    if len(stickers) >= 2:
        return tuple(map(sticker_name, stickers[-2:]))
    words = re.findall(r"[^\W\d]+", " ".join(labels))
    letters = [word for word in words if len(word) == 1]
    pairs = [tuple(word) for word in words if len(word) == 2]
    if len(letters) >= 2:
        return tuple(letters[-2:])
    return pairs[-1] if pairs else ()


def _pairs(
    targets: Targets, alphabet: Alphabet, moves: Mapping[Place, CellAlgorithm]
) -> dict[Place, tuple[int, int]]:
    pairs = {}
    for at, written in targets.items():
        case = moves[at].case
        sides = kind_of(case.stickers[0]).sides if case and case.kind in COMMUTATOR_KINDS else 0
        meant = [stickers_in(each) or alphabet.get((each.upper(), sides)) for each in written]
        match meant:
            case [(*_, a), (*_, b)] if a != b and kind_of(a) == kind_of(b):
                pairs[at] = a, b
    return pairs


@lru_cache(maxsize=8)
def _alphabet(scheme: str) -> Alphabet:
    return {(letter_of(s, scheme).upper(), kind_of(s).sides): (s,) for s in _STICKERS}


def _likely_buffer(kind: PieceKind, cycles: Mapping[Place, CellAlgorithm], title: str) -> int:
    """On the piece that most cells move. Any of its stickers would raise the same doubts."""
    named = [sticker for sticker in stickers_in(title) if sticker in kind.places]
    return max(
        [*named, *(stickers[0] for stickers in kind.stickers)],
        key=lambda sticker: sum(moves.effect(sticker) != sticker for moves in cycles.values()),
    )


def _worked_out(
    targets: Targets, cycles: Mapping[Place, CellAlgorithm], buffers: list[int]
) -> Alphabet:
    """A letter means the sticker that most of its cells send there."""
    votes: dict[tuple[str, int], Counter[int]] = defaultdict(Counter)
    for buffer in buffers:
        sides = kind_of(buffer).sides
        for at, (first, second) in targets.items():
            if at in cycles and (effect := cycles[at].effect)(buffer) != buffer:
                votes[first.upper(), sides][effect(buffer)] += 1
                votes[second.upper(), sides][effect(effect(buffer))] += 1
    alphabet = {}
    for letter, counts in votes.items():
        [(sticker, count)] = counts.most_common(1)
        if count > 1 and 2 * count > counts.total():
            alphabet[letter] = (sticker,)
    return alphabet


def _with_buffers(
    pairs: Mapping[Place, tuple[int, int]], cycles: Mapping[Place, CellAlgorithm], page: PageLayout
) -> Claims:
    """A page may have several buffers. One that hardly any cell uses is a mistake."""
    used = {
        at: cycles[at].effect(b)
        for at, (a, b) in pairs.items()
        if at in cycles and cycles[at].effect(a) == b
    }
    counts = Counter(used.values())
    announced = {
        s for text in page.texts.values() if _BUFFER.search(text) for s in stickers_in(text)
    }
    buffers = [s for s, count in counts.most_common() if count >= 3 or s in announced]
    cases = {}
    for at, (a, b) in pairs.items():
        possible = [s for s in buffers or counts if _are_three_pieces(s, a, b)]
        moved = [s for s in possible if page.moves[at].effect(s) != s]
        if used.get(at) in possible:
            cases[at] = Case.of(used[at], a, b)
        elif possible:
            cases[at] = Case.of((moved or possible)[0], a, b)
    return Claims(cases, tuple(buffers or counts))


def _are_three_pieces(*stickers: int) -> bool:
    places = kind_of(stickers[0]).places
    return len({places[sticker][0] for sticker in stickers if sticker in places}) == 3
