"""Makes a drill from a case's name and a seed.

A name is `oll 27`, `pll T`, or stickers as the person holds the cube: three that cycle
(`UFR UBL RDF`), two whose pieces twist or flip, or two of each kind that swap for parity.
"""

from collections.abc import Collection
from random import Random

from smartcube.algs.cases import cycles_from, kind_of, names_of
from smartcube.algs.sheet import Sheet
from smartcube.analysis import last_layer
from smartcube.cube.alg import Alg
from smartcube.cube.frame import FRAMES, Frame
from smartcube.cube.geometry import CENTRES, sticker_name
from smartcube.cube.notation import parse
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.cube.state import Cube
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Options
from smartcube.training.records import Drill, Showing

LAST_LAYER_STEPS = ("oll", "pll")
TOP_TURNS = tuple(Cube.of("U") ** times for times in range(4))

_STICKERS = {sticker_name(at): at for at in range(54) if at not in CENTRES.values()}


def drill_for(
    case: str,
    seed: int,
    options: Options,
    own: tuple[str, ...] = (),
    showing: Showing = Showing.BOTH,
    tops: Collection[str] = "URFDLB",
) -> Drill:
    """`own` are the user's algorithms. A last layer has one of the centres in `tops` on top."""
    grip = options.frame.up, options.frame.front
    if not is_drillable(case):
        raise SmartcubeError(f"There is no drill for the case {case[:40]!r}.")
    step, _, name = case.partition(" ")
    if step in LAST_LAYER_STEPS:
        rng = Random(f"{case} {seed}")
        known = last_layer.CASES[step, name]
        frame = rng.choice([frame for frame in FRAMES if frame.up in tops] or FRAMES)
        position = _last_layer(known, rng).facelets
        label, colours = f"{step.upper()} {name}", (frame.up, frame.front)
        return Drill(case, label, position, known.algorithm, grip, colours, Showing.PICTURE)
    stickers = _stickers(case)
    alg = _algorithm(stickers, options.sheet(own))
    position = Cube.of(alg).inverse().facelets
    return Drill(case, letters_of(case, options), position, alg.written, grip, grip, showing)


def check(drill: Drill) -> None:
    """Raises SmartcubeError or ValueError for one that cannot be played."""
    if not is_drillable(drill.case):
        raise SmartcubeError(f"There is no drill for the case {drill.case[:40]!r}.")
    Cube.from_facelets(drill.position).after(parse(drill.algorithm).moves, Frame(*drill.grip))
    Frame(*drill.colours)


def cases_from(buffer: int, targets: Collection[int] | None = None) -> list[str]:
    """The 378 or 440 letter pairs, or only those with one of these stickers in them."""
    cases = cycles_from(buffer)
    return [" ".join(names_of(c)) for c in cases if targets is None or set(c[1:]) & set(targets)]


def last_layer_cases(step: str) -> list[str]:
    return [f"{step} {name}" for of_step, name in last_layer.CASES if of_step == step]


def case_name(step: str, case: str) -> str:
    """The name for a step of an analysis, whose last-layer cases are only `27` or `T`."""
    return f"{step} {case}" if step in LAST_LAYER_STEPS else case


def is_drillable(case: str) -> bool:
    step, _, name = case.partition(" ")
    if step in LAST_LAYER_STEPS:
        return (step, name) in last_layer.CASES
    if not all(name in _STICKERS for name in case.split()):
        return False
    sides = sorted(map(len, case.split()))
    pieces = {frozenset(name) for name in case.split()}
    shapes = ([2, 2], [3, 3], [2, 2, 2], [3, 3, 3], [2, 2, 3, 3])
    return sides in shapes and len(pieces) == len(sides)


def family_of(case: str) -> str:
    """Cases of one family take about as long as each other."""
    step, *others = case.split()
    if step in LAST_LAYER_STEPS:
        return step
    if len(others) == 3:
        return "parity"
    cycled, turned = ("corners", "twist") if len(step) == 3 else ("edges", "flip")
    return cycled if len(others) == 2 else turned


def letters_of(case: str, options: Options) -> str:
    """Such as `AB`. A buffer other than the usual one comes first, in brackets."""
    stickers = _stickers(case)
    if len(stickers) == 3:
        buffer, *targets = map(options.letter_of, stickers)
        is_usual = stickers[0] == options.buffer(kind_of(stickers[0]))
        return ("" if is_usual else f"({buffer})") + "".join(targets)
    return f"{family_of(case).title()} {' '.join(map(options.letter_of, stickers))}"


def _stickers(case: str) -> tuple[int, ...]:
    return tuple(_STICKERS[name] for name in case.split())


def _algorithm(stickers: tuple[int, ...], sheet: Sheet) -> Alg:
    if len(stickers) < 4:
        return sheet[stickers].alg
    (a, b), (c, d) = ([s for s in stickers if s in kind.places] for kind in (CORNERS, EDGES))
    return sheet.swap((a, b), (c, d))


def _last_layer(case: last_layer.LastLayerCase, rng: Random) -> Cube:
    """The case from any angle. An OLL's pieces are in any order, as they would be in a solve."""
    cube = rng.choice(TOP_TURNS) * case.cube * rng.choice(TOP_TURNS)
    if case.step == "pll":
        return cube
    orders = [known.cube for known in last_layer.CASES.values() if known.step == "pll"]
    return rng.choice(TOP_TURNS) * rng.choice(orders) * cube
