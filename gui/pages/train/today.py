"""Chooses what to drill: today's practice, or a set of cases."""

import random
import time
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QComboBox, QFrame

from gui.pages.train.buffers import BufferBar
from gui.settings import SettingsStore
from gui.widgets.basics import button, label
from gui.widgets.forms import Chooser
from gui.widgets.layouts import column, holding, row
from smartcube.activities.base import Action
from smartcube.activities.drills import StartDrills
from smartcube.algs.case import (
    LAST_LAYER_KINDS,
    Case,
    Showing,
    cycles_from,
    last_layer_cases,
    targets_from,
)
from smartcube.cube.geometry import COLOURS, FACES, sticker_name
from smartcube.cube.words import counted
from smartcube.solver.plan import Options
from smartcube.training import schedule

_SHOWINGS = {
    Showing.BOTH: "Letters and picture",
    Showing.LETTERS: "Letters alone",
    Showing.PICTURE: "Picture alone",
}
_TOPS = {FACES: "Any colour on top"} | {
    face: f"{COLOURS[face].capitalize()} on top" for face in "DUFBRL"
}
_NOTHING_DUE = "Nothing is due. Cases come here from your drills, and from slow or failed solves."


class DrillsCard(QFrame):
    def __init__(self, begin: Callable[[Action], object], settings: SettingsStore) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._begin, self._settings = begin, settings
        self.cases_today: list[str] = []
        self._cards: schedule.Cards = {}
        self._tops, self._options = FACES, Options()
        self.today = button("Today's practice", lambda: self._drill(self.cases_today), primary=True)
        self.today.setEnabled(False)
        self.due = label(role="muted", wrap=True)
        self.buffers, self.letter = BufferBar(), QComboBox()
        self.letter.setAccessibleName("Which pairs")
        self.buffers.changed.connect(self._list_letters)
        self.showing = Chooser("What a drill shows", _SHOWINGS, self._choose_showing)
        tops = Chooser("The last layer's colour", _TOPS, self._choose_tops)
        last_layers = (
            button(f"Drill {kind.upper()}", partial(self._drill_set, last_layer_cases(kind)))
            for kind in LAST_LAYER_KINDS
        )
        inside = column(
            label("Drills", "heading"),
            row(self.today, self.due, grow=self.due, spacing=12),
            label("Letter pairs, with your own algorithms where you have them", "muted"),
            row(self.buffers, self.letter, None, spacing=6),
            row(button("Drill letter pairs", self._drill_pairs), self.showing, None, spacing=6),
            label("The last layer, from any angle", "muted"),
            row(*last_layers, tops, None, spacing=6),
        )
        holding(inside, self, 16)
        self.buffers.show_options(self._options)
        self._list_letters()
        self._show_choices()
        settings.changed.connect(self._show_choices)

    def show_cards(self, cards: schedule.Cards) -> None:
        self._cards = cards

    def show_today(self, cases: list[str]) -> None:
        self.cases_today = cases
        self.today.setEnabled(bool(cases))
        waiting = f"{counted(len(cases), 'case')}: due, or slow or failed in your solves."
        self.due.setText(waiting if cases else _NOTHING_DUE)

    def _show_choices(self) -> None:
        current = self._settings.current
        self.showing.show_value(current.showing)
        if current.session.options != self._options:
            self._options = current.session.options
            self.buffers.show_options(self._options)
            self._list_letters()

    def _list_letters(self) -> None:
        self.letter.clear()
        self.letter.addItem("All pairs")
        for target in targets_from(self.buffers.buffer):
            name = f"With {self._options.letter_of(target)} ({sticker_name(target)})"
            self.letter.addItem(name, target)

    def _choose_showing(self, showing: Showing) -> None:
        self._settings.choose(showing=showing)

    def _choose_tops(self, tops: str) -> None:
        self._tops = tops

    def _drill_pairs(self) -> None:
        target = self.letter.currentData()
        cases = cycles_from(self.buffers.buffer)
        self._drill_set([case for case in cases if target is None or target in case.stickers])

    def _drill_set(self, cases: list[Case]) -> None:
        """Shuffled, or else the order would give the next case away."""
        keys = [case.key for case in random.sample(cases, len(cases))]
        needed = schedule.in_order_of_need(keys, self._cards, time.time())
        self._drill(needed[: schedule.DRILLS_A_DAY])

    def _drill(self, cases: list[str]) -> None:
        self._begin(StartDrills(tuple(cases), self._settings.current.showing, self._tops))
