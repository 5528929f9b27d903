"""`import`, `export`, `history` and `scramble`."""

import sys
from pathlib import Path
from random import Random
from typing import Annotated, TypeVar

import msgspec
import typer

from smartcube.cli.output import JsonFlag, print_json, printable, tell
from smartcube.cube import Cube
from smartcube.solver.scramble import random_scramble
from smartcube.solves.solve import Solve
from smartcube.solves.statistics import AVERAGE_SIZES
from smartcube.solves.text import counted, format_date
from smartcube.storage.library import (
    DNF,
    Library,
    Statistics,
    format_result,
    format_time,
    links,
    transfer,
)

T = TypeVar("T")
Session = Annotated[str | None, typer.Option(metavar="NAME", help="Only this session's solves.")]

_SHOWN = 20

commands = typer.Typer()


@commands.command()
def scramble(
    count: Annotated[int, typer.Option("-n", "--count", min=1, help="How many.")] = 1,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same ones.")] = None,
    json: JsonFlag = False,
) -> None:
    """Print random-state scrambles, one a line."""
    rng = Random(seed)
    for _ in range(count):
        alg = random_scramble(rng)
        if json:
            print_json({"scramble": str(alg), "state": Cube.of(alg).facelets})
        else:
            print(alg, flush=True)


@commands.command("import")
def import_solves(
    file: Annotated[Path, typer.Argument(help="An export from csTimer, Cubeast or smartcube.")],
    json: JsonFlag = False,
) -> None:
    """Add solves to the library. Those already there are left as they are."""
    with Library.open() as library:
        report = _with_progress_bar("Importing", transfer.import_file(library, file))
    if json:
        print_json(report)
        return
    for skipped in report.skipped:
        print(printable(f"Skipped {skipped.where}: {skipped.reason}"))
    print(report)


@commands.command()
def export(
    file: Annotated[Path | None, typer.Argument(help="Standard output if left out.")] = None,
    kind: Annotated[
        transfer.Format | None,
        typer.Option("--format", help="By default csv for a .csv file, else cstimer."),
    ] = None,
    session: Session = None,
) -> None:
    """Write your solves as csTimer's JSON, or as CSV."""
    with Library.open() as library:
        if file is None or str(file) == "-":
            work = transfer.export(library, kind or transfer.Format.CSTIMER, session)
            data = _with_progress_bar("Exporting", work).data
            sys.stdout.buffer.write(data)
        else:
            saving = transfer.export_file(library, file, kind, session)
            solves = _with_progress_bar("Exporting", saving)
            tell(f"Exported {counted(solves, 'solve')} to {file}.")


@commands.command()
def history(
    solve_id: Annotated[
        int | None, typer.Option("--id", min=1, max=2**63 - 1, help="Show one solve in full.")
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option("-n", "--limit", min=0, help=f"List the latest N: {_SHOWN}, or all in JSON."),
    ] = None,
    session: Session = None,
    demo: Annotated[bool, typer.Option("--demo", help="The demo's solves instead.")] = False,
    json: JsonFlag = False,
) -> None:
    """List solves, oldest first, with their statistics."""
    with Library.open() as library:
        if solve_id is not None:
            _show_solve(solve_id, library.get(solve_id), json)
            return
        session_id = None if session is None else library.session_named(session, demo=demo).id
        found = library.history(session_id, demo=demo)
        if limit is None:
            limit = len(found.ids) if json else _SHOWN
        solves = library.solves(found.ids[max(len(found.ids) - limit, 0) :])
        if json:
            # Encoding each as it is read keeps millions of turns out of memory.
            listed = [msgspec.Raw(msgspec.json.encode(_described(*each))) for each in solves]
            print_json({"solves": listed, **_figures(found.statistics)})
        elif found.ids:
            print(f"{'id':>7}  {'time':>9}  {'date':16}  scramble")
            for each in solves:
                print(_line(*each))
            print(f"\n{_summary(found.statistics)}")
        else:
            print("No solves yet. Run `smartcube` to time one, or `smartcube import FILE`.")


def _with_progress_bar(doing: str, work: transfer.Progress[T]) -> T:
    if not sys.stderr.isatty():
        return transfer.finish(work)
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(doing, total=1)
        return transfer.finish(work, lambda share: bar.update(task, completed=share))


def _described(solve_id: int, solve: Solve) -> dict[str, object]:
    return {"id": solve_id, "result": solve.result, **msgspec.structs.asdict(solve)}


def _figures(statistics: Statistics) -> dict[str, object]:
    times = {"best": statistics.best, "mean": statistics.mean}
    for size in AVERAGE_SIZES:
        times[f"ao{size}"] = statistics.current_average(size)
        times[f"best_ao{size}"] = statistics.best_average(size)
    return {
        "count": len(statistics.singles),
        "dnfs": statistics.dnfs,
        **{name: "DNF" if time == DNF else time for name, time in times.items()},
    }


def _line(solve_id: int, solve: Solve) -> str:
    line = f"{solve_id:7}  {format_result(solve):>9}  {format_date(solve.date):16}  "
    return printable(line + solve.scramble + (solve.comment and f"  // {solve.comment}"))


def _summary(statistics: Statistics) -> str:
    lines = [
        f"{counted(len(statistics.singles), 'solve')}, {statistics.dnfs:,} DNF",
        f"best   {format_time(statistics.best):>8}",
        f"mean   {format_time(statistics.mean):>8}",
    ]
    for size in statistics.sizes:
        now, best = statistics.current_average(size), statistics.best_average(size)
        lines.append(f"ao{size:<5}{format_time(now):>8}  (best {format_time(best)})")
    return "\n".join(lines)


def _show_solve(solve_id: int, solve: Solve, json: bool) -> None:
    setup, alg = links.setup(solve), links.reconstruction(solve)
    urls = {
        "twizzle": links.twizzle_link(setup, alg),
        "alg_cubing": links.alg_cubing_link(setup, alg),
    }
    if json:
        print_json(_described(solve_id, solve) | urls)
        return
    lines = [_line(solve_id, solve).strip(), *alg.splitlines()]
    if solve.turns_per_second:
        lines.append(f"{counted(len(solve.turns), 'turn')}, {solve.turns_per_second:.2f} a second")
    for step in solve.steps:
        thinking, turning = format_time(step.thinking_ms), format_time(step.turning_ms)
        lines.append(f"{thinking:>7} thinking {turning:>7} turning  {step.label}")
    print("\n".join(map(printable, [*lines, *urls.values()])))
