"""The `smartcube` command.

Each module here has a `commands` Typer. They import what is slow (numpy, bleak, sympy) inside the
command that needs it, so that every command starts quickly.
"""

import sys
from io import TextIOWrapper

import typer

from smartcube.cli import bluetooth, lab, library, play, solve
from smartcube.cli.output import tell
from smartcube.cli.window import Window
from smartcube.errors import SmartcubeError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for module in (play, bluetooth, solve, library, lab):
    app.add_typer(module.commands)


@app.callback(invoke_without_command=True)
def open_window(context: typer.Context) -> None:
    """See a Bluetooth smart cube live, and solve it along with commutators.

    With no command, it opens the window, ready to connect.
    """
    if context.invoked_subcommand is None:
        window: Window = context.obj
        if problem := window.problem():
            raise SmartcubeError(f"{problem} `smartcube --help` lists what runs in a terminal.")
        window.open()


def run(window: Window) -> None:
    if isinstance(sys.stdout, TextIOWrapper):  # A pipe on Windows lacks most characters.
        sys.stdout.reconfigure(errors="replace")
    try:
        sys.exit(app(prog_name="smartcube", obj=window, standalone_mode=False))
    except typer.TyperException as error:  # Typer would print its usage text as well.
        tell(error.format_message())
        sys.exit(error.exit_code)
    except SmartcubeError as error:
        tell(str(error))
        sys.exit(1)
