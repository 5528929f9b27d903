"""What the coach says to a learner: a verdict, the way back, and the hints that were asked for."""

from PySide6.QtWidgets import QWidget

from gui.panels.base import Panel
from gui.panels.hints_chart import scrolling
from gui.theme import on_theme_change, px
from gui.widgets.basics import label, set_role
from gui.widgets.layouts import column, holding, row
from gui.widgets.pictures import GripPicture
from smartcube.activities.base import AskForHint
from smartcube.activities.position import CarryOn
from smartcube.cube.alg import spell
from smartcube.cube.words import counted, grip_words, hand_words
from smartcube.training.coach import Coaching, Level
from smartcube.training.exercises import Dictation
from smartcube.training.judge import Outcome

_OFFERS = {
    Level.GOAL: "Hint: the goal",
    Level.PIECES: "Hint: the pieces",
    Level.INTERCHANGE: "Hint: the interchange",
    Level.INSERTION: "Hint: the insertion",
    Level.MOVES: "Hint: the moves",
}
_OFFERS_FOR_SET_MOVES = {Level.PIECES: "Hint: the layer", Level.MOVES: "Hint: the turn"}


class Advice(QWidget):
    def __init__(self, panel: Panel, *buttons: QWidget) -> None:
        super().__init__()
        self._context = panel.context
        self.grip, self.held = GripPicture(), label(role="muted", wrap=True)
        self.verdict, self.way_back = label(wrap=True), label(role="heading", wrap=True)
        self.made, self.hints = label(role="muted", wrap=True), label(wrap=True)
        self.latest_hint = label(role="accent", wrap=True)
        self.verdict.setAccessibleName("Verdict")
        self.turn = label(role="title", wrap=True)
        self.turn.setAccessibleName("What to turn")
        self.reminder = label(role="muted", wrap=True)
        self.hint = panel.button_for(AskForHint, primary=True)
        self.carry_on = panel.button_for(CarryOn)
        said = self.way_back, self.made, self.hints, self.latest_hint, self.reminder
        self._said = self.verdict, self.turn, *said
        self._words = scrolling(column(*said, None))
        bar = self._words.verticalScrollBar()
        bar.rangeChanged.connect(lambda _, end: bar.setValue(end if self._is_hinting else 0))
        offered = holding(row(self.hint, *buttons, None, spacing=6))
        grip = row(self.grip, self.held, grow=self.held)
        parts = grip, offered, self.verdict, self.turn, self._words, self.carry_on
        inside = column(*parts, grow=self._words)
        holding(inside, self)
        self._resize()
        on_theme_change(self, self._resize)

    def show_work(self, work: Coaching | Dictation, reminder: str = "") -> None:
        """The reminder of how it is done gives way to hints and to a way back."""
        verdict, frame = work.verdict, work.frame
        self.grip.show_frame(frame)
        used = f" {counted(work.hints_used, 'hint')} so far." if work.hints_used else ""
        self.held.setText(grip_words(frame) + used)

        way = verdict.way_back if verdict.is_astray or verdict.text else ()
        name = "The way back" if verdict.is_astray else "To finish"
        is_old_news = verdict.is_accepted and work.hints
        self.verdict.setText("" if is_old_news else verdict.text)
        set_role(self.verdict, "warning" if way else "good")
        self.way_back.setText(f"{name}: {spell(way)}" if way else "")
        # Whoever has only paused may have more to come, so is not told to turn back.
        is_due = bool(way) and verdict.outcome is not Outcome.UNFINISHED
        move = way[0] if is_due else work.next_move
        self.turn.setText(f"{move}: {hand_words(move)}" if move else "")
        self.reminder.setText("" if work.hints or way or work.done else reminder)
        self.made.setText(f"So far: {spell(work.made)}" if work.made and not work.done else "")
        *earlier, latest = [hint.text for hint in work.hints] or [""]
        self.hints.setText("\n\n".join(earlier))
        self.latest_hint.setText(latest)
        for words in self._said:
            words.setVisible(bool(words.text()))

        offers = _OFFERS if isinstance(work, Coaching) else _OFFERS_FOR_SET_MOVES
        self.hint.setText(offers[work.next_level or Level.MOVES])
        self.hint.setEnabled(work.has_more_hints)
        self._context.cube.set_highlight(*work.highlight)
        self._context.cube.set_arrow(move)

    def unmark(self) -> None:
        self._context.cube.set_highlight(frozenset())
        self._context.cube.set_arrow(None)

    @property
    def _is_hinting(self) -> bool:
        return bool(self.latest_hint.text()) and not self.way_back.text()

    def _resize(self) -> None:
        self.grip.setFixedSize(px(44), px(44))
