"""How commands print."""

import sys
from contextlib import suppress
from typing import Annotated

import msgspec
import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]


def print_json(value: object) -> None:
    """One line of UTF-8 whatever the locale, flushed so that a script can follow along."""
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.buffer.flush()


def tell(message: str) -> None:
    """A remark for the person, kept off standard output."""
    if sys.stderr is None:  # `print` would take that to mean standard output.
        return
    with suppress(OSError):  # There is nowhere left to say that this failed.
        print(printable(message), file=sys.stderr)


def printable(text: str) -> str:
    """Text from a user or a device, with nothing left that a terminal would act on."""
    return "".join(character if character.isprintable() else " " for character in text)
