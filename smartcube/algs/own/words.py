"""What an algorithm really does, in a blindfold solver's words."""

from collections.abc import Collection

from smartcube.algs.cases import Case, case_of, kind_of, names_of
from smartcube.algs.letters import letter_of
from smartcube.cube import Permutation
from smartcube.cube.pieces import CORNERS, EDGES, PieceKind


def letter_pair(case: Case, scheme: str) -> str:
    return "".join(letter_of(sticker, scheme) for sticker in case[1:])


def cycle_name(case: Case) -> str:
    return " → ".join(names_of(case))


def pieces_moved(effect: Permutation, kind: PieceKind) -> int:
    return sum(effect(stickers[0]) != stickers[0] for stickers in kind.stickers)


def what_it_does(effect: Permutation, buffers: Collection[int] = ()) -> str:
    """Such as `cycles UFR → UBL → RDF`, told from the first of these buffers that it moves."""
    case = case_of(effect, next((each for each in buffers if effect(each) != each), None))
    if case and len(case) == 3:
        return f"cycles {cycle_name(case)}"
    if case:
        verb = "twists" if kind_of(case[0]) == CORNERS else "flips"
        return f"{verb} {' and '.join(names_of(case))}"
    counts = {kind.name: pieces_moved(effect, kind) for kind in (CORNERS, EDGES)}
    moved = " and ".join(f"{count} {name}s" for name, count in counts.items() if count)
    return f"disturbs {moved}" if moved else "changes nothing"
