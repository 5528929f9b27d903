"""The console entry point."""

from smartcube.cli.app import run


def main() -> None:
    run()
