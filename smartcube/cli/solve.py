"""`solve`."""

import time
from pathlib import Path
from typing import Annotated

import typer

from smartcube.algs.sheet import OwnAlgorithms
from smartcube.cli.arguments import (
    MAX_BATCH_CHARACTERS,
    CornerMethod,
    EdgeMethod,
    Floating,
    JsonFlag,
    ParitySwap,
    read_batch,
    read_frame,
    read_schemes,
    read_text,
)
from smartcube.cli.output import print_json
from smartcube.cube import Cube
from smartcube.cube.alg import htm, spell, stm
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Hands, Options, Plan, Step, Style

_DEFAULTS = Options()

commands = typer.Typer()


@commands.command()
def solve(
    scramble: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="SCRAMBLE", help="Moves made with white up and green in front, or a state."
        ),
    ] = None,
    state: Annotated[
        str | None, typer.Option(metavar="LETTERS", help="54 letters, in URFDLB order.")
    ] = None,
    batch: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A scramble or state on each line; - is standard input."),
    ] = None,
    style: Annotated[Style, typer.Option(help="How to solve.")] = _DEFAULTS.style,
    hands: Annotated[
        Hands | None,
        typer.Option(help="Whose algorithms to use.", show_default="fewest, or fast in 3style"),
    ] = _DEFAULTS.hands,
    slices: Annotated[bool, typer.Option(help="Allow slices and wide turns.")] = _DEFAULTS.slices,
    hold: Annotated[
        str, typer.Option(metavar="COLOURS", help="On top and in front, while you solve.")
    ] = "white green",
    corner_buffer: Annotated[
        str, typer.Option(metavar="STICKER", help="For 3style.")
    ] = _DEFAULTS.corner_buffer,
    edge_buffer: Annotated[
        str, typer.Option(metavar="STICKER", help="For 3style.")
    ] = _DEFAULTS.edge_buffer,
    letters: Annotated[
        str,
        typer.Option(metavar="SCHEME", help="Speffz, Chichu, or your 24 letters in Speffz order."),
    ] = _DEFAULTS.letters,
    edge_letters: Annotated[
        str, typer.Option(metavar="SCHEME", help="The edges' letters, if they differ.")
    ] = _DEFAULTS.edge_letters,
    corners_first: Annotated[
        bool, typer.Option("--corners-first", help="For 3style, which begins with edges.")
    ] = _DEFAULTS.corners_first,
    edge_method: EdgeMethod = _DEFAULTS.edge_method,
    corner_method: CornerMethod = _DEFAULTS.corner_method,
    parity_swap: ParitySwap = "",
    floating_edges: Floating = "",
    floating_corners: Floating = "",
    as_json: JsonFlag = False,
) -> None:
    """Plan a solve by commutators, and explain each step."""
    letters, edge_letters = read_schemes(letters, edge_letters)
    options = Options(
        style,
        slices,
        read_frame(hold),
        corner_buffer,
        edge_buffer,
        letters,
        hands,
        edge_letters,
        corners_first,
        edge_method,
        corner_method,
        parity_swap,
        floating_edges,
        floating_corners,
    )
    cubes = _cubes(scramble, state, batch)

    from smartcube.solver.planner import plan

    own = _own_algorithms() if style is Style.THREE_STYLE else ()
    # The shortest commutators were not made for hands, and say nothing of how to turn them.
    directed = options.hands_in_use != Hands.FEWEST
    for number, cube in enumerate(cubes, start=1):
        began = time.perf_counter()
        found = plan(cube, options, own)
        if as_json:
            print_json(_described(found, time.perf_counter() - began, directed))
            continue
        if batch:
            print(f"\nCube {number} of {len(cubes)}")
        _show(found, options.scheme, directed)


def _own_algorithms() -> OwnAlgorithms:
    """Planning alone makes no library."""
    from smartcube.storage.library.store import library_path
    from smartcube.storage.sheets import own_algorithms

    return own_algorithms() if library_path().exists() else ()


def _cubes(scramble: list[str] | None, state: str | None, batch: Path | None) -> list[Cube]:
    match scramble, state, batch:
        case [_, *_] as words, None, None:
            return [Cube.read(" ".join(words))]
        case None, str(facelets), None:
            return [Cube.from_facelets("".join(facelets.upper().split()))]
        case None, None, Path() as path:
            return read_batch(read_text(path, MAX_BATCH_CHARACTERS, dash_is_stdin=True))
    raise SmartcubeError("Give exactly one of a scramble, --state and --batch.")


def _described(plan: Plan, seconds: float, directed: bool) -> dict[str, object]:
    return {
        "state": plan.start.facelets,
        "steps": [_described_step(step, directed) for step in plan.steps],
        "stm": stm(plan.moves),
        "htm": htm(plan.moves),
        "seconds": round(seconds, 6),
        "memo": plan.memo,
    }


def _described_step(step: Step, directed: bool) -> dict[str, str]:
    described = {
        "kind": step.kind,
        "notation": step.alg.notation(directed),
        "moves": spell(step.moves, directed),
        "label": step.label,
    }
    return {**described, "reason": step.reason} if step.reason else described


def _show(plan: Plan, letters: str, directed: bool) -> None:
    from smartcube.solver.explain import explain_plan

    if not plan.steps:
        print("This cube is already solved.")
        return
    print(f"Hold the cube with {plan.frame}.")
    if plan.memo:
        print(f"Memo. {plan.memo}")
    explained = zip(plan.steps, explain_plan(plan, letters), strict=True)
    for number, (step, explanation) in enumerate(explained, start=1):
        print(f"\n{number:>2}. {explanation.title}")
        forms = dict.fromkeys([step.alg.notation(directed), spell(step.moves, directed)])
        # Each line once, since an explanation may itself give the reason.
        lines = dict.fromkeys([" = ".join(forms), step.reason, *explanation.lines()])
        for line in filter(None, lines):
            print(f"    {line}")
    print(f"\nSolved in {stm(plan.moves)} STM, {htm(plan.moves)} HTM.")
