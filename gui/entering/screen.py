"""The screen on which a cube is entered: one side, large, and how to hold the cube to see it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QApplication, QMenu

from gui.app import App, Screen
from gui.commands import Command, bind
from gui.entering.side import CELLS, SideButton, SideView, Swatch
from gui.entering.stickers import (
    BLANK,
    GRIPS,
    INITIALS,
    UNKNOWN,
    Finding,
    pasted,
    resumed,
    sides_with,
    solvable,
    stickers_in_front,
    what_is_wrong,
)
from gui.theme import TIGHT, WIDE
from gui.widgets.basics import Button, Line, button, centred, icon_button, label, link, more_button
from gui.widgets.layouts import column, holding, row, sized
from gui.widgets.stage import Stage, beside
from gui.work import Latest
from smartcube.cube import SOLVED, Cube
from smartcube.cube.geometry import COLOURS, FACES
from smartcube.errors import SmartcubeError

_TURN_MS = 700
_HINT = "Click the colour of the outlined sticker, or type its first letter."
_HINT_WHEN_FULL = "To change a sticker, click it."


class Entering(Screen):
    """Nothing is judged until the person says that they are done. From then on, every change is."""

    def __init__(self, app: App, cube: Cube | None, then: Callable[[Cube], object]) -> None:
        super().__init__(app)
        self._then, self._is_kept = then, cube is None
        self._edits = [cube.facelets if cube else resumed(app.settings.current.entering)]
        self._is_judged, self._work = False, Latest(self)
        self.finding: Finding | None = None
        self.side, self.stage = SideView(GRIPS[0]), Stage()
        self.sides = [SideButton(grip, partial(self._turn_to, at)) for at, grip in enumerate(GRIPS)]
        self.swatches: list[Swatch] = []
        for digit, (face, initial) in enumerate(zip(FACES, INITIALS, strict=True), 1):
            keys, paint = f"{initial}{digit}", partial(self._paint, face)
            self.swatches.append(Swatch(face, keys, paint))
            self._on_keys(paint, *keys, f"Shift+{initial}")
        self._heading, self._hint = label(role="heading"), centred(label(role="muted"))
        self.title, self.advice = Line(size="title"), label(wrap=True)
        self.go_on = button("", self._go_on, primary=True)
        self._undo = link("Undo", self.undo, "arrow-counter-clockwise")
        self._decline = link("It is right as it is", partial(self._judge, True, False))
        self._previous = icon_button("caret-left", "Previous side", partial(self._turn_by, -1))
        self._next = icon_button("caret-right", "Next side", partial(self._turn_by, 1))
        self._lay_out()
        self.side.cursor_moved.connect(self._show)
        self._on_keys(self._enter, "Return", "Enter")
        self._on_keys(app.uncover, "Esc")
        bind(self, Command.PREVIOUS_STEP, self._previous.click)
        bind(self, Command.NEXT_STEP, self._next.click)
        bind(self, Command.DELETE, self._erase)
        bind(self, Command.PASTE_SCRAMBLE, self._paste)
        self._turn_to((sides_with(self._blanks) or [0])[0])

    @property
    def facelets(self) -> str:
        """The stickers as they stand, whether or not they make a cube."""
        return self._edits[-1]

    def undo(self) -> None:
        if len(self._edits) > 1:
            undone = self._edits.pop()
            changed = {at for at in range(54) if undone[at] != self.facelets[at]}
            self._changed()
            self._look_at(frozenset(changed))

    def showEvent(self, event: QShowEvent) -> None:
        self.side.setFocus()

    @property
    def _at(self) -> int:
        return GRIPS.index(self.side.grip)

    @property
    def _blanks(self) -> frozenset[int]:
        return frozenset(at for at, face in enumerate(self.facelets) if face == UNKNOWN)

    @property
    def _wanting(self) -> frozenset[int]:
        """The stickers that need the person's attention."""
        return self.finding.stickers if self.finding else self._blanks

    def _on_keys(self, do: Callable[[], object], *keys: str) -> None:
        for key in keys:
            QShortcut(QKeySequence(key), self, do).setAutoRepeat(False)

    def _lay_out(self) -> None:
        menu = QMenu(self)
        menu.addAction("Start from blank", partial(self._start_from, BLANK))
        menu.addAction("Start from solved", partial(self._start_from, SOLVED.facelets))
        menu.addAction("Paste 54 letters or a scramble", self._paste)
        heading = icon_button("x", "Cancel", self.app.uncover), sized(self._heading, width=120)
        holding(
            row(*heading, row(*self.sides, spacing=TIGHT), more_button(menu), None), self.header
        )
        side = row(self._previous, self.side, self._next, grow=self.side, spacing=0)
        left = column(side, row(None, *self.swatches, None), self._hint, grow=side)
        buttons = row(self._undo, self._decline, None, sized(self.go_on, 190, 50))
        words = column(self.title, self.advice, self.stage, buttons, grow=self.stage)
        holding(beside(left, holding(words, margin=WIDE)), self)

    def _turn_by(self, sides: int) -> None:
        self._turn_to((self._at + sides) % len(GRIPS))

    def _turn_to(self, side: int, wanting: frozenset[int] | None = None) -> None:
        grip, wanting = GRIPS[side], wanting or self._wanting
        stickers = stickers_in_front(grip)
        self.side.grip = grip
        self.side.cell = next((cell for cell in CELLS if stickers[cell] in wanting), CELLS[0])
        self.sides[side].setChecked(True)
        self.stage.look_as_usual()
        self.stage.set_facelets(self.facelets, grip, _TURN_MS if self.isVisible() else 0)
        self._show()

    def _look_at(self, stickers: frozenset[int]) -> None:
        sides = sides_with(stickers)
        self._turn_to(self._at if self._at in sides or not sides else sides[0], stickers)

    def _turn_on(self) -> None:
        """To the next side that needs attention."""
        sides = sides_with(self._wanting)
        self._turn_to(next((side for side in sides if side > self._at), sides[0]))

    def _paint(self, face: str) -> None:
        if self.side.cell is None and self._at < len(GRIPS) - 1:
            self._turn_by(1)  # So that a whole cube can be typed without a stop.
        if (cell := self.side.cell) is not None:
            self.side.cell = next((later for later in CELLS if later > cell), None)
            if self.side.cell is None:
                self.side.setFocus()  # From a swatch, which is about to be disabled.
            self._colour(cell, face)

    def _erase(self) -> None:
        """The sticker under the cursor or, if that is blank, the one before."""
        stickers, cursor = stickers_in_front(self.side.grip), self.side.cell
        cells = [cell for cell in CELLS if cursor is None or cell <= cursor]
        if filled := [cell for cell in cells if stickers[cell] not in self._blanks]:
            self.side.cell = filled[-1]
            self._colour(filled[-1], UNKNOWN)

    def _colour(self, cell: int, face: str) -> None:
        sticker = stickers_in_front(self.side.grip)[cell]
        self._edit(self.facelets[:sticker] + face + self.facelets[sticker + 1 :])

    def _start_from(self, facelets: str) -> None:
        self._is_judged = False
        self._edit(facelets)
        self._turn_to(0)

    def _paste(self) -> None:
        try:
            self._start_from(pasted(QApplication.clipboard().text()))
        except SmartcubeError as error:
            self.app.told.emit(f"What you pasted is not a cube. {error}")
        else:
            self._judge(True)

    def _edit(self, facelets: str) -> None:
        if facelets != self.facelets:
            self._edits.append(facelets)
        self._changed()

    def _changed(self) -> None:
        if self._is_kept:
            self.app.settings.choose(entering=self.facelets)
        self.stage.set_facelets(self.facelets, self.side.grip)
        self._work.cancel()
        if self._is_judged and not self._blanks:
            self._judge(False)
        else:
            self._is_judged, self.finding = False, None
            self._show()

    def _judge(self, points: bool, may_be_turned: bool = True) -> None:
        """If it `points`, it turns to what is wrong. It does not while the person is editing."""

        def tell(finding: Finding) -> None:
            self.finding = finding
            if points:
                self._look_at(finding.stickers)
            self._show()

        self._is_judged = True
        if solvable(self.facelets):
            self.finding = None
        else:
            self._work.run(partial(what_is_wrong, self.facelets, may_be_turned), tell)
        self._show()

    def _enter(self) -> None:
        focused = QApplication.focusWidget()
        (focused if isinstance(focused, Button) else self.go_on).click()

    def _go_on(self) -> None:
        self.side.setFocus()
        if cube := solvable(self.facelets):
            self._then(cube)
            if self._is_kept:
                self.app.settings.choose(entering="")
            self.app.uncover()
        elif self._work.running or not self._wanting:  # Any finding is of other stickers.
            self._judge(True)
        elif self.finding and self.finding.mended:
            self._edit(self.finding.mended)
        else:
            self._turn_on()

    def _show(self) -> None:
        finding, has_cursor = self.finding, self.side.cell is not None
        flagged = finding.stickers if finding else frozenset()
        self.side.show_stickers(self.facelets, flagged)
        for small in self.sides:
            small.show_stickers(self.facelets, flagged)
        for swatch in self.swatches:
            swatch.setEnabled(has_cursor)
        self._heading.setText(f"Side {self._at + 1} of 6")
        self._hint.setText(_HINT if has_cursor else _HINT_WHEN_FULL)
        self._undo.setEnabled(len(self._edits) > 1)
        self._decline.setVisible(bool(finding and finding.is_turned))
        sides = sides_with(self._wanting)
        if finding:
            can_go_on = bool(finding.mended) or sides != [self._at]
            self._say(finding.title, finding.advice, finding.repair or "Next mark", can_go_on)
        elif self._is_judged and not self._work.running:
            advice = "If every side matches your cube, use it."
            self._say("This cube can be solved", advice, "Use this cube")
        else:
            front, up = COLOURS[self.side.grip.front], COLOURS[self.side.grip.up]
            advice = f"Hold the {front} centre towards you,\nwith the {up} centre on top."
            way_on = "Next" if set(sides) - {self._at} else "Use this cube"
            self._say(f"Copy the {front} side", advice, way_on, self._at not in sides)

    def _say(self, title: str, advice: str, way_on: str, can_go_on: bool = True) -> None:
        self.title.setText(title)
        self.advice.setText(advice)
        self.go_on.setText(way_on)
        self.go_on.setEnabled(can_go_on)
