"""What the lab's commands share."""

from collections.abc import Mapping
from typing import Annotated

import typer

Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same run.")]


def print_facts(facts: Mapping[str, str]) -> None:
    width = max(map(len, facts))
    for heading, fact in facts.items():
        print(f"{heading:{width}}  {fact}".replace("\n", "\n" + " " * (width + 2)))
