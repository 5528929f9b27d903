"""Drills: the case in large type, and how the latest ones went."""

import time
from datetime import date

from PySide6.QtWidgets import QGridLayout

from gui import sound
from gui.panels.actions import key_name
from gui.panels.base import Headline, Panel, PanelContext
from gui.panels.hints_chart import scrolling
from gui.widgets.basics import Role, button, card, label, set_role
from gui.widgets.layouts import column, holding, row
from smartcube.activities.base import AskForHint, GiveUp, Leave
from smartcube.activities.drills import DrillScene, FinishedDrill
from smartcube.activities.position import StartAgain
from smartcube.algs.case import Showing
from smartcube.cube import Frame, parse
from smartcube.cube.alg import spell
from smartcube.cube.words import counted
from smartcube.session.view import View
from smartcube.solves.text import format_time
from smartcube.training.drills import DrillAttempt

_HEADINGS = ("Case", "Recognition", "Execution", "", "Next review")
_LISTED = 8


class DrillPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self._finished: tuple[FinishedDrill, ...] = ()
        self.headline = Headline()
        back = button("Back to Practise", self._go_back)
        holding(row(self.headline, column(back, None), grow=self.headline), self.banner)
        self.case, self.note = label(role="display", wrap=True), label(wrap=True)
        self.case.setAccessibleName("Case")
        self.algorithm = label(role="heading", wrap=True)
        self.reveal = self.button_for(AskForHint, "Show the algorithm")
        self.again = self.button_for(StartAgain)
        self.skip = self.button_for(GiveUp, f"Skip ({key_name(GiveUp)})")
        buttons = holding(row(self.reveal, self.again, self.skip, None, spacing=6))
        table = QGridLayout()
        self.cells = [[label() for _ in _HEADINGS] for _ in range(_LISTED)]
        self._headings = [label(heading, "muted") for heading in _HEADINGS]
        for line, cells in enumerate([self._headings, *self.cells]):
            for at, cell in enumerate(cells):
                table.addWidget(cell, line, at)
        below = scrolling(column(self.note, self.algorithm, table, None))
        inside = column(self.case, buttons, below, grow=below)
        holding(column(holding(inside, card(), 14)), self)
        back.setVisible(context.controls is not None)
        self.watch_progress(self._list)

    def show_view(self, view: View) -> None:
        scene = view.scene
        assert isinstance(scene, DrillScene)
        attempt, is_audible = scene.attempt, self.context.settings.current.sounds
        if len(scene.finished) > len(self._finished) and is_audible and self.context.controls:
            sound.beep(2 if scene.finished[-1].result.failed else 1)
        self._finished = scene.finished
        self._list()
        grip = Frame(*attempt.drill.grip) if attempt else view.frame
        how = f"Hold your cube {grip}, solved or not. The next case follows by itself."
        self.headline.say(f"Drills: {scene.to_come} to come" if scene.to_come else "Drills", how)
        note, role = _note(scene)
        self.case.setText("All done" if scene.is_over else _name(attempt))
        self.note.setText(note)
        set_role(self.note, role)
        is_revealed = attempt is not None and attempt.is_revealed
        self.algorithm.setText(
            _written_out(attempt.drill.algorithm) if attempt and is_revealed else ""
        )
        self.algorithm.setVisible(is_revealed)
        self.reveal.setEnabled(not is_revealed)
        self.again.setText("Go again" if scene.is_over else "Start again")

    def _go_back(self) -> None:
        self.context.send(Leave())
        self.context.open_practise()

    def _list(self) -> None:
        latest = self._finished[: -_LISTED - 1 : -1]
        for heading in self._headings:
            heading.setVisible(bool(latest))
        for line, cells in enumerate(self.cells):
            texts = self._described(latest[line]) if line < len(latest) else ("",) * len(cells)
            for cell, text in zip(cells, texts, strict=True):
                cell.setText(text)
                cell.setVisible(line < len(latest))
            set_role(cells[3], "good" if texts[3] == "✓" else "warning")

    def _described(self, made: FinishedDrill) -> tuple[str, ...]:
        result, progress = made.result, self.progress
        card = progress.cards.get(result.case) if progress else None
        mark = "missed" if result.failed else "slip" if result.slips else "✓"
        times = format_time(result.recognition_ms), format_time(result.execution_ms)
        return made.drill.label, *times, mark, _from_now(card.due) if card else ""


def _name(attempt: DrillAttempt | None) -> str:
    if attempt is None:
        return "Get ready…"
    is_told = attempt.drill.showing is not Showing.PICTURE or attempt.is_revealed
    if is_told or attempt.done:
        return attempt.drill.label
    return f"Which {attempt.case.kind.upper() if attempt.case.last_layer else 'case'}?"


def _written_out(algorithm: str) -> str:
    moves = spell(parse(algorithm).moves)
    return f"{algorithm}\n{moves}" if "[" in algorithm else algorithm


def _note(scene: DrillScene) -> tuple[str, Role]:
    if scene.is_over:
        right = sum(not made.result.failed for made in scene.finished)
        return f"{right} of {len(scene.finished)} right.", "body"
    if scene.attempt and scene.attempt.note and not scene.attempt.done:
        return f"{scene.attempt.note} There is no need to undo it.", "warning"
    return "Any algorithm with the right effect will do.", "muted"


def _from_now(due: float) -> str:
    minutes = round((due - time.time()) / 60)
    days = (date.fromtimestamp(due) - date.today()).days
    if minutes < 1:
        return "now"
    return f"in {counted(days, 'day')}" if days and minutes > 10 else f"in {minutes} min"
