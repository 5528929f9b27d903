"""The guide: the next move in large type and on the cube, its step as tiles, and why on request."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.navigation import Explore
from gui.panels.why import Why
from gui.theme import TIGHT, WIDE, colours, keep_styled, on_theme_change, px
from gui.widgets.basics import Line, Tone, card, label, link, set_tone
from gui.widgets.dashes import Dashes
from gui.widgets.escape import close_on_escape
from gui.widgets.layouts import OneOf, column, holding, row, shared, sized
from gui.widgets.pictures import CubePicture, viewpoint_showing
from gui.widgets.player import Player, PlayerBar
from gui.widgets.stage import Stage
from gui.widgets.tiles import MoveTiles, part_tone
from smartcube.algs.letters import SPEFFZ
from smartcube.cube import Move
from smartcube.cube.marks import Marks
from smartcube.cube.words import counted, hand_detail, hand_words, home_words
from smartcube.solver.explain import (
    Explanation,
    explain_current,
    explain_grip,
    highlight,
    in_letters,
    place_in_memo,
)
from smartcube.solver.guide import Guide

PREVIEW_MS = 1200
"""For each move, long enough to read it."""
_TALLEST = 460
_ADRIFT = "The guide starts afresh from wherever it is"


class GuideView(QWidget):
    """It marks the stage, and plays on it. The instruction and the links keep their places."""

    studied = Signal()
    """The person has asked to see a step played, or why it works."""

    def __init__(self, stage: Stage, explore: Callable[[Explore], object] | None = None) -> None:
        """`explore` opens an algorithm in the Lab."""
        super().__init__()
        self._stage = stage
        self._guide: Guide | None = None
        self._letters, self._is_hint, self._is_sure, self._about = SPEFFZ, False, True, ("", "")
        self._previewed: list[Guide] = []
        """For each move of the preview, the guide that asks for it."""
        self.setAccessibleName("Guide")
        self.position, self.dashes = label(role="heading"), Dashes()
        self.header = holding(row(self.position, self.dashes, spacing=WIDE))
        self.remark, self.instruction = Line(size="strong"), Line(size="display")
        self.instruction.setAccessibleName("What to turn")
        self.detail = Line(smallest=0.7)
        self.moves = MoveTiles("Moves of this step")
        self.picture = CubePicture("The pieces of this step")
        self.title, self.purpose = Line(size="strong"), label(role="muted", wrap=True)
        self.memo = label(role="muted", wrap=True)
        self.memo.setTextFormat(Qt.TextFormat.RichText)
        self.why = Why(explore, is_introduced=True)
        self.player = Player(stage)
        self.show_me = link("Show me", self._preview, "play")
        self.ask_why = link("Why does it work?", self._toggle_why, "question")
        self.ask_why.setCheckable(True)
        self._lay_out()
        self.why.kind_chosen.connect(self._draw)
        self.player.reached.connect(self._draw)
        self.player.ended.connect(self._end_preview)
        on_theme_change(self, self._redraw)
        close_on_escape(self.why, self._close_why)
        close_on_escape(self._bar, self._end_preview)

    def show_guide(
        self,
        guide: Guide | None,
        letters: str = SPEFFZ,
        *,
        hint: bool = False,
        sure: bool = True,
        about: tuple[str, str] = ("", ""),
    ) -> None:
        """Call it once the stage shows the guide's cube. It is cheap to repeat.

        A `hint` tells nothing of the rest of the plan. While the cube's state is not `sure`,
        nothing is pointed to. `about` is a title and a sentence, in place of the step's own.
        """
        wanted = guide, letters, hint, sure, about
        if wanted != (self._guide, self._letters, self._is_hint, self._is_sure, self._about):
            if self._guide and guide and guide.cube != self._guide.cube:
                self.ask_why.setChecked(False)  # Whoever turns wants the next move.
            self._guide, self._letters, self._is_hint, self._is_sure, self._about = wanted
            self._end_preview()
            self._draw()

    def hideEvent(self, event: QHideEvent) -> None:
        self._end_preview()

    def _lay_out(self) -> None:
        set_tone(self.detail, "muted")
        words = column(None, self.title, self.purpose, self.memo, None, spacing=TIGHT)
        self._card = card(shared(row(self.picture, words), 2, 5), margin=12)
        self._step = holding(column(self.moves, self._card, grow=self._card))
        self._links = holding(row(self.show_me, self.ask_why, None, spacing=WIDE))
        bar = PlayerBar(self.player, primary=False, keys=False)
        self._bar = holding(row(bar, None, link("Close", self._end_preview)))
        self._middle, self._foot = OneOf(), OneOf()
        self._middle.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._foot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        foot = sized(self._foot, height=42)
        top = self._top = holding(column(self.remark, self.instruction, self.detail, spacing=2))
        block = holding(column(top, self._middle, foot, grow=self._middle, spacing=14))
        keep_styled(block, lambda: block.setMaximumHeight(px(_TALLEST)))
        holding(shared(column(None, block, None, spacing=0), 1, 1000, 1), self)

    def _toggle_why(self) -> None:
        self.studied.emit()
        self._draw()

    def _close_why(self) -> None:
        self.ask_why.setChecked(False)  # A click would do nothing while sync is unsure.
        self._draw()

    def _preview(self) -> None:
        if (start := self._guide) is None:
            return
        self.studied.emit()
        moves, guides = walk(start, lambda guide: guide.step_index == start.step_index)
        self._previewed = guides[:-1]
        self.player.load(start.cube, moves, start.frame, ms_per_move=PREVIEW_MS)
        self.player.play()

    def _end_preview(self) -> None:
        if self._previewed:
            self._previewed = []
            self.player.unload()
            if self._guide:
                self._stage.set_state(self._guide.cube, self._guide.frame)
            self._draw()

    def _redraw(self) -> None:
        if self._guide:  # With none, the stage's marks are another's.
            self._draw()

    def _draw(self) -> None:
        guide = self._guide
        if self._previewed:
            guide = self._previewed[min(self.player.made, len(self._previewed) - 1)]
        if guide is None:
            self._stage.mark()
            return
        explanation = explain_current(guide, self._letters)
        is_explained = bool(explanation and explanation.why and guide.on_route)
        shows_why = is_explained and self.ask_why.isChecked() and not self._previewed
        self._instruct(guide)
        self._show_position(guide)
        self._show_moves(guide, explanation)
        self._show_card(guide, explanation)
        if shows_why and explanation:
            self.why.show_step(guide, explanation)
        self._top.setVisible(not shows_why)
        self._middle.show_only(self.why if shows_why else self._step)
        self._foot.show_only(self._bar if self._previewed else self._links)
        self.show_me.setEnabled(guide.on_route and not guide.done)
        self.ask_why.setText("Back to the moves" if shows_why else "Why does it work?")
        self.ask_why.setVisible(is_explained)
        self.setEnabled(self._is_sure)
        self._mark(guide, explanation, shows_why)

    def _instruct(self, guide: Guide) -> None:
        remark, tone = _remark(guide)
        if self._shows_memo(guide) and guide.wants_regrip:
            remark = f"Hold it with {guide.frame}"
        self.remark.setText("On the screen only" if self._previewed else remark)
        set_tone(self.remark, "accent" if self._previewed else tone)
        if (step := guide.step) and guide.plan.memo and guide.on_route:
            words, detail = in_letters(step), step.alg.notation(True)
        elif move := guide.next_move:
            words, detail = hand_words(move), hand_detail(move, guide.frame)
        else:
            words, detail = ("Done", "") if guide.done else ("Rest the cube", _ADRIFT)
        self.instruction.setText(words)
        self.detail.setText(detail)

    def _show_position(self, guide: Guide) -> None:
        count, step = len(guide.plan.steps), guide.step
        position = f"Step {min(guide.step_index + 1, count)} of {count}"
        self.position.setText("Hint" if self._is_hint else self._about[0] or position)
        self.dashes.setVisible(not self._is_hint)
        made = guide.move_index / len(step.moves) if step and step.moves else 0
        self.dashes.show_progress(guide.step_index + made, count)

    def _show_moves(self, guide: Guide, explanation: Explanation | None) -> None:
        self.moves.directed = bool(guide.plan.memo)  # Only in 3-style is R2' another move.
        self.moves.urgent = _is_wrong(guide)
        if not guide.on_route or explanation is None:
            self.moves.show_moves(guide.way_back, 0)
        else:
            cues = guide.step_cues
            moves, progress = [cue.move for cue in cues], [cue.progress for cue in cues]
            self.moves.show_moves(moves, guide.move_index, explanation.move_parts, progress)

    def _shows_memo(self, guide: Guide) -> bool:
        """It gives way to the grip only once that has gone wrong."""
        is_astray = guide.has_slipped or guide.is_misheld or guide.rotations
        return bool(guide.plan.memo) and not (self._is_hint or is_astray)

    def _show_card(self, guide: Guide, explanation: Explanation | None) -> None:
        cube, frame = guide.step_start
        wants_grip = guide.wants_regrip or guide.has_slipped
        if wants_grip:
            title, purpose = "How to hold it", explain_grip(guide)
            self.picture.show_grip(guide.frame)
        else:
            title, purpose = _summary(explanation)
            moved = explanation.stickers if explanation else frozenset()
            marks = Marks(coloured=moved or None)
            self.picture.show_cube(cube.picture(frame), marks, viewpoint_showing(moved))
        if self._about[0] and not guide.has_slipped:
            title, purpose = self._about[0], f"{self._about[1]} {explain_grip(guide)}"
        shows_memo = self._shows_memo(guide)
        self.title.setText("Memo" if shows_memo else title)
        self.purpose.setText(purpose)
        self.purpose.setVisible(not shows_memo)
        self.memo.setText(_marked_memo(guide))
        self.memo.setVisible(shows_memo)
        set_tone(self._card, "warning" if guide.is_misheld or guide.rotations else "text")

    def _mark(self, guide: Guide, explanation: Explanation | None, shows_why: bool) -> None:
        """Colours stay true, since the person compares them with the cube in their hands."""
        if not self._is_sure:
            self._stage.mark()
        elif shows_why:
            ringed, arrows = highlight(guide)
            followed = tuple(arrow for arrow in arrows if self.why.follows(arrow[0]))
            self._stage.mark(
                Marks(ringed=frozenset(filter(self.why.follows, ringed)), arrows=followed)
            )
        else:
            parts = explanation.move_parts[guide.move_index] if explanation else ()
            tone = part_tone(parts[0]) if parts and guide.on_route else "primary"
            colour = "error" if _is_wrong(guide) else tone
            self._stage.mark(Marks(turn=guide.next_move, turn_colour=colour))


def walk(
    guide: Guide, goes_on: Callable[[Guide], bool] = lambda _: True
) -> tuple[list[Move], list[Guide]]:
    """The moves ahead, and the guide that asks for each. One more guide is where they end."""
    moves, guides = list[Move](), list[Guide]()
    while goes_on(guide) and (more := guide.moves_to_advance):
        moves += more
        guides += [guide] * len(more)
        guide = guide.advanced()
    return moves, [*guides, guide]


def _is_wrong(guide: Guide) -> bool:
    """Someone who has gone far from the plan may well be making an algorithm of their own."""
    return guide.has_slipped and not guide.is_own_way


def _remark(guide: Guide) -> tuple[str, Tone]:
    if guide.on_route:
        return "", "muted"
    moves = counted(len(guide.way_back), "move")
    if not guide.way_back:
        return "Off the plan", "warning"
    if guide.is_own_way:
        return f"Your own way: carry on, or go back {moves}", "muted"
    slip = "Wrong turn" if guide.has_slipped else "Off the plan"
    said = f"{'Check your grip' if guide.is_misheld else slip}: {moves} back to the plan"
    return said, "error" if guide.has_slipped else "warning"


def _marked_memo(guide: Guide) -> str:
    """As markup, with the current step's letters picked out. The person's letters are escaped."""
    characters = list(map(escape, guide.plan.memo.replace(". ", ".\n")))
    for place in place_in_memo(guide.plan, guide.step_index):
        characters[place[0]] = f'<b style="color: {colours().accent.name()}">{characters[place[0]]}'
        characters[place[-1]] += "</b>"
    return "".join(characters).replace("\n", "<br>")


def _summary(explanation: Explanation | None) -> tuple[str, str]:
    if explanation is None:
        return "", ""
    if not explanation.journeys:
        return explanation.title, explanation.purpose
    home = [journey.source for journey in explanation.journeys if journey.solves]
    return explanation.title, f"{home_words(home)} The grey pieces come back.".strip()
