"""Count: how many cubes there are."""

import re
from collections.abc import Iterator
from itertools import chain

from gui.pages.lab.widgets import Facts, Status, Tab, field
from gui.widgets.basics import button, label
from gui.widgets.layouts import column, holding, row
from smartcube.cube import Cube
from smartcube.errors import SmartcubeError
from smartcube.lab.count import (
    confirmations,
    derivation,
    describe_orbit,
    read_assembled,
    subgroup_order,
)

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_ORBITS = (
    "A cube put together at random lands in any one, and no turn takes it out. Only one of them "
    "can be solved. Connect a cube, or type its stickers."
)


class CountTab(Tab):
    def __init__(self) -> None:
        super().__init__()
        self.facts, self.status = Facts("The derivation"), Status("Still counting…")
        self.generators = field("Generators", "Such as R U, or R U R', D", "R, U")
        self.subgroup = Status("Press Enter to count the positions that these moves reach.")
        self.state = field("State", "54 letters in URFDLB order. Left empty, it is your cube.")
        self.orbit = Status()
        page = column(
            label("How many cubes are there?", "heading"),
            self.facts,
            self.status,
            label("What can some moves reach?", "heading"),
            row(self.generators, button("Count", self._count)),
            self.subgroup,
            label("Which of the 12 orbits is a cube in?", "heading"),
            self.state,
            self.orbit,
            grow=self.facts,
        )
        holding(page, self)
        self.generators.returnPressed.connect(self._count)
        self.state.textChanged.connect(self._show_orbit)
        self.status.start(_counted, lambda _: self.status.hide(), self.facts.set_facts)

    def set_cube(self, cube: Cube | None) -> None:
        self.live = cube
        self._show_orbit()

    def _count(self) -> None:
        text = self.generators.text()
        self.subgroup.say("Counting…")
        self.subgroup.start(
            lambda: subgroup_order(text),
            lambda order: self.subgroup.say(
                f"They reach {order:,} positions: the order of their group.", "accent"
            ),
        )

    def _show_orbit(self) -> None:
        try:
            cube = read_assembled(self.state.text()) if self.state.text().strip() else self.live
        except SmartcubeError as error:
            self.orbit.fail(str(error))
            return
        if cube:
            self.orbit.say(describe_orbit(cube), "accent")
        else:
            self.orbit.say(_ORBITS)


def _counted() -> Iterator[dict[str, str]]:
    facts: dict[str, str] = {}
    for step in chain(derivation(), confirmations()):
        facts = {**facts, _raised(step.formula): _raised(step.fact)}
        yield facts


def _raised(text: str) -> str:
    """3^8 as 3⁸."""
    return re.sub(r"\^(\d+)", lambda power: power[1].translate(_SUPERSCRIPTS), text)
