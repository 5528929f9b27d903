"""Count: how many cubes there are."""

from collections.abc import Iterator

from gui.lab.widgets import Facts, Status, Tab, field
from gui.layouts import column, holding, row
from gui.theme import button, label
from smartcube.cube import Cube
from smartcube.errors import SmartcubeError
from smartcube.lab.count import (
    confirmations,
    derivation,
    describe_orbit,
    read_assembled,
    subgroup_order,
)


class CountTab(Tab):
    def __init__(self) -> None:
        super().__init__()
        self.facts, self.status = Facts("The derivation"), Status("Confirming by Schreier-Sims…")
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
            lambda order: self.subgroup.say(f"Their group has order {order:,}.", "accent"),
        )

    def _show_orbit(self) -> None:
        try:
            cube = read_assembled(self.state.text()) if self.state.text().strip() else self.live
        except SmartcubeError as error:
            self.orbit.fail(error)
            return
        if cube:
            self.orbit.say(describe_orbit(cube), "accent")
        else:
            self.orbit.say("A cube put together at random lands in any one. Type or connect one.")


def _counted() -> Iterator[dict[str, str]]:
    facts = {step.formula: step.fact for step in derivation()}
    yield facts
    for step in confirmations():
        facts = {**facts, step.formula: step.fact}
        yield facts
