"""Tells whole 3×3×3 solves from the others that a csTimer export mixes in.

A session's scramble type is only the one last chosen in it, so each scramble is looked at too.
"""

from collections.abc import Sequence

from smartcube.cube import Move
from smartcube.errors import SmartcubeError
from smartcube.storage.library.reading import quoted, scramble_moves

_WHOLE_CUBE = {"333", "333o", "333oh", "333ni", "333ft", "333noob", "333custom", "input"}
_ONLINE = "remote"
_OTHER_PUZZLES = ("222", "444", "555", "666", "777", "clk", "mg", "pyr", "skb", "sq")


def require_whole_cube(scramble: str, scramble_type: str, puzzle: object) -> None:
    """`puzzle` is what the solve's reconstruction says it is, if it has one."""
    if puzzle and str(puzzle) != "333":
        raise SmartcubeError(f"It is a solve of another puzzle, {quoted(puzzle)}.")
    moves = scramble_moves(scramble)
    if scramble_type.startswith(_OTHER_PUZZLES):
        if not (puzzle or _is_typical(moves)):
            raise SmartcubeError(f"Its session is for another puzzle, {quoted(scramble_type)}.")
    elif scramble_type not in _WHOLE_CUBE and not scramble_type.startswith(_ONLINE):
        raise SmartcubeError(f"Its session, of type {quoted(scramble_type)}, is not timed 3×3×3.")
    elif not puzzle and (other := _other_puzzle(moves)):
        raise SmartcubeError(f"Its scramble is for {other}.")


def _is_typical(moves: Sequence[Move]) -> bool:
    return len(moves) >= 15 and len({move.face for move in moves}) >= 5 and not _other_puzzle(moves)


def _other_puzzle(moves: Sequence[Move]) -> str | None:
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
