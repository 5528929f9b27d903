"""`smartcube explain`, and the `smartcube lab` group."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from smartcube.cli.arguments import JsonFlag, Seed, read_text
from smartcube.cli.output import print_facts, print_json
from smartcube.errors import SmartcubeError
from smartcube.lab.methods import GENERATIONS, POCKET_NOTE, Energy, Mutation

if TYPE_CHECKING:
    from smartcube.lab.attempt import Attempt

commands = typer.Typer()
lab = typer.Typer(help="The mathematics of the cube, to run.", no_args_is_help=True)
commands.add_typer(lab, name="lab")
Scramble = Annotated[str, typer.Argument(help="A scramble, or a state of 54 letters.")]


@commands.command()
def explain(
    alg: Annotated[str, typer.Argument(help="""Such as "[R U R', D]" or "(1 2 3)(4 5)".""")],
    as_json: JsonFlag = False,
) -> None:
    """Show what an algorithm or a permutation does, and why a commutator moves so little."""
    from smartcube.cube.alg import spell
    from smartcube.lab import explore
    from smartcube.lab.cycle_notation import is_cycle_notation

    if is_cycle_notation(alg):
        _explain_permutation(alg, as_json)
        return
    found = explore.explain(alg)
    overlap = found.overlap
    moves = spell(found.alg.moves)
    if not as_json:
        print_facts(
            {"Moves": moves or "none", **found.facts(), **(overlap.facts() if overlap else {})}
        )
        return
    print_json(
        {
            "moves": moves,
            "state": found.cube.facelets,
            "order": found.order,
            "parity": found.parity,
            "inverse": spell(found.alg.inverse().moves),
            "corners": [cycle._asdict() for cycle in found.corners],
            "edges": [cycle._asdict() for cycle in found.edges],
            "split": [cycle.stickers for cycle in found.split],
            "brackets": found.brackets and str(found.brackets),
            "overlap": overlap and overlap.pieces(),
        }
    )


def _explain_permutation(text: str, as_json: bool) -> None:
    from smartcube.lab.cycle_notation import read_permutation
    from smartcube.lab.permutations import permutation_facts, split

    term = read_permutation(text)
    if not as_json:
        print_facts(permutation_facts(term))
        return
    whole = term.value
    three_cycles, swaps = split(whole)
    print_json(
        {
            "cycles": whole.cycles(),
            "order": whole.order,
            "parity": whole.parity,
            "inverse": str(whole.inverse()),
            "split": [*three_cycles, *swaps],
        }
    )


@lab.command()
def cycle(
    stickers: Annotated[tuple[str, str, str], typer.Argument(help="Such as UFR RDF UBL.")],
    slices: Annotated[bool, typer.Option(help="Allow slice turns.")] = True,
    as_json: JsonFlag = False,
) -> None:
    """Find the best commutator for three stickers."""
    from smartcube.lab.explore import best_commutator

    explain(str(best_commutator(*stickers, slices)), as_json)


@lab.command()
def count(
    generators: Annotated[
        list[str] | None,
        typer.Argument(help="""Count what these alone reach: R U, or "R U R', D"."""),
    ] = None,
    state: Annotated[
        str | None, typer.Option(help="Also say which of the 12 orbits these 54 letters are in.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Count the positions, or those that some moves reach."""
    from smartcube.lab import count

    cube = None if state is None else count.read_assembled(state)
    result: dict[str, object]
    if generators:
        order = count.subgroup_order(" ".join(generators))
        result, facts = {"order": order}, {"Order": f"{order:,}"}
    else:
        steps, (by_turns, classes) = count.derivation(), count.confirmations()
        result = {
            "order": steps[-1].value,
            "steps": [step._asdict() for step in steps],
            "schreier_sims": by_turns.value,
            "up_to_symmetry": classes.value,
        }
        facts = {step.formula: step.fact for step in (*steps, by_turns, classes)}
    if cube:
        result["orbit"], facts["This cube"] = cube.orbit._asdict(), count.describe_orbit(cube)
    if as_json:
        print_json(result)
    else:
        print_facts(facts)


@lab.command()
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


@lab.command()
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


@lab.command()
def shape(
    sizes: Annotated[
        list[int] | None,
        typer.Argument(help="A chain of polygons, such as 4 3 5. With none, the Rubik's Square."),
    ] = None,
    file: Annotated[Path | None, typer.Option(help="Any shape: one cycle of edges a line.")] = None,
    position: Annotated[
        str | None,
        typer.Option(help="Solve this: the piece on each edge, from the lowest edge up."),
    ] = None,
    scramble: Annotated[bool, typer.Option("--scramble", help="Solve a random position.")] = False,
    swap: Annotated[
        tuple[int, int] | None, typer.Option(help="Show the line move that swaps two edges.")
    ] = None,
    seed: Seed = 0,
    as_json: JsonFlag = False,
) -> None:
    """Decide whether a 2D Rubik's shape is complete, and solve it."""
    from smartcube.lab import shapes
    from smartcube.lab.shapes.shape import MAX_CHARACTERS

    if (sizes and file) or (scramble and position is not None):
        both = "sizes or --file" if sizes and file else "--position or --scramble"
        raise SmartcubeError(f"Give {both}, not both.")
    if file:
        chosen = shapes.read_shape(read_text(file, MAX_CHARACTERS))
    else:
        chosen = shapes.Shape.chain(sizes) if sizes else shapes.SQUARE
    result: dict[str, object] = {
        "order": chosen.order,
        "complete": chosen.is_complete,
        "edges": len(chosen.edges),
        "polygons": chosen.polygons,
    }
    facts = {"Polygons": str(chosen), "Order": f"{chosen.order:,}", "Group": chosen.verdict}
    for name, word in shapes.named_moves(chosen).items():
        facts[name] = chosen.describe(word)
    if swap:
        word = shapes.line_move(chosen, *swap)
        result["line_move"], facts["Line move"] = shapes.spell(word), chosen.describe(word)
    if scramble or position is not None:
        start = (
            chosen.scrambled(Random(seed))
            if position is None
            else shapes.read_position(chosen, position)
        )
        pieces, solution = chosen.pieces(start), shapes.solve(chosen, start)
        result |= {"position": pieces, "solution": shapes.spell(solution.word)}
        facts |= {"Position": " ".join(map(str, pieces)), "Solution": str(solution)}
    if as_json:
        print_json(result)
    else:
        print_facts(facts)
