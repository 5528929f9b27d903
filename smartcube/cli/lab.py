"""`smartcube explain`, and the `smartcube lab` group."""

from typing import Annotated

import typer

from smartcube.cli import lab_search, lab_shape
from smartcube.cli.lab_output import print_facts
from smartcube.cli.output import JsonFlag, print_json

commands = typer.Typer()
lab = typer.Typer(help="The mathematics of the cube, to run.", no_args_is_help=True)
commands.add_typer(lab, name="lab")


@commands.command()
def explain(
    alg: Annotated[str, typer.Argument(help="""Such as "R U" or "[R U R', D]".""")],
    as_json: JsonFlag = False,
) -> None:
    """Show what an algorithm does, and why a commutator moves so little."""
    from smartcube.cube.alg import spell
    from smartcube.lab import explore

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


@lab.command()
def cycle(
    stickers: Annotated[tuple[str, str, str], typer.Argument(help="Such as UFR RDF UBL.")],
    slices: Annotated[bool, typer.Option(help="Allow slice turns.")] = True,
    as_json: JsonFlag = False,
) -> None:
    """Find the best commutator that sends each of three stickers to the next."""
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
    """Derive the number of positions, or count those that some moves reach."""
    from smartcube.lab.burnside import count_up_to_symmetry
    from smartcube.lab.count import derivation, describe_orbit, read_assembled, subgroup_order

    cube = None if state is None else read_assembled(state)
    steps = derivation()
    result: dict[str, object]
    if generators:
        order = subgroup_order(" ".join(generators))
        result, facts = {"order": order}, {"Order": f"{order:,}"}
    else:
        order, classes = subgroup_order(), count_up_to_symmetry()
        result = {
            "order": steps[-1].value,
            "steps": [step._asdict() for step in steps],
            "schreier_sims": order,
            "up_to_symmetry": classes,
        }
        facts = {
            **{f"{step.what}: {step.formula}": step.figure for step in steps},
            "Schreier-Sims on the six turns": f"{order:,}",
            "Up to the 48 symmetries (Burnside)": f"{classes:,}",
        }
    if cube:
        result["orbit"], facts["This cube"] = cube.orbit._asdict(), describe_orbit(cube)
    if as_json:
        print_json(result)
    else:
        print_facts(facts)


for command in (lab_search.anneal, lab_search.evolve, lab_shape.shape):
    lab.command()(command)
