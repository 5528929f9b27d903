"""Drills: the case in large type, and how each has gone."""

import time
from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QHeaderView, QSizePolicy

from gui import sound
from gui.panels.base import Panel, PanelContext
from gui.theme import TIGHT, WIDE, colours, on_theme_change
from gui.widgets.basics import Line, Tone, button, label, link, set_tone
from gui.widgets.dashes import Dashes
from gui.widgets.layouts import column, holding, keeping_room, row, shared, sized
from gui.widgets.tables import Table
from gui.widgets.tiles import MoveTiles
from smartcube.activities.base import AskForHint, GiveUp
from smartcube.activities.drills import DrillScene, FinishedDrill
from smartcube.activities.position import StartAgain
from smartcube.algs.case import Showing
from smartcube.cube import Frame, parse
from smartcube.cube.words import counted
from smartcube.session.view import View
from smartcube.solver.explain import Part, parts_by_move, parts_of
from smartcube.solves.text import format_time
from smartcube.training.drills import DrillAttempt

_HEADINGS = ("Case", "Recog.", "Exec.", "Result", "Next review")
_MOST_DASHES = 20


class DrillPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self._finished: tuple[FinishedDrill, ...] = ()
        self.position, self.dashes = label(role="heading"), Dashes()
        holding(row(self.position, self.dashes, None, spacing=WIDE), self.banner)
        self.case, self.note = Line(size="display"), label(wrap=True)
        self.case.setAccessibleName("Case")
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.algorithm, self.tiles = Line(size="strong"), MoveTiles("Moves of the algorithm")
        self.reveal = self.link_for(AskForHint, "Show the algorithm", "eye")
        again = self.link_for(StartAgain, icon="arrow-counter-clockwise")
        skip = self.link_for(GiveUp, "Skip", "skip-forward")
        self._during = holding(row(self.reveal, again, skip, None, spacing=WIDE))
        go_again = button("Go again", lambda: context.send(StartAgain()), primary=True)
        back = link("Back to the cases", context.app.live.leave)
        self._after = holding(row(go_again, back, None, spacing=WIDE))
        self._revealed = holding(column(self.algorithm, self.tiles, spacing=TIGHT))
        self.results = QStandardItemModel(0, len(_HEADINGS), self)
        self.results.setHorizontalHeaderLabels(_HEADINGS)
        self.table = keeping_room(Table("Results", self.results, row_height=32, bare=True))
        self._lay_out()
        self.watch_progress(self._list)
        on_theme_change(self, self._list)

    def show_view(self, view: View) -> None:
        scene, is_live = view.scene, self.context.is_live
        assert isinstance(scene, DrillScene)
        attempt, before, self._finished = scene.attempt, self._finished, scene.finished
        if len(scene.finished) > len(before) and is_live and self.context.settings.sounds:
            sound.beep(2 if scene.finished[-1].result.failed else 1)
        if scene.finished != before:
            self._list()
        self._show_position(scene)
        note, tone = _note(scene)
        self.case.setText("All done" if scene.is_over else _name(attempt))
        self.note.setText(note)
        set_tone(self.note, tone)
        is_revealed = attempt is not None and attempt.is_revealed and not scene.is_over
        if attempt and is_revealed:
            self._write_out(attempt)
        self._revealed.setVisible(is_revealed)
        self.reveal.setEnabled(not is_revealed)
        self._during.setVisible(is_live and not scene.is_over)
        self._after.setVisible(is_live and scene.is_over)

    def _lay_out(self) -> None:
        headings = self.table.horizontalHeader()
        headings.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        headings.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        headings.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.table.setColumnHidden(len(_HEADINGS) - 1, not self.context.is_live)
        self.table.setSelectionMode(Table.SelectionMode.NoSelection)
        self.table.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.table.setMinimumHeight(1)
        self.table.hide()
        top = column(
            self.case, sized(self.note, height=60 if self.context.is_live else 100), spacing=2
        )
        parts = top, self._during, self._after, self._revealed, self.table
        block = holding(column(*parts, grow=self.table))
        block.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        holding(shared(column(None, block, spacing=0), 1, 6), self)

    def _show_position(self, scene: DrillScene) -> None:
        done = len(scene.finished)
        is_open = scene.attempt is not None and not (scene.attempt.done or scene.is_over)
        count = done + is_open + (0 if scene.is_over else scene.to_come)
        is_between = scene.is_over or not count
        self.position.setText("Drill" if is_between else f"Case {done + is_open} of {count}")
        dashes = min(count, _MOST_DASHES)
        self.dashes.show_progress(done * dashes / (count or 1), dashes)

    def _write_out(self, attempt: DrillAttempt) -> None:
        alg = parse(attempt.drill.algorithm)
        parts = parts_of(alg)
        is_commutator = Part.INSERTION in parts
        self.algorithm.setText(attempt.drill.algorithm)
        self.algorithm.setVisible(is_commutator)
        self.tiles.directed = not attempt.case.last_layer
        self.tiles.show_moves(alg.moves, parts=parts_by_move(parts) if is_commutator else ())

    def _list(self) -> None:
        """The latest first."""
        self.results.setRowCount(0)
        for made in reversed(self._finished):
            items = [QStandardItem(text) for text in self._described(made)]
            is_clean = not (made.result.failed or made.result.slips)
            items[3].setForeground(colours().good if is_clean else colours().warning)
            self.results.appendRow(items)
        self.table.setVisible(bool(self._finished))

    def _described(self, made: FinishedDrill) -> tuple[str, ...]:
        result, progress = made.result, self.progress
        card = progress.cards.get(result.case) if progress else None
        mark = "missed" if result.failed else "slip" if result.slips else "✓"
        times = format_time(result.recognition_ms), format_time(result.execution_ms)
        times = times if result.execution_ms else ("–", "–")
        return made.drill.label, *times, mark, _from_now(card.due) if card else ""


def _name(attempt: DrillAttempt | None) -> str:
    if attempt is None:
        return "Get ready…"
    is_told = attempt.drill.showing is not Showing.PICTURE or attempt.is_revealed
    if is_told or attempt.done:
        return attempt.drill.label
    return f"Which {attempt.case.kind.upper() if attempt.case.last_layer else 'case'}?"


def _note(scene: DrillScene) -> tuple[str, Tone]:
    if scene.is_over:
        right = sum(not made.result.failed for made in scene.finished)
        return f"{right} of {len(scene.finished)} right.", "muted"
    if scene.attempt and scene.attempt.note and not scene.attempt.done:
        return f"{scene.attempt.note} There is no need to undo it.", "warning"
    grip = Frame(*scene.attempt.drill.grip) if scene.attempt else scene.frame
    return f"Your cube need not match. Hold it {grip}, and use any algorithm.", "muted"


def _from_now(due: float) -> str:
    minutes = round((due - time.time()) / 60)
    days = (date.fromtimestamp(due) - date.today()).days
    if minutes < 1:
        return "now"
    return f"in {counted(days, 'day')}" if days and minutes > 10 else f"in {minutes} min"
