"""`demo` and `replay`: in the window where there can be one, and else in the terminal."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from smartcube.cli.arguments import JsonFlag, read_text
from smartcube.cli.output import print_json, tell
from smartcube.cli.window import Window
from smartcube.simulation.faults import Weather

if TYPE_CHECKING:
    from smartcube.session.messages import Effect
    from smartcube.session.view import View

commands = typer.Typer()

DEMO_LIMIT_MS = 3_600_000
Headless = Annotated[bool, typer.Option("--headless", help="Run in the terminal.")]


@commands.command()
def demo(
    context: typer.Context,
    model: Annotated[str, typer.Option(help="The cube's protocol, such as qiyi.")] = "gan-gen2",
    seed: Annotated[int | None, typer.Option(help="Makes the demo repeatable.")] = None,
    faults: Annotated[Weather, typer.Option(help="How bad the link is.")] = Weather.NONE,
    record: Annotated[Path | None, typer.Option(help="Where to record the session.")] = None,
    play: Annotated[
        Path | None, typer.Option(help="A file of turns to make, such as R@1200 U'@1450.")
    ] = None,
    scramble: Annotated[str, typer.Option(help="The scramble to offer first.")] = "",
    guide: Annotated[
        Literal["on", "hint", "off"] | None,
        typer.Option(help="Whether a plan is shown. With --play it is off unless given."),
    ] = None,
    headless: Headless = False,
    as_json: JsonFlag = False,
) -> None:
    """Watch a simulated cube be scrambled, and solved along the guide."""
    from smartcube.activities.base import Guidance, SessionSettings
    from smartcube.activities.offer import checked_scramble
    from smartcube.cli.narrate import Narrator
    from smartcube.runtime.virtual import VirtualDriver
    from smartcube.session.summary import Summary
    from smartcube.simulation.demo import Demo
    from smartcube.simulation.script import MAX_CHARACTERS, read_script
    from smartcube.solver.plan import NEWCOMER
    from smartcube.storage.recording import Recorder

    guide = guide or ("off" if play else None)
    world = Demo(
        model,
        seed,
        faults,
        script=read_script(read_text(play, MAX_CHARACTERS, dash_is_stdin=True)) if play else None,
        scramble=checked_scramble(scramble) if scramble else "",
        guidance=Guidance(guide) if guide else None,
    )
    if not (headless or as_json) and _can_open(context.obj):
        context.obj.open(demo=world, recorder=Recorder(record) if record else None)
        return
    summary, narrator = Summary(), Narrator(as_json=False)

    def observe(effects: Sequence["Effect"], view: "View") -> None:
        summary.add(effects)
        if not as_json:
            narrator.observe(effects, view)

    with closing(Recorder(record)) as recorder:
        driver = VirtualDriver(world, observe, recorder.write)
        driver.feed(SessionSettings(NEWCOMER, world.guidance or Guidance.ON))
        script_ms = world.script.length_ms if world.script else 0
        driver.run(script_ms + DEMO_LIMIT_MS, until=lambda: world.is_over)
    if as_json:
        print_json(summary.report(driver.session) | {"physical": world.cube.physical.facelets})
    else:
        tell(f"Recorded to {recorder.path}")


@commands.command()
def replay(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A recording, or a smartcube-fixture capture.")],
    headless: Headless = False,
    as_json: JsonFlag = False,
) -> None:
    """Play a recorded session again."""
    from smartcube.cli.narrate import Narrator
    from smartcube.session.session import Session
    from smartcube.session.summary import Summary
    from smartcube.session.timeline import play
    from smartcube.session.view import UNREADABLE
    from smartcube.storage.recording import read_inputs

    inputs = read_inputs(file, tell)
    if not (headless or as_json) and _can_open(context.obj):
        del inputs  # It was read to refuse a bad file in the terminal.
        context.obj.open(replay=file)
        return
    session, summary, narrator = Session(decides=False), Summary(), Narrator(as_json=False)
    for effects in play(inputs, session):
        summary.add(effects)
        if not as_json:
            narrator.observe(effects, session.view)
    if session.view.is_unreadable:
        tell(UNREADABLE)
    if as_json:
        print_json(summary.report(session))
        return
    cube = session.view.cube
    ending = (
        "with no state" if cube is None else "solved" if cube.is_solved else f"at {cube.facelets}"
    )
    turns = sum(entry.turn is not None for entry in summary.entries)
    print(f"{turns} turns, ending {ending}. Sync: {session.view.sync}.")


def _can_open(window: Window) -> bool:
    if problem := window.problem():
        tell(f"{problem} This runs in the terminal instead.")
    return not problem
