"""Tells whole 3×3×3 solves from the others that exports mix in, and which event they are.

A session's scramble type is only the one last chosen in it, so each scramble is looked at too.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby, pairwise

from smartcube.cube import Move
from smartcube.cube.alg import FACE_TURNS
from smartcube.errors import SmartcubeError
from smartcube.solves.solve import Event
from smartcube.storage.library.imported import quoted, scramble_moves
from smartcube.storage.library.trainers import Solved, left_solved

SCRAMBLE_TYPES = {Event.TWO_HANDED: "333", Event.ONE_HANDED: "333oh", Event.BLINDFOLD: "333ni"}
RUN = 3
"""A lucky scramble may leave a cross, but only a trainer has so many different ones running."""
_EVENTS = {
    **{kind: event for event, kind in SCRAMBLE_TYPES.items()},
    **dict.fromkeys(("333bld", "333bf"), Event.BLINDFOLD),
    **dict.fromkeys(("333o", "333ft", "333noob", "333custom", "input"), Event.TWO_HANDED),
}
_ONLINE = "remote"
_OTHER_PUZZLES = ("222", "444", "555", "666", "777", "clk", "mg", "pyr", "skb", "sq")
_LOOKALIKES = ("easyc", "easyxc", "nocache_333bldspec", "nocache_333patspec", "mrbl", "2226")
_FEWEST_MOVES = re.compile(r"R' U' F .{30,} R' U' F")
_USUAL_LENGTHS = range(15, 31)
_SHORTEST_CASE = 9
"""A shorter scramble was typed, and always leaves much solved."""
_REGRIPS = 2
"""A blindfolded scramble ends in up to this many wide turns."""
_REGRIP = re.compile(r"[URFDLB]w[2']?$")
_FACE_OF_SEVERAL_LETTERS = re.compile(r"(?<!\S)(?:[UDFB][RL]|DB[RL])['2]{0,2}(?!\S)")


def is_event(scramble_type: str) -> bool:
    return scramble_type in _EVENTS or scramble_type.startswith(_ONLINE)


def event_of_type(scramble_type: str) -> Event:
    return _EVENTS.get(scramble_type, Event.TWO_HANDED)


def are_blindfolded(scrambles: Iterable[str]) -> bool:
    """Whether most end in a wide turn, as 23 in 24 of that event's do."""
    ends = [bool(_REGRIP.search(scramble[-4:])) for scramble in scrambles]
    return 2 * sum(ends) > len(ends)


def require_whole_cube(
    scramble: str, scramble_type: str = "333", puzzle: object = None, around: Iterable[str] = ()
) -> None:
    """`puzzle` is what the solve's reconstruction says it is, if it has one.

    `around` has its session's scrambles from `RUN - 1` before it to as many after, if known.
    """
    if puzzle and str(puzzle) != "333":
        raise SmartcubeError(f"It is a solve of another puzzle, {quoted(puzzle)}.")
    moves = scramble_moves(scramble)
    if _FEWEST_MOVES.fullmatch(scramble):
        raise SmartcubeError("Its scramble is for fewest moves.")
    if is_event(scramble_type):
        if not puzzle and (other := _other_puzzle(scramble, moves)):
            raise SmartcubeError(f"Its scramble is for {other}.")
        if _is_a_case(scramble, moves, around):
            raise SmartcubeError("Its scramble is a trainer's case.")
    elif scramble_type in _LOOKALIKES:
        raise SmartcubeError(
            f"Its session is of type {quoted(scramble_type)}, whose scrambles look like those of "
            f"whole solves. If it is one, set the session to 3×3×3 in csTimer and export again."
        )
    elif not (
        _is_typical(scramble, moves) or (puzzle and scramble_type.startswith(_OTHER_PUZZLES))
    ):
        raise SmartcubeError(
            f"Its session is of type {quoted(scramble_type)}, and its scramble is not that of a "
            f"whole 3×3×3 solve."
        )


def _is_a_case(scramble: str, moves: Sequence[Move], around: Iterable[str]) -> bool:
    if len(moves) < _SHORTEST_CASE or (solved := left_solved(scramble)) is Solved.NOTHING:
        return False
    # Random moves that cancel can leave much solved. A trainer's come from a solver, and never do.
    if any(move.letter == following.letter for move, following in pairwise(moves)):
        return False
    runs = (len(set(run)) for has_start, run in groupby(around, _has_a_start) if has_start)
    return solved is Solved.MUCH or max(runs, default=0) >= RUN


def _has_a_start(scramble: str) -> bool:
    with suppress(SmartcubeError):
        return left_solved(scramble) is Solved.A_START
    return False


def _is_typical(scramble: str, moves: Sequence[Move]) -> bool:
    """Other puzzles borrow the same letters, but lack half turns or have inner layers."""
    turns = [move for move in moves if move in FACE_TURNS]
    return (
        len(turns) in _USUAL_LENGTHS
        and len(moves) - len(turns) <= _REGRIPS
        and len({turn.face for turn in turns}) >= 5
        and any(turn.amount == 2 for turn in turns)
        and left_solved(scramble) is Solved.NOTHING
    )


def _other_puzzle(scramble: str, moves: Sequence[Move]) -> str | None:
    # Among moves that are spaced apart, BR is one face and not two turns.
    if 8 <= len(scramble.split()) < len(moves) and _FACE_OF_SEVERAL_LETTERS.search(scramble):
        return "a puzzle with more faces, such as an octahedron"
    letters = {move.letter for move in moves}
    if len(moves) >= 35 and any(len(move.depths) > 1 for move in moves[:-_REGRIPS]):
        return "a bigger cube"
    if 9 <= len(moves) <= 11 and letters == set("RUF"):
        return "a 2×2×2"
    is_corner_turning = letters <= set("ULRBulrb") and all(move.amount != 2 for move in moves)
    if 7 <= len(moves) <= 15 and "B" in letters and is_corner_turning:
        return "a Pyraminx or a Skewb"
    return None
