"""`algs list`, `algs import` and `algs export`."""

from pathlib import Path
from typing import Annotated

import typer

from smartcube.algs.cost import Hands
from smartcube.algs.letters import SPEFFZ
from smartcube.cli.arguments import JsonFlag, read_schemes
from smartcube.cli.output import print_json, printable, tell
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.solver.plan import Options, Style

_DEFAULTS = Options()

algs = typer.Typer(help="The algorithms for 3-style: ours, and your own.", no_args_is_help=False)
commands = typer.Typer()
commands.add_typer(algs, name="algs")

HandsOption = Annotated[Hands, typer.Option(help="Which built-in algorithms fill the gaps.")]
Buffer = Annotated[str, typer.Option(metavar="STICKER", help="Your main buffer of this kind.")]
Letters = Annotated[
    str, typer.Option(metavar="SCHEME", help="Speffz, Chichu, or your 24 letters in Speffz order.")
]
EdgeLetters = Annotated[str, typer.Option(metavar="SCHEME", help="If the edges' letters differ.")]


@algs.command("list")
def list_algorithms(
    buffer: Annotated[
        str, typer.Option(metavar="STICKER", help="A corner or an edge, such as UFR or UF.")
    ] = _DEFAULTS.corner_buffer,
    hands: HandsOption = Hands.FAST,
    letters: Letters = SPEFFZ,
    edge_letters: EdgeLetters = "",
    as_json: JsonFlag = False,
) -> None:
    """The algorithm in use for each 3-cycle from a buffer."""
    from smartcube.algs.own.listing import listing
    from smartcube.storage.sheets import own_algorithms

    if len(buffer) == EDGES.sides:
        kind, options = EDGES, read_options(letters, edge_letters, hands, edge_buffer=buffer)
    else:
        kind, options = CORNERS, read_options(letters, edge_letters, hands, corner_buffer=buffer)
    listed = listing(options.sheet(own_algorithms()), options.buffer(kind), options.scheme)
    described = [
        {
            "stickers": each.stickers,
            "letters": each.letters,
            "notation": each.alg.written,
            "moves": each.moves,
            "source": "own" if each.own else "built-in",
        }
        for each in listed
    ]
    if as_json:
        print_json(described)
        return
    for each in listed:
        mark = "  (yours)" if each.own else ""
        print(f"{each.letters}  {' '.join(each.stickers)}  {each.alg.written}{mark}")


@algs.command("import")
def import_algorithms(
    file: Annotated[Path, typer.Argument(help="A workbook (.xlsx, .ods), a table or a list.")],
    corner_buffer: Buffer = _DEFAULTS.corner_buffer,
    edge_buffer: Buffer = _DEFAULTS.edge_buffer,
    as_json: JsonFlag = False,
) -> None:
    """Take your own algorithms from a file, and list the cells that look wrong."""
    from smartcube.storage.library import Library
    from smartcube.storage.sheets.importing import import_sheet, import_summary

    options = Options(corner_buffer=corner_buffer, edge_buffer=edge_buffer)
    with Library.open() as library:
        findings = import_sheet(library, file, options)
    if as_json:
        doubtful = [{"where": doubt.where, "reason": doubt.reason} for doubt in findings.doubts]
        pages = {"passed_over": findings.passed_over, "unchecked": findings.unchecked}
        print_json({"imported": len(findings.algs), "doubtful": doubtful, **pages})
        return
    for doubt in findings.doubts:
        print(printable(f"{doubt.where}: {doubt.reason}"))
    print(printable(import_summary(findings)))


@algs.command("export")
def export_algorithms(
    file: Annotated[Path, typer.Argument(help="Its name chooses .xlsx, .csv or .tsv.")],
    whole: Annotated[bool, typer.Option("--all", help="Fill the gaps with ours.")] = False,
    hands: HandsOption = Hands.FAST,
    corner_buffer: Buffer = _DEFAULTS.corner_buffer,
    edge_buffer: Buffer = _DEFAULTS.edge_buffer,
    letters: Letters = SPEFFZ,
    edge_letters: EdgeLetters = "",
    as_json: JsonFlag = False,
) -> None:
    """Write your own algorithms as a grid for each buffer."""
    from smartcube.storage.library import Library
    from smartcube.storage.sheets import own_algorithms
    from smartcube.storage.sheets.exporting import export_sheet

    options = read_options(letters, edge_letters, hands, corner_buffer, edge_buffer)
    with Library.open() as library:
        has_own = bool(own_algorithms(library))
        exported = export_sheet(library, file, options, whole=whole or not has_own)
    if not has_own:
        tell("You have no algorithms of your own yet, so these are the built-in ones.")
    if as_json:
        print_json({"exported": exported})
    else:
        print(printable(f"Wrote {exported:,} to {file}."))


def read_options(
    letters: str,
    edge_letters: str,
    hands: Hands,
    corner_buffer: str = _DEFAULTS.corner_buffer,
    edge_buffer: str = _DEFAULTS.edge_buffer,
) -> Options:
    letters, edge_letters = read_schemes(letters, edge_letters)
    return Options(
        Style.THREE_STYLE,
        corner_buffer=corner_buffer,
        edge_buffer=edge_buffer,
        letters=letters,
        edge_letters=edge_letters,
        hands=hands,
    )
