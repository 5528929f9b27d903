"""Shapes: the Rubik's Square, and any other shape of polygons."""

from collections.abc import Callable
from functools import partial
from random import Random

from PySide6.QtWidgets import QComboBox

from gui.pages.lab.board import Board
from gui.pages.lab.widgets import Status, Tab, caption, field, text_box
from gui.widgets.basics import button, label
from gui.widgets.layouts import column, holding, row, shared
from smartcube.cube import Permutation
from smartcube.lab import shapes
from smartcube.lab.shapes import SQUARE, Shape, Solution, Word
from smartcube.lab.shapes.shape import read_numbers

_HINT = "Click a polygon to turn it, and right-click to turn it back."
_INTRODUCTION = (
    "A Rubik's puzzle made flat. The numbered discs lie on the edges of polygons, and turning a "
    "polygon moves its discs round by one place. Bring each to an edge of its own colour. "
    "Press Scramble to try it, or build a shape and see which arrangements can be reached."
)


class ShapesTab(Tab):
    def __init__(self) -> None:
        super().__init__()
        self.shape, self.position = SQUARE, Permutation()
        self.board, self.group, self.status = Board(), Status(), Status()
        self.sizes = field("Chain of polygons", "Sizes, such as 4 3 5")
        self.polygons = field("Polygons", "Each as its edges, clockwise: (1 2 3) (3 4 5 6)")
        self.pieces = field("Position", "The piece on each edge, from the lowest edge up")
        self.pair = field("Line move", "Edges to swap: 1 12")
        self.named = QComboBox(placeholderText="Colour-group moves…")
        self.named.setAccessibleName("Colour-group moves")
        self.turns = text_box("Turns", "The turns of a solution or a move appear here.")
        self.square = button("Rubik's Square", lambda: self._build(lambda: SQUARE))
        self.scramble = button("Scramble", self._scramble)
        self.solve = button("Solve", self._solve, primary=True)
        self.reset = button("Reset", lambda: self._set(Permutation()))
        self.stop = button("Stop", lambda: self._set(self.board.reached))
        self.stop.setEnabled(False)
        controls = column(
            label(_INTRODUCTION, wrap=True),
            label("Play", "heading"),
            row(self.scramble, self.solve, self.stop, self.reset, None),
            row(caption("Line move"), self.pair, self.named, grow=self.pair),
            row(caption("Position"), self.pieces),
            self.turns,
            label("Another shape", "heading"),
            row(caption("Chain"), self.sizes, self.square),
            row(caption("Polygons"), self.polygons),
            self.group,
            grow=self.turns,
        )
        holding(shared(row(column(self.board, self.status, grow=self.board), controls), 1, 1), self)

        self.board.playing.connect(self.stop.setEnabled)
        self.board.turned.connect(lambda turn: self._make((turn,)))
        self.sizes.textEdited.connect(lambda text: self._build(lambda: shapes.read_chain(text)))
        self.polygons.textEdited.connect(lambda text: self._build(lambda: shapes.read_shape(text)))
        self.pair.returnPressed.connect(self._line_move)
        self.pieces.returnPressed.connect(self._position_typed)
        self.named.textActivated.connect(self._named_move)
        self._adopt(SQUARE)
        self._build(lambda: SQUARE)

    def _build(self, make: Callable[[], Shape]) -> None:
        def work() -> tuple[Shape, str]:
            shape = make()
            return shape, f"{shape.verdict} Its order is {shape.order:,}."

        def show(built: tuple[Shape, str]) -> None:
            if built[0] != self.shape:
                self._adopt(built[0])
            self.group.say(built[1], "body")

        self.group.say("Working out its group…")
        self.group.start(work, show)

    def _adopt(self, shape: Shape) -> None:
        self.shape = shape
        self.board.set_shape(shape)
        if not self.polygons.hasFocus() or shape == SQUARE:
            self.polygons.setText(str(shape))
        if not self.sizes.hasFocus() or shape == SQUARE:
            self.sizes.clear()
        self.named.clear()
        self.named.addItems(list(shapes.named_moves(shape)))
        self.named.setEnabled(self.named.count() > 0)
        self._set(Permutation())

    def _set(self, position: Permutation) -> None:
        self.position = position
        self._make(())

    def _make(self, word: Word, note: str = "") -> None:
        """Every change of position ends here, so a solution under way never outlives its start."""
        self.status.cancel()
        self.board.play(self.position, word)
        self.position *= self.shape.effect(word)
        self.pieces.setText(" ".join(map(str, self.shape.pieces(self.position))))
        self.turns.setPlainText(note)
        if self.shape.is_solved(self.position):
            self.status.say(f"Solved. {_HINT}", "good")
        else:
            self.status.say(_HINT)

    def _scramble(self) -> None:
        self.status.start(partial(self.shape.scrambled, Random()), self._set)

    def _solve(self) -> None:
        def show(solution: Solution) -> None:
            self._make(solution.word, str(solution))

        shape, position = self.shape, self.position
        self.status.say("Solving…")
        self.status.start(lambda: shapes.solve(shape, position), show)

    def _position_typed(self) -> None:
        shape, text = self.shape, self.pieces.text()
        self.status.start(lambda: shapes.read_position(shape, text), self._set)

    def _line_move(self) -> None:
        shape, text = self.shape, self.pair.text()
        self.status.start(
            lambda: shapes.line_move(shape, *read_numbers(text, "The line move")), self._demonstrate
        )

    def _named_move(self, name: str) -> None:
        self.named.setCurrentIndex(-1)
        self._demonstrate(shapes.named_moves(self.shape)[name])

    def _demonstrate(self, word: Word) -> None:
        self._make(word, self.shape.describe(word))
