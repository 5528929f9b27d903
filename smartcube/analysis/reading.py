"""Reads scrambles, and turns as a smart cube reports them: `R U' F` or `R@0 U'@210 F@380`."""

import re

from smartcube.analysis.trace import TURNS
from smartcube.cube import Cube, Frame, Permutation, parse
from smartcube.cube.alg import FACE_TURNS
from smartcube.cube.frame import HOME
from smartcube.errors import SmartcubeError

_FACE_TURNS = {str(move): move.permutation for move in FACE_TURNS}
_WORD = re.compile(r"([^@\[]+)(?:@([0-9]{1,15})(?:\.[0-9]*)?|\[([0-9]{1,15})\])?")


def scrambled(text: str) -> Cube:
    """The cube after a scramble, or in a state. Plain face turns skip the parser, for speed."""
    stickers = Permutation()
    for word in text.split():
        if word not in _FACE_TURNS:
            return Cube.read(text)
        stickers *= _FACE_TURNS[word]
    return Cube(stickers)


def held_after(scramble: str) -> Frame:
    """How a scramble leaves the cube held. One for blindfold ends in wide turns."""
    if _FACE_TURNS.keys() >= set(scramble.split()):
        return HOME
    try:
        return HOME if Cube.is_state(scramble) else HOME.follow(parse(scramble).expand())[1]
    except SmartcubeError:
        return HOME


def read_turns(text: str) -> tuple[list[str], list[int] | None]:
    """The quarter turns, and their times if they have any. A half turn is read as two."""
    words = text.replace("@", " ").split()
    turns, digits = words[::2], words[1::2]
    # What a cube reports needs no parser, which would take as long as the analysis.
    if _is_plain(turns, digits) and text.count("@") == len(turns):
        times = list(map(int, digits))
    else:
        turns, times = _read_each(text)
    if times and len(times) != len(turns):
        raise SmartcubeError("Some turns have a time after @, and some have none.")
    if times != sorted(times):
        at = next(at for at in range(1, len(times)) if times[at] < times[at - 1])
        raise SmartcubeError(f"Turn {at + 1} has an earlier time than the turn before it.")
    return turns, times or None


def _is_plain(turns: list[str], times: list[str]) -> bool:
    are_numbers = "".join(times).isdecimal() and max(map(len, times)) <= 15
    return are_numbers and len(turns) == len(times) and set(turns) <= TURNS.keys()


def _read_each(text: str) -> tuple[list[str], list[int]]:
    turns: list[str] = []
    times: list[int] = []
    for number, word in enumerate(text.replace(",", " ").split(), start=1):
        if word in TURNS:
            turns.append(word)
            continue
        found = _WORD.fullmatch(word)
        quarters = _quarters(found[1]) if found else []
        if not found or not quarters:
            raise SmartcubeError(
                f"Turn {number} is {word[:20]!r}. A turn is one face, named by its centre, "
                "such as R, U' or F@1200."
            )
        turns += quarters
        if ms := found[2] or found[3]:
            times += [int(ms)] * len(quarters)
    return turns, times


def _quarters(word: str) -> list[str]:
    try:
        moves = parse(word).expand()
    except SmartcubeError:
        return []
    if len(moves) != 1 or str(moves[0]) not in _FACE_TURNS:
        return []
    return list(map(str, moves[0].quarters()))
