"""Tells whole 3×3×3 solves from the others that exports mix in, and which event they are.

A session's scramble type is only the one last chosen in it, so each scramble is looked at too.
"""

import re
from collections.abc import Sequence

from smartcube.cube import Move
from smartcube.errors import SmartcubeError
from smartcube.solves.solve import Event
from smartcube.storage.library.imported import quoted, scramble_moves

SCRAMBLE_TYPES = {Event.TWO_HANDED: "333", Event.ONE_HANDED: "333oh", Event.BLINDFOLD: "333ni"}
_EVENTS = {
    **{kind: event for event, kind in SCRAMBLE_TYPES.items()},
    **dict.fromkeys(("333bld", "333bf"), Event.BLINDFOLD),
    **dict.fromkeys(("333o", "333ft", "333noob", "333custom", "input"), Event.TWO_HANDED),
}
_ONLINE = "remote"
_OTHER_PUZZLES = ("222", "444", "555", "666", "777", "clk", "mg", "pyr", "skb", "sq")
_FACE_OF_SEVERAL_LETTERS = re.compile(r"(?<!\S)(?:[UDFB][RL]|DB[RL])['2]{0,2}(?!\S)")


def event_of_type(scramble_type: str) -> Event:
    return _EVENTS.get(scramble_type, Event.TWO_HANDED)


def require_whole_cube(
    scramble: str, scramble_type: str = "333", puzzle: object = None, judge_scramble: bool = True
) -> None:
    """`puzzle` is what the solve's reconstruction says it is, if it has one."""
    if puzzle and str(puzzle) != "333":
        raise SmartcubeError(f"It is a solve of another puzzle, {quoted(puzzle)}.")
    moves = scramble_moves(scramble)
    if scramble_type.startswith(_OTHER_PUZZLES):
        if not (puzzle or _is_typical(scramble, moves)):
            raise SmartcubeError(f"Its session is for another puzzle, {quoted(scramble_type)}.")
    elif scramble_type not in _EVENTS and not scramble_type.startswith(_ONLINE):
        raise SmartcubeError(f"Its session, of type {quoted(scramble_type)}, is not timed 3×3×3.")
    elif judge_scramble and not puzzle and (other := _other_puzzle(scramble, moves)):
        raise SmartcubeError(f"Its scramble is for {other}.")


def _is_typical(scramble: str, moves: Sequence[Move]) -> bool:
    faces = {move.face for move in moves}
    return len(moves) >= 15 and len(faces) >= 5 and not _other_puzzle(scramble, moves)


def _other_puzzle(scramble: str, moves: Sequence[Move]) -> str | None:
    # Among moves that are spaced apart, BR is one face and not two turns.
    if 8 <= len(scramble.split()) < len(moves) and _FACE_OF_SEVERAL_LETTERS.search(scramble):
        return "a puzzle with more faces, such as an octahedron"
    letters = {move.letter for move in moves}
    # A blindfolded scramble ends in up to two wide turns.
    if len(moves) >= 35 and any(len(move.depths) > 1 for move in moves[:-2]):
        return "a bigger cube"
    if 9 <= len(moves) <= 11 and letters == set("RUF"):
        return "a 2×2×2"
    is_corner_turning = letters <= set("ULRBulrb") and all(move.amount != 2 for move in moves)
    if 7 <= len(moves) <= 15 and "B" in letters and is_corner_turning:
        return "a Pyraminx or a Skewb"
    return None
