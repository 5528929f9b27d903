"""Count: how many cubes there are."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain

from gui.app import App
from gui.pages.lab.widgets import Facts, Status, Tab, field
from gui.theme import WIDE
from gui.widgets.basics import Line, button, card, label, set_tone
from gui.widgets.layouts import column, holding, row, shared, sized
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
_ORBITS = "A cube put together at random lands in any one, and only one can be solved."


class CountTab(Tab):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.facts, self.status = Facts("The derivation"), Status("Still counting…")
        self.generators = field("Generators", "Such as R U, or R U R', D", "R, U")
        self.reached, self.subgroup = Line(size="title"), Status()
        self.state, self.orbit = (
            field("State", "54 letters, in URFDLB order"),
            Status(),
        )
        self.state.setToolTip("Left empty, it is your cube.")
        total = Line(f"{derivation()[-1].value:,}", "display")
        set_tone(total, "accent")
        heading = column(label("How many cubes are there?", "heading"), total, spacing=0)
        steps = card(column(self.facts, self.status, grow=self.facts))
        reach = column(
            None,
            label("What can some moves reach?", "heading"),
            row(self.generators, button("Count them", self._count, primary=True)),
            self.reached,
            self.subgroup,
            None,
        )
        orbit = column(
            None, label("Which of the 12 orbits?", "heading"), self.state, self.orbit, None
        )
        questions = shared(column(card(reach), card(orbit), spacing=WIDE), 1, 1)
        body = row(steps, sized(holding(questions), width=360), grow=steps, spacing=WIDE)
        holding(column(heading, body, grow=body, spacing=WIDE), self)
        self.generators.returnPressed.connect(self._count)
        self.state.textChanged.connect(self._show_orbit)
        self.status.start(_counted, self._finish, self.facts.set_facts)

    def set_cube(self, cube: Cube | None) -> None:
        self.live = cube
        self._show_orbit()

    def _finish(self, _: object) -> None:
        self.status.hide()
        if not (self.subgroup.text() or self.subgroup.is_busy):
            self._count()

    def _count(self) -> None:
        def show(order: int) -> None:
            self.reached.setText(f"{order:,}")
            self.subgroup.say("positions: the order of their group.")

        self.reached.clear()
        self.subgroup.say("Counting…")
        self.subgroup.start(partial(subgroup_order, self.generators.text()), show)

    def _show_orbit(self) -> None:
        try:
            cube = read_assembled(self.state.text()) if self.state.text().strip() else self.live
        except SmartcubeError as error:
            self.orbit.fail(str(error))
            return
        if cube:
            self.orbit.say(describe_orbit(cube), "body")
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
