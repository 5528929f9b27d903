"""How commands print."""

import sys
from collections.abc import Mapping
from contextlib import suppress

import msgspec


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


def print_facts(facts: Mapping[str, str]) -> None:
    width = max(map(len, facts))
    for heading, fact in facts.items():
        print(f"{heading:{width}}  {fact}".replace("\n", "\n" + " " * (width + 2)))
