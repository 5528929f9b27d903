"""One algorithm as a person gives it: in a cell, perhaps after a label, or turned on the cube."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from operator import add
from typing import NamedTuple

from smartcube.algs.case import Case, CaseKind, Likeness
from smartcube.cube import SOLVED, Alg, Cube, Frame, Move, NotationError, Permutation, parse
from smartcube.cube.alg import cancel
from smartcube.errors import SmartcubeError

MAX_CHARACTERS = 1000
MAX_MOVES = 200

# Chinese and Japanese keyboards type full-width signs, and web pages leave invisible ones.
_PLAIN = (
    {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
    | dict(zip(map(ord, "【】{}’‘′ʼ`´"), map(ord, "[][]''''''"), strict=True))
    | dict.fromkeys(map(ord, "\u200b\u200e\u200f\ufeff"))
)
_LAYER = "[URFDLBurfdlbMESxyz]"
_ONE_MOVE = f"(?:[URFDLB]w|{_LAYER})"
_MOVE = re.compile(rf"(?<![^\W\d]){_LAYER}w?(?![^\W\d])|{_LAYER}w?['2]")
_WORD = re.compile(r"\b(?![A-Z]{2,3}\b)[^\W\d]+")
"""Stickers and letter pairs are not words: they make no sentence."""

_NAME = r"[URFDLB]{2,3}(?![\w'])"
_LETTER = r"[^\s\d\[\]():=,/'+>→-]"
_GAP = r"(?:[\s,/>→–-]+)"
_TARGET = rf"(?:{_NAME}(?: ?\({_LETTER}{{1,2}}\))?|{_LETTER}{{1,2}} ?\({_NAME}\))"
_TARGETS = rf"{_TARGET}(?:{_GAP}{_TARGET}){{1,2}}"
_NOT_MOVES = rf"(?!(?:{_LAYER}w?)+(?!{_LETTER})){_LETTER}++(?![\w'])"
_LABEL = re.compile(
    rf"(?P<label>(?:(?P<names>{_TARGETS})"
    rf"|(?:{_LETTER}{_GAP}{_LETTER}(?![\w'])|(?!{_ONE_MOVE}\b){_LETTER}++(?![\w'])))"
    rf"(?>\s*\((?:{_TARGETS}|{_LETTER}{{2,}})\)|{_GAP}(?:{_TARGETS}|{_NOT_MOVES}|[0-9]+(?=:)))*+)?"
    r"[\s:=,>→–—-]*"
)
_NUMBERING = re.compile(r"^(?:[0-9]+[.):\s]|[-*•·] )\s*(?=\D)")
# Any sign that means nothing in an algorithm parts two of them. `&` and `^` may mean something,
# and so may a sign before a number, as in `⁻¹`.
_ALTERNATIVES = re.compile(r"[\r\n_]|-+>|[^\w\s'\"“”()\[\],:;/*×+&^.@#–—-](?! ?[0-9¹²])| / | or ")
_MOST_SEMICOLONS = 3
_ALL_REPEATED = re.compile(r"^([^()\[\]:,/*×]+)[*×] *([0-9])$")
_REMARK = re.compile(r"\s*(?:\([^()]*\)|[*?!.✓]+|#.*|(?<= )[-–—] .*)$")
_CHANGE = "(?i:inv|revers|backward|mirror|twice|double)"
"""Words that make an algorithm another one, and so are no remark."""
# These may spell moves, as (BS) and (UF-UB) do, but moves have spaces, primes or numbers.
_TAG = rf"(?>{_TARGETS}|(?!{_ONE_MOVE}\b|{_CHANGE})[^\W\d]{{2,}})"
_BRACKETED = rf"(?>[(\[]{_TAG}[)\]]|\((?=[^()]*(?!{_LAYER}|w)[^\W\d])[^()]*\))"
_TAGS = re.compile(rf"^{_BRACKETED}\s*|(?>\s*+{_BRACKETED})++$")
_LAST_WORDS = re.compile(rf"(?>\s++{_TAG})++$")
_LAST_BRACKETS = re.compile(r"([^,:/\[\]]+?)\s*([(\[][^()]*[,:/].*[)\]])")
_FIRST_BRACKETS = re.compile(r"(\[.*[,:/].*\])\s*([^,:/\[\]]+)")


class CellAlgorithm(NamedTuple):
    alg: Alg
    effect: Permutation
    case: Case | None
    """A letter pair rather than a PLL, where it is both."""

    @staticmethod
    def of(alg: Alg) -> "CellAlgorithm":
        effect = Cube.of(alg).stickers
        return CellAlgorithm(alg, effect, Case.done_by(effect, kinds=list(CaseKind)))

    @property
    def is_cycle(self) -> bool:
        return self.case is not None and self.case.is_cycle


class Label(NamedTuple):
    text: str
    rest: str
    is_sure: bool
    """False if it can also be read as moves: `UB: …` may be a letter pair or a setup."""


def plain(text: str) -> str:
    """With ordinary signs, and without the number or bullet of its line."""
    return _NUMBERING.sub("", text.translate(_PLAIN).strip())


def looks_like_moves(text: str) -> bool:
    """Whether an algorithm was meant, even a mistyped one, and not a header or a sentence."""
    start = text[:MAX_CHARACTERS]
    moves = len(_MOVE.findall(start))
    least = 2 if re.search(r"[\[/'2]", start) else 4
    return moves >= least and 2 * moves >= len(_WORD.findall(start))


def label_of(text: str) -> Label:
    """What stands before the algorithm, as in `AB: …` and `UFR-UBL-RDF = …`."""
    found = _LABEL.match(text[:MAX_CHARACTERS])
    assert found, "every part of the pattern is optional"
    label = found["label"] or ""
    is_moves = bool(re.fullmatch(rf"(?:{_LAYER}w?[\s,/]*)+", label)) and not found["names"]
    return Label(label, text[found.end() :], is_sure=found.end() > 0 and not is_moves)


def read_moves(text: str) -> CellAlgorithm:
    """The cell's first algorithm that does a case, or else whatever the whole of it does."""
    if len(text) > MAX_CHARACTERS:
        raise SmartcubeError(f"An algorithm can have at most {MAX_CHARACTERS:,} characters.")
    for alg in _readings(text):
        if (moves := CellAlgorithm.of(alg)).case:
            return moves
    return CellAlgorithm.of(_parsed(text))


def _readings(text: str) -> Iterator[Alg]:
    """The likeliest first. Two alternatives read as one would do the inverse."""
    first = _ALTERNATIVES.split(text)[0].strip()
    for part in dict.fromkeys([first.split(";")[0].strip(), *_retyped(first), text]):
        bare = _TAGS.sub("", part)
        for spelling in dict.fromkeys([_said_once(bare), part, _LAST_WORDS.sub("", bare)]):
            with suppress(NotationError):
                yield _parsed(spelling)


def _retyped(text: str) -> Iterator[str]:
    """A semicolon is a colon typed without Shift, or else a comma."""
    first, *others = text.split(";", _MOST_SEMICOLONS)
    for signs in product(":,", repeat=len(others)):
        yield first + "".join(map(add, signs, others))


def _said_once(text: str) -> str:
    """The first of a bracket form and its moves, where they stand side by side."""
    if found := _LAST_BRACKETS.fullmatch(text) or _FIRST_BRACKETS.fullmatch(text):
        with suppress(NotationError):
            if Cube.of(_parsed(found[1])) == Cube.of(_parsed(found[2])):
                return found[1]
    return text


def _parsed(text: str) -> Alg:
    text = _ALL_REPEATED.sub(r"(\1)\2", text)
    try:
        return parse(text, MAX_MOVES)
    except NotationError as error:
        # Without brackets, "A, B + C, D" is one commutator and then another.
        bracketed = f"[{text.replace(' + ', '] [')}]" if " + " in text else text
        for other in filter(None, (_REMARK.sub("", text), bracketed)):
            try:
                return parse(other, MAX_MOVES)
            except NotationError:
                continue
        raise error from None


def turns_doing(case: Case, turns: Sequence[Move], frame: Frame) -> tuple[Move, ...]:
    """The latest quarter turns that do this case, if any do, for someone holding it in `frame`.

    Fiddling beforehand is left out, and so is a slip that was taken back.
    """
    cube = SOLVED
    for start in reversed(range(len(turns))):
        cube = SOLVED.after([turns[start]]) * cube
        if case.compare(cube.seen_from(frame).stickers) is Likeness.SAME:
            return tuple(quarter for move in cancel(turns[start:]) for quarter in move.quarters())
    return ()
