"""`import`, `export`, `history` and `scramble`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import Annotated, TypeVar

import msgspec
import typer

from smartcube.cli.arguments import JsonFlag
from smartcube.cli.output import print_json, printable, tell
from smartcube.cube import Cube
from smartcube.cube.words import counted
from smartcube.solver.scramble import random_scramble
from smartcube.solves.solve import Event, Solve
from smartcube.solves.statistics import AVERAGE_SIZES, DNF, History, Statistics, average_name
from smartcube.solves.text import (
    format_date,
    format_rate,
    format_result,
    format_time,
    guided_summary,
    move_facts,
    why_practice,
)
from smartcube.storage.library import Library, cstimer, transfer, urls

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
    file: Annotated[
        Path,
        typer.Argument(help="An export from csTimer, Cubeast, Twisty Timer, acubemy or smartcube."),
    ],
    session: Session = None,
    event: Annotated[Event | None, typer.Option(help="Take them all as this event.")] = None,
    json: JsonFlag = False,
) -> None:
    """Add solves to the library. Those already there are left as they are."""
    with Library.open() as library:
        try:
            work = transfer.import_file(library, file, session, event)
            _print_report(_with_progress_bar("Importing", work), json)
        except transfer.AllSkippedError as failure:
            _print_report(failure.report, json)
            raise


def _print_report(report: transfer.ImportReport, json: bool) -> None:
    if json:
        left = [{"where": each.where, "reason": each.reason} for each in report.skipped]
        print_json({"imported": report.imported, "duplicates": report.duplicates, "skipped": left})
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
        kind = kind or transfer.Format.of(file or Path())
        if file is None or str(file) == "-":
            _with_progress_bar(
                "Exporting", transfer.export(library, sys.stdout.buffer, kind, session)
            )
            sys.stdout.buffer.flush()
        else:
            saving = transfer.export_file(library, file, kind, session)
            solves = _with_progress_bar("Exporting", saving)
            tell(f"Exported {counted(solves, 'solve')} to {file}.")
    if kind is transfer.Format.CSTIMER and (file or sys.stderr.isatty()):
        tell(cstimer.HOW_TO_IMPORT)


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
    event: Annotated[Event | None, typer.Option(help="Only this event's solves.")] = None,
    demo: Annotated[bool, typer.Option("--demo", help="The demo's solves instead.")] = False,
    json: JsonFlag = False,
) -> None:
    """List solves, oldest first, with the statistics of each event."""
    with Library.open() as library:
        if solve_id is not None:
            _show_solve(library, solve_id, json)
            return
        session_id = None if session is None else library.session_named(session, demo=demo).id
        events = [event] if event else library.events(session_id, demo=demo) or [Event.TWO_HANDED]
        histories = [library.history(session_id, each, demo=demo) for each in events]
        ids = histories[0].ids if event else library.ids(session_id, demo=demo)
        if limit is None:
            limit = len(ids) if json else _SHOWN
        solves = library.solves(ids[max(len(ids) - limit, 0) :])
        if json:
            dnfs = sum(each.singles.count(DNF) for each in histories)
            totals = {"count": len(ids), "dnfs": dnfs, "event": events[0]}
            figures = _figures(histories[0].statistics)
            _print_history(solves, {**totals, **figures, "guided": _figures(histories[0].guided)})
        elif ids:
            print(f"{'id':>7}  {'time':>9}  {'date':16}  scramble")
            for each in solves:
                print(_line(*each))
            print(*map(_summary, histories), sep="\n")
        else:
            print("No solves yet. Run `smartcube` to time one, or `smartcube import FILE`.")


def _with_progress_bar(doing: str, work: transfer.Progress[T]) -> T:
    if not sys.stderr.isatty():
        return transfer.finish(work)
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(doing, total=1)
        return transfer.finish(work, lambda share: bar.update(task, completed=share))


def _print_history(solves: Iterable[tuple[int, Solve]], figures: dict[str, object]) -> None:
    """One JSON object, written a solve at a time to keep millions of turns out of memory."""
    out = sys.stdout.buffer
    out.write(b'{"solves":[')
    for number, each in enumerate(solves):
        out.write((b"," if number else b"") + msgspec.json.encode(_described(*each)))
    out.write(b"]," + msgspec.json.encode(figures).removeprefix(b"{") + b"\n")
    out.flush()


def _described(solve_id: int, solve: Solve) -> dict[str, object]:
    return {"id": solve_id, "result": solve.result, **msgspec.structs.asdict(solve)}


def _figures(statistics: Statistics) -> dict[str, object]:
    times = {"best": statistics.best, "mean": statistics.mean}
    for size in dict.fromkeys((*AVERAGE_SIZES, *statistics.sizes)):
        times[average_name(size)] = statistics.current_average(size)
        times[f"best_{average_name(size)}"] = statistics.best_average(size)
    return {
        "counted": len(statistics.singles),
        "success_rate": statistics.success_rate,
        **{name: "DNF" if time == DNF else time for name, time in times.items()},
    }


def _line(solve_id: int, solve: Solve) -> str:
    parts = [f"{solve_id:7}  {format_result(solve):>12}  {format_date(solve.date):16}"]
    if solve.event is not Event.TWO_HANDED:
        parts.append(f"({solve.event})")
    parts.append(solve.scramble)
    if solve.cause and solve.is_blindfold_dnf:
        parts.append(f"(cause: {solve.cause})")
    if not solve.counts:
        parts.append(f"({why_practice(solve)})")
    if solve.comment:
        parts.append(f"// {solve.comment}")
    return printable("  ".join(parts))


def _summary(history: History) -> str:
    statistics = history.statistics
    heading = f"{counted(len(statistics.singles), 'solve')}, {statistics.dnfs:,} DNF"
    if practice := len(history.ids) - len(statistics.singles):
        heading += f", and {practice:,} as practice"
    lines = ["", f"{history.event.capitalize()}: {heading}"]
    if history.event is Event.BLINDFOLD:
        lines.append(f"success{format_rate(statistics.success_rate):>8}")
    lines.append(f"best   {format_time(statistics.best):>8}")
    lines.append(f"mean   {format_time(statistics.mean):>8}")
    for size in statistics.sizes:
        now, best = statistics.current_average(size), statistics.best_average(size)
        lines.append(f"{average_name(size):7}{format_time(now):>8}  (best {format_time(best)})")
    if history.guided.singles:
        lines.append(guided_summary(history.guided))
    return "\n".join(lines)


def _show_solve(library: Library, solve_id: int, json: bool) -> None:
    from smartcube.storage.analyses import Analyses

    solve, analysis = library.get(solve_id), Analyses(library).of(solve_id)
    setup, alg = urls.setup(solve), analysis.commented if solve.turns else ""
    links = {
        "twizzle": urls.twizzle_url(setup, alg),
        "alg_cubing": urls.alg_cubing_url(setup, alg),
    }
    if json:
        print_json(_described(solve_id, solve) | links)
        return
    lines = [_line(solve_id, solve).strip(), *alg.splitlines()]
    if facts := move_facts(analysis.move_count, analysis.moves_per_second):
        lines.append(", ".join(facts))
    for step in analysis.steps:
        thinking, turning = format_time(step.recognition_ms), format_time(step.execution_ms)
        lines.append(f"{thinking:>7} thinking {turning:>7} turning  {step.name}")
    print("\n".join(map(printable, [*lines, *links.values()])))
