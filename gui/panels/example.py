"""A lesson's example, which plays on the stage. One of several steps pauses before each."""

from functools import lru_cache
from itertools import accumulate, pairwise

from PySide6.QtWidgets import QWidget

from gui.cube.marks import Marks
from gui.panels.guide import PREVIEW_MS, walk
from gui.widgets.basics import Line, label
from gui.widgets.layouts import column, holding, row, scrolling, sized
from gui.widgets.player import Player, PlayerBar
from gui.widgets.stage import Stage
from gui.widgets.tiles import MoveTiles, part_tone
from smartcube.cube import Move
from smartcube.cube.words import hand_words
from smartcube.solver.explain import explain_current, highlight
from smartcube.solver.guide import Guide
from smartcube.training.coach import hints_for
from smartcube.training.course import Watch

_LOOKING_MS = 2400
"""To see where the pieces go, before the first move."""


@lru_cache(maxsize=16)
def course_of(watch: Watch) -> tuple[list[Move], list[Guide]]:
    return walk(Guide.start(watch.plan))


class Example(QWidget):
    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self._stage, self._marks, self._caption = stage, Marks(), ""
        self._guides: list[Guide] = []
        self._step_starts: list[int] = []
        self.player = Player(stage)
        self.written, self.turn = Line(size="strong"), Line(size="title")
        self.moves, self.caption = MoveTiles("Moves of the example", 1), label(wrap=True)
        tiles = sized(holding(column(self.moves, None, spacing=0)), height=80)
        words = scrolling(column(self.caption, None))
        words.setAccessibleName("About the example")
        bar = row(PlayerBar(self.player, primary=False), None)
        holding(column(self.written, self.turn, tiles, bar, words, grow=words), self)
        self.player.reached.connect(self._draw)

    def play(self, watch: Watch, marks: Marks) -> None:
        """The example adds to `marks`."""
        moves, guides = course_of(watch)
        self._guides, self._marks, self._caption = guides, marks, watch.caption
        steps = pairwise(guide.step_index for guide in guides[:-1])
        self._step_starts = [at for at, (before, step) in enumerate(steps, 1) if step != before]
        times = list(accumulate([_LOOKING_MS] + [PREVIEW_MS] * (len(moves) - 1)))
        ends = [times[at - 1] for at in self._step_starts]
        self.player.load(guides[0].cube, moves, ms_per_move=PREVIEW_MS, times=times, steps=ends)
        self.player.play()

    def stop(self) -> None:
        self._guides = []
        self.player.unload()

    def _draw(self) -> None:
        if not self._guides:
            return
        guide, made = self._guides[self.player.made], self.player.made
        is_between = self.player.begun == made and made in (0, *self._step_starts)
        if is_between and made:
            self.player.pause()
        telling = self._guides[-2] if guide.done else guide
        explanation, step = explain_current(telling), telling.step
        assert explanation and step, "Only the last guide is done"
        at = len(step.moves) if guide.done else guide.move_index
        count = len(guide.plan.steps)
        self.written.setText(
            f"Step {telling.step_index + 1} of {count}: {step.alg.written}"
            if count > 1
            else f"An example: {step.alg.written}"
        )
        self.moves.show_moves(step.moves, at, explanation.move_parts)
        found = [hint.text for hint in hints_for(*telling.step_start)] if count > 1 else []
        self.caption.setText("\n\n".join(found if made and found else [self._caption, *found]))
        ringed, arrows = highlight(guide)
        marks, move = self._marks._replace(ringed=ringed), guide.next_move
        if move is None:
            self.turn.setText("That is all")
        elif is_between and arrows:
            self.turn.setText("Watch the ringed pieces")
            marks = marks._replace(arrows=arrows)
        else:
            self.turn.setText(f"{move}: {hand_words(move)}")
            parts = explanation.move_parts[at]
            marks = marks._replace(
                turn=move, turn_colour=part_tone(parts[0]) if parts else "primary"
            )
        self._stage.mark(marks)
