"""`analyse` and `advice`."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import StrEnum
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from smartcube.analysis.result import Analysis, Method
from smartcube.cli.algs import Buffer, EdgeLetters, HandsOption, Letters, read_options
from smartcube.cli.arguments import (
    CornerMethod,
    EdgeMethod,
    Floating,
    JsonFlag,
    ParitySwap,
    read_frame,
)
from smartcube.cli.library import Session
from smartcube.cli.output import print_json, printable, tell
from smartcube.cube.words import counted
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Hands, Options
from smartcube.solves.solve import Event
from smartcube.solves.text import format_seconds, format_time, format_tps
from smartcube.storage.library import Library

_DEFAULTS = Options()
Hold = Annotated[
    str, typer.Option(metavar="COLOURS", help="On top and in front, in a blindfold solve.")
]

commands = typer.Typer()


class MethodChoice(StrEnum):
    AUTO = "auto"
    CFOP = Method.CFOP
    ROUX = Method.ROUX
    BLIND = Method.BLIND
    COMMUTATORS = Method.COMMUTATORS


@commands.command()
def analyse(
    batch: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="JSON Lines of {scramble, turns}; - is standard input."),
    ] = None,
    solve_id: Annotated[
        int | None, typer.Option("--id", min=1, max=2**63 - 1, help="A solve in your history.")
    ] = None,
    method: Annotated[
        MethodChoice, typer.Option(case_sensitive=False, help="How it was solved.")
    ] = MethodChoice.AUTO,
    hands: HandsOption = Hands.FAST,
    hold: Hold = "white green",
    corner_buffer: Buffer = _DEFAULTS.corner_buffer,
    edge_buffer: Buffer = _DEFAULTS.edge_buffer,
    letters: Letters = _DEFAULTS.letters,
    edge_letters: EdgeLetters = "",
    edge_method: EdgeMethod = _DEFAULTS.edge_method,
    corner_method: CornerMethod = _DEFAULTS.corner_method,
    parity_swap: ParitySwap = "",
    floating_edges: Floating = "",
    floating_corners: Floating = "",
    as_json: JsonFlag = False,
) -> None:
    """Split solves into their steps, and find the first thing that went wrong."""
    if (batch is None) == (solve_id is None):
        raise SmartcubeError("Give exactly one of --batch and --id.")

    from smartcube.analysis.analyse import analyse as analyse_turns
    from smartcube.analysis.analyse import analyse_solve, starting_from, with_its_turns
    from smartcube.solves.turns import held_after
    from smartcube.storage.analyses import Analyses
    from smartcube.storage.sheets import own_algorithms

    options = replace(
        _options(hold, corner_buffer, edge_buffer, letters, edge_letters, hands),
        edge_method=edge_method,
        corner_method=corner_method,
        parity_swap=parity_swap,
        floating_edges=floating_edges,
        floating_corners=floating_corners,
    )
    chosen = None if method == MethodChoice.AUTO else Method(method)
    sheet = options.sheet(own_algorithms())
    if batch is not None:
        _run_batch(
            batch, partial(analyse_turns, method=chosen, options=options, sheet=sheet), as_json
        )
    elif solve_id is not None:
        with Library.open() as library:
            solve = library.get(solve_id)
            chosen = chosen or Analyses(library).chosen_method(solve_id)
        show = print_json if as_json else _show
        analysis = analyse_solve(solve, chosen, options=options, sheet=sheet)
        show(starting_from(held_after(solve.scramble), with_its_turns(solve, analysis)))


@commands.command()
def advice(
    session: Session = None,
    event: Annotated[
        Event | None, typer.Option(help="By default, the first that has solves.")
    ] = None,
    hold: Hold = "white green",
    corner_buffer: Buffer = _DEFAULTS.corner_buffer,
    edge_buffer: Buffer = _DEFAULTS.edge_buffer,
    letters: Letters = _DEFAULTS.letters,
    edge_letters: EdgeLetters = "",
    as_json: JsonFlag = False,
) -> None:
    """Say what to work on, the largest gain first."""
    from smartcube.storage.analyses import Analyses, Span

    options = _options(hold, corner_buffer, edge_buffer, letters, edge_letters)
    with Library.open() as library:
        session_id = None if session is None else library.session_named(session).id
        event = event or next(iter(library.events(session_id)), Event.TWO_HANDED)
        analyses, span = Analyses(library, options), Span(session_id, event)
        waiting = analyses.waiting(span.for_advice)
        while waiting:
            waiting = waiting[analyses.fill(waiting) :]
        ranking = analyses.ranking(span)
    if not ranking.advice:
        (tell if as_json else print)(ranking.why_none)
    if as_json:
        print_json(
            [
                {
                    "kind": each.kind,
                    "gain_ms": round(each.gain_ms),
                    "text": each.text,
                    "cases": [case.key for case in each.cases],
                }
                for each in ranking.advice
            ]
        )
    elif ranking.advice:
        print(f"What a mean solve would gain, from {counted(ranking.solves, f'{event} solve')}:")
        for each in ranking.advice:
            names = [case.title(options.scheme, options.buffers) for case in each.cases]
            cases = f" ({', '.join(names)})" if names[1:] else ""
            print(printable(f"{format_seconds(each.gain_ms):>8}  {each.text}{cases}"))


def _options(
    hold: str,
    corner_buffer: str,
    edge_buffer: str,
    letters: str,
    edge_letters: str,
    hands: Hands = Hands.FAST,
) -> Options:
    options = read_options(letters, edge_letters, hands, corner_buffer, edge_buffer)
    return replace(options, frame=read_frame(hold))


def _run_batch(path: Path, analyse: Callable[..., Analysis], as_json: bool) -> None:
    """A bad line is reported in its place, so that the output keeps in step with the input."""
    from smartcube.analysis.analyse import starting_from
    from smartcube.analysis.batch import read_line

    lines = bad_lines = 0
    for number, line in _lines(path):
        lines += 1
        try:
            start, turns, times, held = read_line(line)
            analysis = starting_from(held, analyse(start, turns, times))
        except SmartcubeError as error:
            bad_lines += 1
            tell(f"Line {number}: {error}")
            if as_json:
                print_json({"line": number, "error": str(error)})
            continue
        if as_json:
            print_json(analysis)
        else:
            print(f"\nLine {number}")
            _show(analysis)
    if not lines:
        raise SmartcubeError("The batch has no solve in it.")
    if bad_lines:
        raise typer.Exit(1)


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    from smartcube.analysis.batch import numbered_lines

    if str(path) == "-" and sys.stdin is None:
        raise SmartcubeError("Cannot read standard input: it is closed.")
    try:
        source = sys.stdin.buffer if str(path) == "-" else path.open("rb")
        with TextIOWrapper(source, encoding="utf-8-sig", errors="replace") as file:
            yield from numbered_lines(file)
    except OSError as error:
        raise SmartcubeError(f"Cannot read {path}: {error.strerror}.") from error


def _show(analysis: Analysis) -> None:
    from smartcube.analysis.digest import beyond_shortest

    lines = [analysis.note] if analysis.note else []
    if analysis.steps:
        facts = [analysis.method or "no method", "solved" if analysis.solved else "not solved"]
        facts.append(counted(analysis.move_count, "move"))
        if analysis.moves_per_second:
            facts.append(format_tps(analysis.moves_per_second))
        lines.append(", ".join(facts))
    if any(step.execution_ms is not None for step in analysis.steps):
        lines.append("recognition  execution")
    for step in analysis.steps:
        line = f"{step.moves} // {step.comment}".strip()
        if step.looks and step.looks > 1:
            line += f"; {step.looks} looks"
        if beyond_shortest(step):
            line += f"; the shortest, named by centre, is {step.shortest}"
        if step.cheaper:
            whose = "yours" if step.cheaper_source == "own" else "ours"
            line += f"; {whose} is cheaper: {step.cheaper}"
        if step.execution_ms is not None:
            times = format_time(step.recognition_ms), format_time(step.execution_ms)
            line = "{:>11}{:>11}  ".format(*times) + line
        lines.append(line)
    if mistake := analysis.mistake:
        where = (
            "" if analysis.wrong_step is None else f"First mistake, in step {mistake.step + 1}: "
        )
        lines.append(where + mistake.note)
    print("\n".join(map(printable, lines)))
