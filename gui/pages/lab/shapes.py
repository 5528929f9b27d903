"""Shapes: the Rubik's Square, and any other shape of polygons."""

from collections.abc import Callable
from functools import partial
from random import Random

from PySide6.QtWidgets import QMenu

from gui.app import App
from gui.pages.lab.board import Board
from gui.pages.lab.widgets import Sheets, Status, Tab, copyable, field, form
from gui.widgets.basics import Line, button, link, pill
from gui.widgets.layouts import column, holding, keeping_room, row, scrolling, sized
from gui.widgets.stage import beside
from smartcube.cube import Permutation
from smartcube.lab import shapes
from smartcube.lab.shapes import SQUARE, Shape, Solution, Word
from smartcube.lab.shapes.shape import read_numbers

_HINT = "Click a polygon to turn it, and right-click to turn it back."
_AIM = "Bring each disc to an edge of its own colour."


class ShapesTab(Tab):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.shape, self.position = SQUARE, Permutation()
        self.title, self.board = Line(size="title"), Board()
        self.group, self.status, self.turns = Status(), Status(), copyable()
        self.sizes = field("Chain of polygons", "Sizes, such as 4 3 5")
        self.polygons = field("Polygons", "Edges, clockwise: (1 2 3) (3 4 5 6)")
        self.pieces = field("Position", "The disc on each edge")
        self.pair = field("Line move", "Two edges, such as 1 12")
        self.named = pill("Colour-group moves", QMenu(self))
        self.square = link("Back to the Rubik's Square", lambda: self._build(lambda: SQUARE))
        self.scramble = button("Scramble", self._scramble, primary=True, icon="shuffle")
        self.solve = button("Solve it", self._solve)
        self.reset = button("Reset", lambda: self._set(Permutation()))
        self.stop = keeping_room(button("Stop", lambda: self._set(self.board.reached)))
        self._lay_out()
        self.board.playing.connect(self.stop.setVisible)
        self.board.turned.connect(lambda turn: self._make((turn,)))
        self.sizes.textEdited.connect(lambda text: self._build(lambda: shapes.read_chain(text)))
        self.polygons.textEdited.connect(lambda text: self._build(lambda: shapes.read_shape(text)))
        self.pair.returnPressed.connect(self._line_move)
        self.pieces.returnPressed.connect(self._position_typed)
        self._adopt(SQUARE)
        self._build(lambda: SQUARE)

    def _lay_out(self) -> None:
        turns = scrolling(column(self.turns, None))
        turns.setAccessibleName("Turns")
        moves = form({"Position": self.pieces, "Swap": self.pair})
        shape = form({"Chain": self.sizes, "Polygons": self.polygons})
        sheets = {
            "Moves": holding(column(moves, row(self.named, None), turns, grow=turns)),
            "Another shape": holding(column(shape, self.group, self.square, None)),
        }
        self.sheets = Sheets("Moves or shape", sheets)
        buttons = row(self.scramble, self.solve, self.reset, self.stop, None)
        words = column(None, self.title, self.status, buttons, sized(self.sheets, height=370), None)
        holding(beside(self.board, words), self)

    def _build(self, make: Callable[[], Shape]) -> None:
        def work() -> tuple[Shape, str]:
            shape = make()
            order = f"{shape.order:,}".replace(",", ",\N{ZERO WIDTH SPACE}")  # It may fill lines.
            return shape, f"{shape.verdict} Its order is {order}."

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
        self.title.setText("The Rubik's Square" if shape == SQUARE else "Your own shape")
        self.square.setVisible(shape != SQUARE)
        self.named.menu().clear()
        for name, word in shapes.named_moves(shape).items():
            self.named.menu().addAction(name, partial(self._demonstrate, word))
        self.named.setVisible(not self.named.menu().isEmpty())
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
        self.turns.setText(note or _AIM)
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

    def _demonstrate(self, word: Word) -> None:
        self._make(word, self.shape.describe(word))
