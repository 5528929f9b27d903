"""`smartcube explain`, and the `smartcube lab` group."""

from typing import Annotated

import typer

from smartcube.cli import lab_search, lab_shape
from smartcube.cli.arguments import JsonFlag
from smartcube.cli.output import print_facts, print_json

commands = typer.Typer()
lab = typer.Typer(help="The mathematics of the cube, to run.", no_args_is_help=True)
commands.add_typer(lab, name="lab")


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


for command in (lab_search.anneal, lab_search.evolve, lab_shape.shape):
    lab.command()(command)
