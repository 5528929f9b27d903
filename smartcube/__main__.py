"""`python -m smartcube` runs whatever is installed as the `smartcube` command.

That command lives in `gui`, which this package must not import.
"""

import sys

from smartcube.cli.signals import ending_at_once

if __name__ == "__main__":
    with ending_at_once():
        from importlib.metadata import entry_points

        commands = [each.load() for each in entry_points(group="console_scripts", name="smartcube")]
    if not commands:
        sys.exit("smartcube is not installed: run `python -m pip install .` in its folder.")
    commands[0]()
