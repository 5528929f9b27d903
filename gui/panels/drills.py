"""Drills: the case in large type, and how each has gone."""

import time
from datetime import date
from statistics import fmean

from PySide6.QtCore import Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QHeaderView, QSizePolicy

from gui import sound
from gui.navigation import Drill
from gui.panels.base import Panel, PanelContext
from gui.theme import TIGHT, WIDE, colours, on_theme_change
from gui.widgets.basics import Line, Tone, button, label, link, set_tone
from gui.widgets.dashes import Dashes
from gui.widgets.layouts import column, holding, keeping_room, row, sized
from gui.widgets.pictures import CubePicture
from gui.widgets.tables import Table
from gui.widgets.tiles import MoveTiles
from smartcube.activities.base import AskForHint, GiveUp
from smartcube.activities.drills import DrillScene, EndDrills, FinishedDrill
from smartcube.activities.position import StartAgain
from smartcube.algs.case import Case, CaseKind, Likeness, Showing
from smartcube.cube import parse
from smartcube.cube.words import counted
from smartcube.session.view import View
from smartcube.solver.explain import Part, parts_by_move, parts_of
from smartcube.solver.plan import Options
from smartcube.solves.text import format_seconds, format_time
from smartcube.training.drill_attempt import DrillAttempt

_HEADINGS = ("Case", "Recog.", "Exec.", "Result", "Next review")
_MOST_DASHES = 20
_NO_UNDOING = "There is no need to undo anything."
_LOST = f"Carry on, or begin the algorithm again. {_NO_UNDOING}"
_LOST_ON_SCREEN = "Carry on, or choose Start again to get the case back."
_ANY_WAY = "Your cube need not match. Any algorithm will do, in any grip."


class DrillPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self._scene, self._options = DrillScene(), Options()
        self.position, self.dashes = label(role="heading"), Dashes()
        holding(row(self.position, self.dashes, None, spacing=WIDE), self.banner)
        self.kind, self.case = Line(size="heading"), Line(size="display")
        self.case.setAccessibleName("Case")
        self.note = label(wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.at_first = sized(CubePicture("The case as it began"), 96, 96)
        self.algorithm, self.tiles = Line(size="strong"), MoveTiles("Moves of the algorithm", 3)
        self.reveal = self.link_for(AskForHint, "Show", "eye")
        self.reveal.setAccessibleName("Show the algorithm")
        again = self.link_for(StartAgain, icon="arrow-counter-clockwise")
        skip = self.link_for(GiveUp, "Skip", "skip-forward")
        end = self.link_for(EndDrills, "Finish", "check")
        self._during = holding(row(self.reveal, again, skip, end, None))
        go_again = button("Go again", lambda: context.send(StartAgain()), primary=True)
        self.misses = link("Drill the misses", self._drill_misses)
        back = link("Back to the cases", context.app.live.leave)
        self._after = holding(row(go_again, self.misses, back, None))
        self._revealed = holding(column(self.algorithm, self.tiles, spacing=TIGHT))
        self.results = QStandardItemModel(0, len(_HEADINGS), self)
        self.results.setHorizontalHeaderLabels(_HEADINGS)
        self.table = keeping_room(Table("Results", self.results, row_height=30, bare=True))
        self._lay_out()
        self.watch_progress(self._list_reviews)
        on_theme_change(self, self._list_all)

    def show_view(self, view: View) -> None:
        scene, is_live, before = view.scene, self.context.is_live, self._scene.finished
        assert isinstance(scene, DrillScene)
        self._scene, self._options, attempt = scene, view.settings.options, scene.attempt
        if len(scene.finished) > len(before) and is_live and self.context.settings.sounds:
            sound.beep(2 if scene.finished[-1].result.failed else 1)
        if scene.finished and scene.finished[:-1] == before:
            self._list(scene.finished[-1])
        elif scene.finished != before:
            self._list_all()
        self.needs_stage = not scene.is_over
        self._show_position(scene)
        self._show_case(None if scene.is_over else attempt)
        note, tone = self._note(scene)
        self.note.setText(note)
        set_tone(self.note, tone)
        self.table.setVisible(bool(scene.finished))
        self.table.setColumnHidden(len(_HEADINGS) - 1, not (is_live and scene.is_over))
        self.misses.setVisible(bool(_missed(scene)))
        self._during.setVisible(is_live and not scene.is_over)
        self._after.setVisible(is_live and scene.is_over)

    def stop(self) -> None:
        """First to the summary, if there is anything to sum up."""
        if self._scene.finished and not self._scene.is_over:
            self.context.send(EndDrills())
        else:
            super().stop()

    def _lay_out(self) -> None:
        headings = self.table.horizontalHeader()
        headings.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        headings.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        headings.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.table.setSelectionMode(Table.SelectionMode.NoSelection)
        self.table.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.table.setMinimumHeight(1)
        name = column(None, self.kind, self.case, spacing=0)
        named = sized(holding(row(name, self.at_first, grow=name)), height=96)
        top = column(named, sized(self.note, height=46), spacing=2)
        parts = top, self._during, self._after, self._revealed, self.table
        block = holding(column(*parts, grow=self.table))
        block.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        holding(column(block), self)

    def _show_position(self, scene: DrillScene) -> None:
        is_open = scene.attempt is not None and not (scene.attempt.done or scene.is_over)
        done = scene.done_in_round
        count = done + is_open + scene.to_come
        again = f"Round {scene.round} · " if scene.round > 1 else ""
        is_between = scene.is_over or not count
        self.position.setText("Drill" if is_between else f"{again}Case {done + is_open} of {count}")
        dashes = 0 if is_between else min(count, _MOST_DASHES)
        self.dashes.show_progress(done * dashes / (count or 1), dashes)

    def _show_case(self, attempt: DrillAttempt | None) -> None:
        """Corners and edges have the same letters, so a word and a colour tell them apart."""
        scene, is_revealed = self._scene, attempt is not None and attempt.is_revealed
        kind = attempt.case.kind if attempt and attempt.case.is_cycle else ""
        self.kind.setText(kind.capitalize())
        for line in self.kind, self.case:
            set_tone(line, "accent" if kind is CaseKind.EDGES else "text")
        self.case.setText(_score(scene) if scene.is_over else _name(attempt))
        shows_start = attempt is not None and _is_lost(scene) and _is_seen(attempt)
        self.at_first.setVisible(shows_start)
        if attempt and shows_start:
            self.at_first.show_cube(attempt.start.picture(attempt.frame))
        if attempt and is_revealed:
            self._write_out(attempt)
        self._revealed.setVisible(is_revealed)
        self.reveal.setEnabled(not is_revealed)

    def _write_out(self, attempt: DrillAttempt) -> None:
        alg = parse(attempt.drill.algorithm)
        parts = parts_of(alg)
        is_commutator = Part.INSERTION in parts
        self.algorithm.setText(attempt.drill.algorithm)
        self.algorithm.setVisible(is_commutator)
        self.tiles.directed = not attempt.case.last_layer
        self.tiles.urgent = (followed := attempt.followed) is None
        self.tiles.show_moves(
            alg.moves, followed or 0, parts_by_move(parts) if is_commutator else ()
        )

    def _note(self, scene: DrillScene) -> tuple[str, Tone]:
        attempt = scene.attempt
        if scene.is_over:
            return _summary(scene), "muted"
        if attempt is None or attempt.done:
            return "", "muted"
        if attempt.lacks_top_turn:
            return "Now the AUF.", "muted"
        if attempt.wrong == attempt.case:
            return f"That was the right algorithm, from the wrong side. {_NO_UNDOING}", "warning"
        if attempt.wrong:
            is_inverse = attempt.case.compare(attempt.wrong.effect) is Likeness.INVERSE
            named = self._title(attempt.wrong) + (", the inverse" if is_inverse else "")
            return f"That was {named}. {_NO_UNDOING}", "warning"
        if _is_lost(scene):
            return _LOST_ON_SCREEN if attempt.drill.is_on_screen else _LOST, "muted"
        if attempt.drill.is_shown:
            return "A new case. Follow the moves now, and next time recall them.", "muted"
        return "Any algorithm will do." if attempt.drill.is_on_screen else _ANY_WAY, "muted"

    def _title(self, case: Case) -> str:
        return case.full_title(self._options.scheme, self._options.buffers)

    def _list_all(self) -> None:
        self.results.setRowCount(0)
        for made in self._scene.finished:
            self._list(made)
        self._list_reviews()

    def _list(self, made: FinishedDrill) -> None:
        """The latest first."""
        result, case, c = made.result, Case.named(made.drill.case), colours()
        is_clean = not (result.failed or result.slips)
        ink = c.muted if result.is_shown else c.good if is_clean else c.warning
        times = format_time(result.recognition_ms), format_time(result.execution_ms)
        times = times if result.execution_ms else ("–", "–")
        name = self._title(case) if case and case.is_cycle else made.drill.label
        items = [QStandardItem(text) for text in (name, *times, self._mark(made), "")]
        items[3].setForeground(ink)
        self.results.insertRow(0, items)

    def _mark(self, made: FinishedDrill) -> str:
        result, wrong = made.result, made.wrong
        if result.is_shown:
            return "shown" if result.execution_ms else "skipped"
        if not result.failed:
            return "slip" if result.slips else "✓"
        if wrong is None or wrong.key == result.case:
            return "missed"
        return (
            f"did {wrong.last_layer or wrong.letters(self._options.scheme, self._options.buffers)}"
        )

    def _list_reviews(self) -> None:
        cards = self.progress.cards if self.progress else {}
        for at, made in enumerate(reversed(self._scene.finished)):
            if (card := cards.get(made.result.case)) and not made.result.is_shown:
                self.results.item(at, len(_HEADINGS) - 1).setText(_from_now(card.due))

    def _drill_misses(self) -> None:
        self.context.app.go(Drill(*_missed(self._scene)))


def _graded(scene: DrillScene) -> list[FinishedDrill]:
    return [made for made in scene.finished if not made.result.is_shown]


def _missed(scene: DrillScene) -> list[str]:
    return list(dict.fromkeys(made.result.case for made in _graded(scene) if made.result.failed))


def _name(attempt: DrillAttempt | None) -> str:
    if attempt is None:
        return "Get ready…"
    is_told = attempt.drill.showing is not Showing.PICTURE or attempt.is_revealed
    if is_told or attempt.done:
        return attempt.drill.label
    return f"Which {attempt.case.kind.upper() if attempt.case.last_layer else 'case'}?"


def _is_lost(scene: DrillScene) -> bool:
    """They have rested part of the way, and not over an algorithm that they are reading."""
    attempt = scene.attempt
    if not (attempt and scene.is_stuck) or attempt.done or attempt.effect.is_solved:
        return False
    return attempt.followed is None


def _is_seen(attempt: DrillAttempt) -> bool:
    return attempt.drill.showing is not Showing.LETTERS


def _score(scene: DrillScene) -> str:
    if graded := _graded(scene):
        return f"{sum(not made.result.failed for made in graded)} of {len(graded)} right"
    return f"{counted(len(scene.finished), 'case')} shown"


def _summary(scene: DrillScene) -> str:
    right = [made for made in _graded(scene) if not made.result.failed]
    if not right:
        return ""
    times = [made.result.recognition_ms + made.result.execution_ms for made in right]
    said = f"The right ones took {format_seconds(fmean(times))} on average."
    if len({made.result.case for made in right}) > 1:
        said += f" The slowest was {right[times.index(max(times))].drill.label}."
    return said


def _from_now(due: float) -> str:
    minutes = round((due - time.time()) / 60)
    days = (date.fromtimestamp(due) - date.today()).days
    if minutes < 1:
        return "now"
    return f"in {counted(days, 'day')}" if days and minutes > 10 else f"in {minutes} min"
