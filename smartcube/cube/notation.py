"""Reads algorithms as people type and paste them, and turns with their times.

alg      = sequence [":" alg | "," sequence | "/" sequence]
sequence = {move | "(" alg ")" | "[" alg "]"}, each with an optional count and prime

A "+" may join two items of a sequence, which are made at once.
"""

import re
from functools import lru_cache

from smartcube.cube.alg import (
    FACE_TURNS,
    QUARTER_TURNS,
    Alg,
    Commutator,
    Conjugate,
    Move,
    Repeat,
    Sequence,
    sequence,
    slash,
)
from smartcube.cube.facelets import has_six_faces
from smartcube.errors import SmartcubeError

MAX_CHARACTERS = 1_000_000
MAX_MOVES = 100_000
MAX_DEPTH = 50

_PRIME = "['’‘′ʼ`´]"
# Spaces, comments, and the timestamps that csTimer (R@120) and Cubeast (R[120]) write.
# A group that repeats possessively must be atomic, or Python before 3.11.5 keeps half a match.
_IGNORED = re.compile(r"(?>\s|//[^\n]*|/\*(?s:.*?)\*/|@[0-9]+|\[[0-9]+\])*+")
_LAYERS = re.compile(
    r"(?:(?P<first>[1-3])-(?=[1-3]))?(?P<last>[1-3])?(?P<face>[URFDLB]w?|[urfdlb])|[MESxyz]"
)
_SUFFIX = re.compile(rf"({_PRIME})?(?:(?: *\* *)?([0-9]+)({_PRIME})?)?")
_CLOSING = {"(": ")", "[": "]"}

_EARLIER = "has an earlier time than the turn before it"
_COMMENT = re.compile(r"(#|//).*")
# Commas, semicolons, quotes and brackets only part the turns, so a JSON list of them reads too.
_TURN = re.compile(r"(\[ *)?([^\s,;@\[\]\"]+)(?:\s*[@\[]\s*([^\s,;@\[\]\"]*))?")
_MS = re.compile(r"([0-9]{1,15})(?:\.[0-9]*)?")
_PLAIN_TURNS = re.compile(r"(?>[URFDLB]'?+@[0-9]{1,15}+(?: |\Z))++")


class NotationError(SmartcubeError):
    def __init__(self, problem: str, text: str, position: int) -> None:
        column = position - text.rfind("\n", 0, position)
        line = text.count("\n", 0, position) + 1
        place = f"line {line}, position {column}" if line > 1 else f"position {column}"
        super().__init__(f"Cannot read the moves at {place}: {problem}.")
        self.position = position
        """The index in the text of the character at fault."""
        self._made_from = (problem, text, position)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self._made_from


def parse(text: str, most_moves: int = MAX_MOVES) -> Alg:
    """The tree of `text`. Anything not understood raises NotationError; nothing is dropped."""
    if len(text) > MAX_CHARACTERS:
        raise NotationError(f"more than {MAX_CHARACTERS:,} characters", text, MAX_CHARACTERS)
    if has_six_faces(text):
        raise NotationError("these 54 letters are a state of the cube, not moves", text, 0)
    parser = _Parser(text, most_moves)
    alg, _ = parser.alg(depth=0)
    if extra := parser.peek():
        raise parser.error(f"{extra!r} is out of place")
    return alg


@lru_cache(maxsize=1024)
def move_named(word: str) -> Move:
    """The one move that this word is."""
    moves = parse(word).expand()
    if len(moves) != 1:
        raise NotationError("that is not one move", word, 0)
    return moves[0]


class TurnError(SmartcubeError):
    """A fault in a list of turns. The message counts turns, and `by_line` lines."""

    def __init__(self, problem: str, word: str, number: int, line: int) -> None:
        what = f"{word[:20]!r}, which {problem}."
        super().__init__(
            f"Turn {number} " + (problem + "." if problem == _EARLIER else f"is {what}")
        )
        self.by_line = f"Line {line} has {what}"


def read_turns(text: str, needs_times: bool = False) -> tuple[list[str], list[int] | None]:
    """The quarter turns of `R U'` or `R@0 U'@210`, and their whole ms if they have times."""
    # What a cube reports needs no parser, which would take as long as analysing the solve.
    if "@" not in text and not needs_times and QUARTER_TURNS.keys() >= set(text.split()):
        return text.split(), None
    if _PLAIN_TURNS.fullmatch(text):
        words = text.replace("@", " ").split()
        if (times := list(map(int, words[1::2]))) == sorted(times):
            return words[::2], times
    turns: list[str] = []
    times, number = [], 0
    for line_number, line in enumerate(text.splitlines(), 1):
        for found in _TURN.finditer(_COMMENT.sub("", line)):
            number += 1
            bracket, word, time = found.groups()
            quarters, ms = _quarters(word), time and _MS.fullmatch(time)
            if not quarters or (bracket and time is None):  # [R, U] is not the turns R and U.
                problem = "is no turn of U, R, F, D, L or B"
            elif not ms and (needs_times or time is not None):
                problem = "needs its time in ms, as in R@1200"
            elif turns and bool(ms) != bool(times):
                problem = "is unlike those before it: some turns have a time, and some have none"
            elif ms and times and int(ms[1]) < times[-1]:
                problem = _EARLIER
            else:
                turns += quarters
                times += [int(ms[1])] * len(quarters) if ms else []
                continue
            raise TurnError(problem, found[0], number, line_number)
    return turns, times or None


@lru_cache(maxsize=256)
def _quarters(word: str) -> list[str]:
    try:
        move = move_named(word)
    except NotationError:
        return []
    return list(map(str, move.quarters())) if move in FACE_TURNS else []


class _Parser:
    """Each rule returns a tree and its expanded length, so nothing absurd is ever expanded."""

    def __init__(self, text: str, most_moves: int) -> None:
        self.text = text
        self.most_moves = most_moves
        self.at = 0

    def alg(self, depth: int) -> tuple[Alg, int]:
        if depth > MAX_DEPTH:
            raise self.error(f"brackets are nested more than {MAX_DEPTH} deep")
        left, left_length = self.sequence(depth)
        sign, sign_at = self.peek(), self.at
        if sign not in (":", ",", "/"):
            return left, left_length
        if self.text.startswith("/*", self.at):
            raise self.error("'/*' is never closed")
        self.at += 1
        right, right_length = self.alg(depth + 1) if sign == ":" else self.sequence(depth)
        if Sequence() in (left, right):
            raise self.error(f"{sign!r} needs moves on both sides", sign_at)
        if sign == ":":
            return Conjugate(left, right), self.bounded(2 * left_length + right_length, sign_at)
        if sign == "/":
            length = self.bounded(4 * left_length + 2 * right_length, sign_at)
            return slash(left, right), length
        return Commutator(left, right), self.bounded(2 * (left_length + right_length), sign_at)

    def sequence(self, depth: int) -> tuple[Alg, int]:
        items: list[Alg] = []
        total = 0
        while (sign := self.peek()) and sign not in ")],:/":
            if sign == "+" and items:
                self.at += 1
                if not (sign := self.peek()):
                    raise self.error("'+' needs moves on both sides")
            start = self.at
            item, length = self.group(depth) if sign in _CLOSING else (self.move(), 1)
            items.append(item)
            total = self.bounded(total + length, start)
        return sequence(items), total

    def group(self, depth: int) -> tuple[Alg, int]:
        opened_at, opening = self.at, self.peek()
        self.at += 1
        body, length = self.alg(depth + 1)
        if not (closing := self.peek()):
            raise self.error(f"{opening!r} is never closed", opened_at)
        if closing != _CLOSING[opening]:
            raise self.error(f"{closing!r} stands where {_CLOSING[opening]!r} should")
        self.at += 1
        times = self.count()
        body = body.inverse() if times < 0 else body
        return (body if abs(times) == 1 else Repeat(body, abs(times))), length * abs(times)

    def move(self) -> Alg:
        found = _LAYERS.match(self.text, self.at)
        if not found:
            raise self.error(f"{self.peek()!r} is not a move")
        face, depths = self.layers(found)
        self.at = found.end()
        turns = self.count()
        return Move.of_layers(face, depths, turns) if turns % 4 else Sequence()

    def layers(self, found: re.Match[str]) -> tuple[str, range]:
        if not found["face"]:
            return Move(found[0]).face, Move(found[0]).depths
        wide = not found["face"].isupper()
        last = int(found["last"] or (2 if wide else 1))
        first = int(found["first"] or (1 if wide else last))
        if first > last:
            raise self.error(f"{found[0]!r} names no layer")
        return found["face"][0].upper(), range(first, last + 1)

    def count(self) -> int:
        """The count after a move or a group. A prime makes it negative."""
        found = _SUFFIX.match(self.text, self.at)
        assert found, "every part of the pattern is optional"
        before, digits, after = found.groups("")
        if len(digits) > len(str(MAX_MOVES)):
            raise self.error(f"that is more than {self.most_moves:,} moves")
        if before and after:
            raise self.error("one prime is enough", found.start(3))
        self.at = found.end()
        return int(digits or 1) * (-1 if before or after else 1)

    def peek(self) -> str:
        """The next character that means something, or "" at the end."""
        if ignored := _IGNORED.match(self.text, self.at):
            self.at = ignored.end()
        return self.text[self.at : self.at + 1]

    def bounded(self, length: int, at: int) -> int:
        if length > self.most_moves:
            raise self.error(f"that is more than {self.most_moves:,} moves", at)
        return length

    def error(self, problem: str, at: int | None = None) -> NotationError:
        return NotationError(problem, self.text, self.at if at is None else at)
