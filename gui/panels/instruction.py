"""What is said to a learner beside the cube: the task, their moves, a verdict, and one hint."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from gui.theme import TIGHT, WIDE, keep_styled, px
from gui.widgets.basics import button, card, icon_label, label, set_tone
from gui.widgets.layouts import column, holding, row, scrolling, shared, sized
from gui.widgets.passage import Passage
from gui.widgets.stage import Stage
from gui.widgets.tiles import MoveTiles
from smartcube.cube.alg import spell
from smartcube.solver.guide import Progress
from smartcube.training.telling import MAIN_PARTS
from smartcube.training.work import Instruction, Outcome, Verdict

_TALLEST, _TASK_HEIGHT = 590, 180
_CAUTIONS = (Outcome.TAKEN_BACK, Outcome.UNDOING)


class InstructionView(QWidget):
    """It marks the stage too. The owner's buttons keep their place, below whatever is said."""

    def __init__(
        self,
        stage: Stage,
        more: QWidget,
        buttons: QWidget,
        choose: Callable[[str], object] = lambda _: None,
    ) -> None:
        """`more` is the owner's, and stands below the hint."""
        super().__init__()
        self._stage = stage
        self.task, self.moves = Passage("What to do"), MoveTiles("The moves")
        self.verdict, self.way_back = label(wrap=True), label(role="strong", wrap=True)
        self.verdict.setAccessibleName("Verdict")
        self.hint = label(wrap=True)
        bulb = column(icon_label("lightbulb", size=20), None)
        self._hint_card = card(row(bulb, self.hint, grow=self.hint, spacing=TIGHT), margin=14)
        choices = (button(f"The {part}", partial(choose, part)) for part in MAIN_PARTS[::-1])
        self._choices = holding(row(*choices, None))
        said = self.moves, self._choices, self.verdict, self.way_back, self._hint_card, more
        words = scrolling(column(*said, None))
        words.setAccessibleName("What the coach says")
        task = sized(self.task, height=_TASK_HEIGHT)
        block = holding(column(task, words, buttons, grow=words, spacing=WIDE))
        keep_styled(block, lambda: block.setMaximumHeight(px(_TALLEST)))
        holding(shared(column(None, block, None, spacing=0), 1, 1000, 1), self)

    def show_instruction(self, told: Instruction, verdict: Verdict = Verdict()) -> None:  # noqa: B008
        self.task.say(told.task)
        self.moves.urgent = verdict.is_mistake
        parts = [told.parts[at : at + 1] for at in range(len(told.tiles))]
        # Those that are made do not fade, since they must be read in order to be undone.
        self.moves.show_moves(told.tiles, told.at, parts, [Progress.WAITING] * len(parts))
        self.moves.setVisible(bool(told.tiles))
        self._choices.setVisible(told.asks_order)
        way = verdict.way_back if verdict.text else ()
        is_caution = verdict.is_astray or verdict.outcome in _CAUTIONS
        self.verdict.setText("" if told.hint and not is_caution else verdict.text)
        set_tone(self.verdict, "warning" if is_caution else "good")
        name = (
            "To finish" if verdict.outcome in (Outcome.UNDOING, Outcome.SETUP_LEFT) else "Go back"
        )
        self.way_back.setText(f"{name}: {spell(way)}" if way else "")
        self.hint.setText(told.hint)
        for words in (self.verdict, self.way_back):
            words.setVisible(bool(words.text()))
        self._hint_card.setVisible(bool(told.hint))
        # Whoever has only paused may have more to come, so no arrow turns them back.
        is_led_back = way and verdict.is_mistake
        back = told.marks._replace(turn=way[0], turn_colour="error") if is_led_back else None
        self._stage.mark(back or told.marks)
