"""The ranking as cards, three at a time: what would be gained, the evidence, and one button."""

from collections.abc import Callable
from math import ceil

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from gui.advice import button_for
from gui.navigation import Errand
from gui.theme import GAP, TIGHT, WIDE
from gui.widgets.basics import Line, OnClick, card, centred, icon_button, label, link, set_tone
from gui.widgets.layouts import OneOf, column, holding, keeping_room, row, shared, sized
from smartcube.analysis.advice.ranking import Ranking
from smartcube.analysis.advice.result import Advice
from smartcube.solves.text import format_seconds

_AT_A_TIME, _HEIGHT = 3, 178


class AdviceCard(QFrame):
    def __init__(self, go: Callable[[Errand], object]) -> None:
        super().__init__()
        self._errand = Errand()
        self.gain, self.headline = label(role="title"), Line(size="strong", smallest=0.75)
        self.evidence = label(role="muted", wrap=True)
        self.evidence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.evidence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.button = link("", lambda: go(self._errand))
        self.setProperty("role", "card")
        set_tone(self.gain, "accent")
        gain = row(self.gain, label("a solve to gain", "muted"), None, spacing=TIGHT + 2)
        parts = gain, self.headline, self.evidence, self.button
        holding(column(*parts, grow=self.evidence, spacing=TIGHT), self, WIDE - 2)

    def show_advice(self, advice: Advice) -> None:
        self.gain.setText(format_seconds(advice.gain_ms))
        self.headline.setText(advice.headline)
        self.evidence.setText(advice.evidence)
        text, self._errand = button_for(advice)
        self.button.setText(text)
        self.button.setAccessibleDescription(advice.headline)


class AdviceCards(OneOf):
    def __init__(self, go: Callable[[Errand], object], widen: OnClick) -> None:
        super().__init__()
        self._ranking, self._first = Ranking(), 0
        self.cards = [keeping_room(AdviceCard(go)) for _ in range(_AT_A_TIME)]
        self.earlier = icon_button("caret-up", "Larger gains", lambda: self._turn(-1))
        self.later = icon_button("caret-down", "More advice", lambda: self._turn(1))
        self.place = centred(label(role="small"))
        self._arrows = holding(column(None, self.earlier, self.place, self.later, None, spacing=0))
        cards = shared(row(*self.cards, spacing=WIDE), *[1] * _AT_A_TIME)
        self._cards = sized(
            holding(row(cards, self._arrows, grow=cards, spacing=TIGHT)), height=_HEIGHT
        )
        self.why_none, self._widen = Line(), link("Use more of my solves", widen)
        set_tone(self.why_none, "muted")
        self._none: QWidget = card(row(self.why_none, self._widen, grow=self.why_none), GAP)
        self.say("Looking for what would gain you most…")

    def say(self, text: str, can_widen: bool = False) -> None:
        self.why_none.setText(text)
        self._widen.setVisible(can_widen)
        self.show_only(self._none)

    def show_ranking(self, ranking: Ranking, can_widen: bool) -> None:
        if ranking.advice != self._ranking.advice:
            self._first = 0
        self._ranking = ranking
        if ranking.advice:
            self._turn(0)
            self.show_only(self._cards)
        else:
            self.say(ranking.why_none, can_widen)

    def _turn(self, way: int) -> None:
        self._first += way * _AT_A_TIME
        advice = self._ranking.advice[self._first :]
        for at, each in enumerate(self.cards):
            each.setVisible(at < len(advice))
            if at < len(advice):
                each.show_advice(advice[at])
        pages = ceil(len(self._ranking.advice) / _AT_A_TIME)
        self.place.setText(f"{self._first // _AT_A_TIME + 1}/{pages}")
        self.earlier.setEnabled(self._first > 0)
        self.later.setEnabled(len(advice) > _AT_A_TIME)
        self._arrows.setVisible(len(self._ranking.advice) > _AT_A_TIME)
