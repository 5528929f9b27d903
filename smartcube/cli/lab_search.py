"""`smartcube lab anneal` and `smartcube lab evolve`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from smartcube.cli.arguments import JsonFlag, Seed
from smartcube.cli.output import print_facts, print_json
from smartcube.lab.methods import GENERATIONS, POCKET_NOTE, Energy, Mutation

if TYPE_CHECKING:
    from smartcube.lab.attempt import Attempt

Scramble = Annotated[str, typer.Argument(help="A scramble, or a state of 54 letters.")]


def anneal(
    scramble: Scramble,
    energy: Annotated[
        Energy, typer.Option(help="The two with distance are the original experiment's.")
    ] = Energy.BONDS,
    steps: Annotated[int | None, typer.Option(min=0, help="Give up after this many.")] = None,
    seed: Seed = 0,
    as_json: JsonFlag = False,
) -> None:
    """Solve the corners, as a pocket cube, by simulated annealing."""
    from smartcube.cube import Cube
    from smartcube.lab.anneal import anneal
    from smartcube.lab.pocket import describe_optimum, optimum

    cube = Cube.read(scramble)
    result = _watch(anneal(cube, energy, seed, steps))
    if as_json:
        print_json(
            {**_summary(result), "energy": result.history[-1][1], "optimum": str(optimum(cube))}
        )
    else:
        print_facts({**_facts(result), "Optimum": describe_optimum(cube), "Note": POCKET_NOTE})


def evolve(
    scramble: Scramble,
    mutation: Annotated[
        Mutation, typer.Option(help="Random turns are the original experiment's.")
    ] = Mutation.COMMUTATOR,
    generations: Annotated[int, typer.Option(min=0, help="Give up after this many.")] = GENERATIONS,
    seed: Seed = 0,
    as_json: JsonFlag = False,
) -> None:
    """Solve the whole cube with a genetic algorithm."""
    from smartcube.cube import Cube
    from smartcube.lab.evolve import evolve

    result = _watch(evolve(Cube.read(scramble), mutation, seed, generations))
    if as_json:
        print_json({**_summary(result), "generations": result.history[-1][0]})
    else:
        print_facts(_facts(result))


def _watch(run: Iterable[Attempt]) -> Attempt:
    """Let a run finish, showing how it stands on a terminal's standard error."""
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("") as status:
        for attempt in run:
            status.update(Text(f"{attempt.standing} Ctrl+C stops."))
    return attempt


def _summary(result: Attempt) -> dict[str, object]:
    return {"solved": result.solved, "moves": str(result.alg), "tried": result.tried}


def _facts(result: Attempt) -> dict[str, str]:
    return {"Result": result.verdict, "Moves": str(result.alg) or "none"}
