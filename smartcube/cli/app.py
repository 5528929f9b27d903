"""The `smartcube` command.

Each module here has a `commands` Typer. They import what is slow (numpy, bleak, sympy) inside the
command that needs it, so that every command starts quickly.
"""

import sys
from typing import Annotated

import typer

from smartcube import __version__
from smartcube.cli import algs, analyse, bluetooth, lab, library, play, solve
from smartcube.cli.output import OutputError, ReaderGoneError, checked_streams, tell
from smartcube.cli.signals import ending_tidily
from smartcube.cli.window import Window
from smartcube.errors import SmartcubeError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for module in (play, bluetooth, solve, algs, library, analyse, lab):
    app.add_typer(module.commands)


@app.callback(invoke_without_command=True)
def open_window(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """See a Bluetooth smart cube live, and solve it along with commutators.

    With no command, it opens the window, ready to connect.
    """
    if version:
        print(f"smartcube {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        window: Window = context.obj
        if problem := window.problem():
            raise SmartcubeError(f"{problem} `smartcube --help` lists what runs in a terminal.")
        window.open()


def run(window: Window) -> None:
    try:
        with ending_tidily(), checked_streams():
            sys.exit(app(prog_name="smartcube", obj=window, standalone_mode=False))
    except typer.TyperException as error:  # Typer would print its usage text as well.
        tell(error.format_message())
        sys.exit(error.exit_code)
    except ReaderGoneError:
        sys.exit(1)
    except (SmartcubeError, OutputError) as error:
        tell(str(error))
        sys.exit(1)
    except MemoryError:
        tell("The computer has too little free memory for this.")
        sys.exit(1)
