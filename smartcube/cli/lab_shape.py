"""`smartcube lab shape`."""

from pathlib import Path
from random import Random
from typing import Annotated

import typer

from smartcube.cli.arguments import JsonFlag, Seed, read_text
from smartcube.cli.output import print_facts, print_json
from smartcube.errors import SmartcubeError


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
    from smartcube.lab.shapes.notation import MAX_CHARACTERS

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
