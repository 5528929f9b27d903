"""The `smartcube` command.

Each module here has a `commands` Typer. They import what is slow (numpy, bleak, sympy) inside the
command that needs it, so that every command starts quickly.
"""

import sys

import typer

from smartcube.cli import bluetooth, lab, library, solve
from smartcube.cli.output import tell
from smartcube.errors import SmartcubeError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for module in (bluetooth, solve, library, lab):
    app.add_typer(module.commands)


def run() -> None:
    try:
        app(prog_name="smartcube")
    except SmartcubeError as error:
        tell(str(error))
        sys.exit(1)
