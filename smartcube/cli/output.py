"""How commands print."""

import sys
from typing import Annotated

import msgspec
import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]


def print_json(value: object) -> None:
    """One line, flushed, so that a script can follow along."""
    print(msgspec.json.encode(value).decode(), flush=True)


def tell(message: str) -> None:
    """A remark for the person, kept off standard output."""
    print(printable(message), file=sys.stderr)


def printable(text: str) -> str:
    """Text from a user or a device, with nothing left that a terminal would act on."""
    return "".join(character if character.isprintable() else " " for character in text)
