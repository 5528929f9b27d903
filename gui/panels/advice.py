"""What the coach says to a learner: the task, their moves, a verdict, and one hint at a time."""

from functools import lru_cache, partial

from PySide6.QtWidgets import QWidget

from gui.cube.marks import Marks
from gui.panels.actions import key_name
from gui.panels.base import Panel
from gui.panels.hints_chart import HintsChart
from gui.theme import TIGHT, WIDE, keep_styled, px
from gui.widgets.basics import Line, card, icon_button, label, link, set_tone
from gui.widgets.layouts import column, holding, row, scrolling, shared, sized
from gui.widgets.passage import Passage
from gui.widgets.tiles import MoveTiles, Parts, part_tone
from smartcube.activities.base import AskForHint
from smartcube.activities.position import CarryOn
from smartcube.cube import SOLVED, Cube, Move
from smartcube.cube.alg import Moves, cancel, spell, undo
from smartcube.cube.reported import read
from smartcube.cube.words import counted, grip_words, hand_detail, hand_words
from smartcube.solver.explain import parts_by_move, parts_of
from smartcube.solver.learn.method import next_step
from smartcube.training.coach import Coaching, Hint, Level
from smartcube.training.exercises import Dictation
from smartcube.training.judge import Outcome

Work = Coaching | Dictation
_TOPICS_OF_SET_MOVES = {Level.PIECES: "the layer", Level.MOVES: "the turn"}
_TALLEST = 640
_USUAL_STEP = 8
"""So many tiles wait for a learner's moves. The true number would be a hint."""


class Advice(QWidget):
    """The advice marks the stage. Its links keep their places, and long words go below them."""

    def __init__(self, panel: Panel, *ways: QWidget) -> None:
        """The panel shows and hides its own `ways`, which stand beside the links."""
        super().__init__()
        self._stage = panel.context.stage
        self._shown: tuple[Work, str, Marks] | None = None
        self._hint_at = 0
        self.task, self.moves = Passage("What to do"), MoveTiles("Your moves", most_rows=1)
        self.hint = panel.link_for(AskForHint, "Hint", "lightbulb")
        self.remind = link("Remind me how", self._draw, "book-open")
        self.remind.setCheckable(True)
        self.carry_on = panel.link_for(CarryOn, icon="arrow-right")
        self.verdict, self.way_back = label(wrap=True), label(role="strong", wrap=True)
        self.verdict.setAccessibleName("Verdict")
        self.topic, self.told = Line(size="strong"), label(wrap=True)
        self.reminder, self.chart = label(wrap=True), HintsChart()
        self.earlier = icon_button("caret-left", "Earlier hint", partial(self._leaf, -1))
        self.later = icon_button("caret-right", "Later hint", partial(self._leaf, 1))
        self.held = Line(size="small")
        heading = row(self.topic, self.earlier, self.later, grow=self.topic, spacing=0)
        self._hint_card = card(column(heading, self.told, spacing=TIGHT), margin=14)
        self._reminder_card = card(column(self.reminder), margin=14)
        said = self.verdict, self.way_back, self.carry_on, self._reminder_card, self._hint_card
        self._words = scrolling(column(*said, self.chart, self.held, None))
        self._words.setAccessibleName("What the coach says")
        links = holding(row(self.hint, self.remind, *ways, None, spacing=WIDE))
        links.setVisible(panel.context.is_live)
        tiles = sized(holding(column(self.moves, None, spacing=0)), height=80)
        parts = sized(self.task, height=190), tiles, sized(links, height=42), self._words
        block = holding(column(*parts, grow=self._words))
        keep_styled(block, lambda: block.setMaximumHeight(px(_TALLEST)))
        holding(shared(column(None, block, None, spacing=0), 1, 1000, 1), self)

    def show_work(self, work: Work, task: str, reminder: str, marks: Marks = Marks()) -> None:
        """The hints add to `marks`. The `reminder` of how it is done shows on request."""
        if self._shown is None or (work.hints, task) != (self._shown[0].hints, self._shown[1]):
            self._hint_at = len(work.hints) - 1
            self.remind.setChecked(False)
            self._words.verticalScrollBar().setValue(0)
        self._shown = work, task, marks
        self.reminder.setText(reminder)
        self._draw()

    def _leaf(self, by: int) -> None:
        self._hint_at += by
        self._draw()

    def _draw(self) -> None:
        assert self._shown, "The links show only with some work"
        work, task, marks = self._shown
        verdict = work.verdict
        way = verdict.way_back if verdict.is_astray or verdict.text else ()
        # Whoever has only paused may have more to come, so is not told to turn back.
        due = () if verdict.outcome is Outcome.UNFINISHED else way
        move = due[0] if due else work.next_move
        if move:
            self.task.say_both(f"{move}: {hand_words(move)}", hand_detail(move, work.frame))
        else:
            self.task.say(task)
        colour = self._show_moves(work, due)
        self._show_verdict(work, way)
        hint = work.hints[self._hint_at] if work.hints else None
        self._show_hint(work, hint)
        used = f" {counted(work.hints_used, 'hint')} so far." if work.hints_used else ""
        self.held.setText("" if work.done else grip_words(work.frame) + used)
        marks = _with_hint(marks, work, hint) if hint else marks
        self._stage.mark(marks._replace(turn=move, turn_colour=colour))

    def _show_moves(self, work: Work, way_back: Moves) -> str:
        """Returns the colour for the next move's arrow."""
        self.moves.urgent = work.verdict.is_mistake
        if way_back:
            self.moves.show_moves(way_back, 0)
            return "error" if work.verdict.is_mistake else "primary"
        if isinstance(work, Dictation):
            moves = work.guide.plan.moves
            at = len(moves) if work.done else work.guide.move_index
            to_find = [work.next_move, *[None] * len(moves)]
            self.moves.show_moves([*moves[:at], *to_find][: len(moves)], at)
        elif work.next_move:
            moves = work.hints[-1].moves
            at = max(0, len(moves) - len(cancel(undo(work.made) + moves)))
            parts = _parts_of_step(work.start.seen_from(work.grip), work.slices, work.buffers)
            self.moves.show_moves(moves, at, parts)
            return part_tone(parts[at][0]) if parts else "primary"
        elif work.done:
            has_slices = SOLVED.after(work.last_step).edges != SOLVED.edges
            made = read(work.last_step, work.grip, slices=has_slices).moves
            self.moves.show_moves(made, len(made))
        else:
            blanks = [None] * max(1, _USUAL_STEP - len(work.made))
            self.moves.show_moves([*work.made, *blanks], len(work.made))
        return "primary"

    def _show_verdict(self, work: Work, way: Moves) -> None:
        verdict = work.verdict
        is_old_news = verdict.is_accepted and work.hints
        self.verdict.setText("" if is_old_news else verdict.text)
        set_tone(self.verdict, "warning" if way else "good")
        name = "The way back" if verdict.is_astray else "To finish"
        self.way_back.setText(f"{name}: {spell(way)}" if way else "")
        for words in (self.verdict, self.way_back):
            words.setVisible(bool(words.text()))

    def _show_hint(self, work: Work, hint: Hint | None) -> None:
        reminds = self.remind.isChecked() and not work.done
        self.remind.setVisible(not work.done)
        self._reminder_card.setVisible(reminds)
        self._hint_card.setVisible(hint is not None and not reminds)
        self.hint.setEnabled(work.has_more_hints)
        if work.next_level:
            self.hint.setToolTip(
                f"Tell me {_topic(work, work.next_level)} ({key_name(AskForHint)})"
            )
        if hint:
            self.topic.setText(f"Hint {self._hint_at + 1}: {_topic(work, hint.level)}")
            self.told.setText(hint.text)
            self.earlier.setEnabled(self._hint_at > 0)
            self.later.setEnabled(self._hint_at + 1 < len(work.hints))


def _topic(work: Work, level: Level) -> str:
    is_set = isinstance(work, Dictation)
    return _TOPICS_OF_SET_MOVES[level] if is_set else f"the {level.name.lower()}"


@lru_cache(maxsize=8)
def _parts_of_step(seen: Cube, slices: bool, buffers: tuple[int, ...]) -> Parts:
    """Of the step that the hints give."""
    found = next_step(seen, slices, buffers)
    return () if isinstance(found, Move) else parts_by_move(parts_of(found.alg))


def _with_hint(marks: Marks, work: Work, hint: Hint) -> Marks:
    """A hint speaks of the cube as the step began, and its marks travel with the pieces."""
    if isinstance(work, Dictation):
        return marks._replace(tinted=hint.stickers)
    carried = work.start.places(work.grip).inverse() * work.cube.places(work.frame)
    arrows = tuple((carried(tail), carried(head)) for tail, head in hint.arrows)
    if marks.coloured is None:
        marks = marks._replace(ringed=frozenset(map(carried, hint.stickers)))
    if hint.level in (Level.PIECES, Level.MOVES):  # Arrows would cover the numbers.
        return marks._replace(numbered=tuple(tail for tail, _ in arrows))
    return marks._replace(arrows=arrows)
