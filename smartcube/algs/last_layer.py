"""Sets of cases for the last layer. Each case is recognised by what its algorithm solves.

A new set is an entry in `GOALS`, one in `ALGORITHMS`, and its name in `CaseKind`.
"""

import re
from functools import cache

from smartcube.cube import Cube
from smartcube.cube.geometry import SOLVED_FACELETS
from smartcube.cube.pattern import Pattern
from smartcube.cube.permutation import MAX_POINTS

FIRST_TWO_LAYERS = Pattern.solved("DF DR DB DL FR FL BR BL DFR DFL DBR DBL")
_TOP = "UF UR UB UL UFR UFL UBR UBL"
GOALS = {
    "oll": FIRST_TWO_LAYERS & Pattern.oriented(_TOP),
    "pll": FIRST_TWO_LAYERS & Pattern.solved(_TOP),
}
"""What each set's algorithms reach. Only these stickers tell its cases apart."""
TOP_TURNS = tuple(Cube.of("U") ** times for times in range(4))
_AT_THE_ENDS = re.compile(r"^([Uy]\S* )+|( [Uy]\S*)+$")

# As listed by cubedex (github.com/poliva/cubedex).
ALGORITHMS = {
    "oll": {
        "1": "R U2 R2 F R F' U2 R' F R F'",
        "2": "F R U R' U' S R U R' U' f'",
        "3": "f R U R' U' f' U' F R U R' U' F'",
        "4": "f R U R' U' f' U F R U R' U' F'",
        "5": "r' U2 R U R' U r",
        "6": "r U2 R' U' R U' r'",
        "7": "r U R' U R U2 r'",
        "8": "r' U' R U' R' U2 r",
        "9": "R U R' U' R' F R2 U R' U' F'",
        "10": "R U R' U R' F R F' R U2 R'",
        "11": "S R U R' U R U2 R' U2 S'",
        "12": "S R' U' R U' R' U2 R U2 S'",
        "13": "F U R U2 R' U' R U R' F'",
        "14": "R' F R U R' F' R F U' F'",
        "15": "R' F' R L' U' L U R' F R",
        "16": "r U r' R U R' U' r U' r'",
        "17": "R U R' U R' F R F' U2 R' F R F'",
        "18": "R U2 R2 F R F' U2 M' U R U' r'",
        "19": "M U R U R' U' M' R' F R F'",
        "20": "M U R U R' U' M2 U R U' r'",
        "21": "R U R' U R U' R' U R U2 R'",
        "22": "R U2 R2 U' R2 U' R2 U2 R",
        "23": "R2 D R' U2 R D' R' U2 R'",
        "24": "r U R' U' r' F R F'",
        "25": "F' r U R' U' r' F R",
        "26": "R U2 R' U' R U' R'",
        "27": "R U R' U R U2 R'",
        "28": "r U R' U' M U R U' R'",
        "29": "S' R U R' U' R' F R F' U S",
        "30": "F U R U2 R' U' R U2 R' U' F'",
        "31": "R' U' F U R U' R' F' R",
        "32": "S R U R' U' R' F R f'",
        "33": "R U R' U' R' F R F'",
        "34": "R U R' U' B' R' F R F' B",
        "35": "R U2 R2 F R F' R U2 R'",
        "36": "L' U' L U' L' U L U L F' L' F",
        "37": "F R U' R' U' R U R' F'",
        "38": "R U R' U R U' R' U' R' F R F'",
        "39": "L F' L' U' L U F U' L'",
        "40": "R' F R U R' U' F' U R",
        "41": "R U R' U R U2 R' F R U R' U' F'",
        "42": "F S' R U R' U' F' U S",
        "43": "f' L' U' L U f",
        "44": "f R U R' U' f'",
        "45": "F R U R' U' F'",
        "46": "R' U' R' F R F' U R",
        "47": "F' L' U' L U L' U' L U F",
        "48": "f U R U' R' U R U' R' f'",
        "49": "r U' r2 U r2 U r2 U' r",
        "50": "r' U r2 U' r2 U' r2 U r'",
        "51": "F U R U' R' U R U' R' F'",
        "52": "R' F' U' F U' R U R' U R",
        "53": "r' U' R U' R' U R U' R' U2 r",
        "54": "r U R' U R U' R' U R U2 r'",
        "55": "R' F U R U' R2 F' R2 U R' U' R",
        "56": "F R U R' U' F' r U R' U' r' F R F'",
        "57": "R U R' U' M' U R U' r'",
    },
    "pll": {
        "Aa": "x R' U R' D2 R U' R' D2 R2 x'",
        "Ab": "x R2 D2 R U R' D2 R U' R x'",
        "E": "x' R U' R' D R U R' D' R U R' D R U' R' D' x",
        "F": "R' U' F' R U R' U' R' F R2 U' R' U' R U R' U R",
        "Ga": "R2 U R' U R' U' R U' R2 D U' R' U R D'",
        "Gb": "R' U' R U D' R2 U R' U R U' R U' R2 D",
        "Gc": "R2 U' R U' R U R' U R2 U D' R U' R' D",
        "Gd": "R U R' U' D R2 U' R U' R' U R' U R2 D'",
        "H": "M2 U' M2 U2 M2 U' M2",
        "Ja": "R' U L' U2 R U' R' U2 R L",
        "Jb": "R U R' F' R U R' U' R' F R2 U' R'",
        "Na": "F' R U R' U' R' F R2 F U' R' U' R U F' R'",
        "Nb": "r' D' F r U' r' F' D r2 U r' U' r' F r F'",
        "Ra": "R U' R' U' R U R D R' U' R D' R' U2 R'",
        "Rb": "R2 F R U R U' R' F' R U2 R' U2 R",
        "T": "R U R' U' R' F R2 U' R' U' R U R' F'",
        "Ua": "R U R' U R' U' R2 U' R' U R' U R",
        "Ub": "R' U R' U' R' U' R' U R U R2",
        "V": "R' U R U' R' f' U' R U2 R' U' R U' R' f R",
        "Y": "F R U' R' U' R U R' F' R U R' U' R' F R F'",
        "Z": "M' U' M2 U' M2 U' M' U2 M2",
    },
}


def without_top_turns(moves: str) -> str:
    """Those at either end, which depend on the angle that the case was met from."""
    return _AT_THE_ENDS.sub("", moves)


def name_on_top(step: str, cube: Cube) -> str | None:
    """The `oll` or `pll` that a cube shows from any angle, if its first two layers are solved."""
    return _names_by_sign(step).get(_sign(step, cube)) if FIRST_TWO_LAYERS.matches(cube) else None


@cache
def telling_stickers(step: str) -> frozenset[int]:
    return frozenset(sticker for sticker, _ in GOALS[step].goals)


def _sign(step: str, cube: Cube) -> bytes:
    """The colour at each place, if one of those stickers is there."""
    return cube.stickers.inverse().images(54).translate(_colours(step))


@cache
def _colours(step: str) -> bytes:
    telling = telling_stickers(step)
    return bytes(ord(SOLVED_FACELETS[at]) if at in telling else 0 for at in range(MAX_POINTS))


@cache
def _names_by_sign(step: str) -> dict[bytes, str]:
    cubes = {name: Cube.of(algorithm).inverse() for name, algorithm in ALGORITHMS[step].items()}
    return {
        _sign(step, before * cube * after): name
        for name, cube in cubes.items()
        for before in TOP_TURNS
        for after in TOP_TURNS
    }
