"""Reads plain permutations, written as their cycles.

whole   = product ["," product | ":" whole]
product = {["*"] (cycle | "(" whole ")" | "[" whole "]")}, each with optional powers and primes
"""

import re
from typing import NamedTuple

from smartcube.cube import Permutation, commutator, conjugate
from smartcube.cube.notation import MAX_DEPTH
from smartcube.cube.permutation import MAX_POINTS
from smartcube.errors import SmartcubeError

MAX_CHARACTERS = 100_000

_BEGINNING = re.compile(r"[\s(\[]*+[0-9]++(?:[\s,)]|$)")
_CYCLE = re.compile(r"\(([0-9\s,]*+)\)")
_POWER = re.compile(r"\s*+(?:(['’′])|\^\s*[({]?(-?[0-9]{1,9})[)}]?|(⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,9}))(?!\d)")
_BETWEEN = re.compile(r"[\s*·×]*+")
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_CLOSING = {"(": ")", "[": "]"}


class Term(NamedTuple):
    value: Permutation
    parts: tuple[Permutation, Permutation, Permutation] | None = None
    """The setup, A and B, if it was written as [A, B] or [setup: [A, B]]."""


def is_cycle_notation(text: str) -> bool:
    """Whether it begins with a number that stands alone, which no algorithm does."""
    return bool(_BEGINNING.match(text))


def read_permutation(text: str) -> Term:
    """Such as `(1 2 3)(4 5)`, `(1 2)^-1` or `[(1 2 3), (3 4 5)]`. Products read left to right."""
    if len(text) > MAX_CHARACTERS:
        raise SmartcubeError(f"A permutation cannot be over {MAX_CHARACTERS:,} characters long.")
    reader = _Reader(text)
    term = reader.whole(depth=0)
    if extra := reader.peek():
        raise reader.error(f"{extra!r} is out of place")
    return term


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0

    def whole(self, depth: int) -> Term:
        if depth > MAX_DEPTH:
            raise self.error(f"brackets are nested more than {MAX_DEPTH} deep")
        left = self.product(depth)
        if (sign := self.peek()) not in (",", ":"):
            return left
        self.at += 1
        if sign == ",":
            a, b = left.value, self.product(depth).value
            return Term(commutator(a, b), (Permutation(), a, b))
        body = self.whole(depth + 1)
        parts = body.parts and (left.value * body.parts[0], body.parts[1], body.parts[2])
        return Term(conjugate(left.value, body.value), parts)

    def product(self, depth: int) -> Term:
        term = self.factor(depth)
        while self.peek() in _CLOSING:
            term = Term(term.value * self.factor(depth).value)
        return term

    def factor(self, depth: int) -> Term:
        if (opening := self.peek()) not in _CLOSING:
            raise self.error("a cycle should stand here, with its brackets, such as (1 2 3)")
        if cycle := _CYCLE.match(self.text, self.at):
            term = Term(self.cycle(re.findall("[0-9]+", cycle[1])))
            self.at = cycle.end()
        else:
            self.at += 1
            term = self.whole(depth + 1)
            if self.peek() != _CLOSING[opening]:
                raise self.error(f"{_CLOSING[opening]!r} is missing")
            self.at += 1
        while power := _POWER.match(self.text, self.at):
            exponent = "-1" if power[1] else power[2] or power[3].translate(_LOWERED)
            term, self.at = Term(term.value ** int(exponent)), power.end()
        return term

    def cycle(self, words: list[str]) -> Permutation:
        if len(words) == 1 and len(words[0]) > 1:  # Books write (123), but 123 is a point too.
            raise self.error("put spaces between the numbers of a cycle, as in (1 2 3)")
        if any(len(word) > 3 or int(word) >= MAX_POINTS for word in words):
            raise self.error(f"the numbers must be from 0 to {MAX_POINTS - 1}")
        points = [int(word) for word in words]
        if len(set(points)) < len(points):
            raise self.error("this cycle has a number twice")
        return Permutation.from_cycles(points)

    def peek(self) -> str:
        if between := _BETWEEN.match(self.text, self.at):
            self.at = between.end()
        return self.text[self.at : self.at + 1]

    def error(self, problem: str) -> SmartcubeError:
        return SmartcubeError(f"Cannot read the permutation at position {self.at + 1}: {problem}.")
