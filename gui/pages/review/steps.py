"""A solve in words: its scramble, and its steps with the move that is being made lit."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate

from PySide6.QtCore import QRectF, Qt, QUrl, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextOption,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from gui.navigation import Drill, Explore
from gui.pages.review.playing import Explained
from gui.pages.review.wording import scramble_of, step_facts, step_time
from gui.theme import TIGHT, WIDE, colours, font, mixed, on_theme_change, px
from gui.widgets.naming import case_title, step_colour
from gui.widgets.splits import step_ms
from smartcube.algs.case import Case
from smartcube.analysis.advice.cases import over_usual
from smartcube.analysis.advice.ranking import Ranking
from smartcube.analysis.digest import beyond_shortest, stops_in
from smartcube.analysis.result import Method, Split
from smartcube.cube.alg import spell
from smartcube.solves.solve import Event
from smartcube.solves.text import format_time

_WHOSE = {"own": "Yours", "built-in": "Ours"}
_EDGE = 3
"""Room for the light round a move at the start of a line."""


class Reconstruction(QTextBrowser):
    step_chosen = Signal(int)
    move_chosen = Signal(int)
    shortest_chosen = Signal()
    errand_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.lit: int | None = None
        """Which of the written moves, counting through all the steps."""
        self._shown: Explained | None = None
        self._rankings: Mapping[Event, Ranking] = {}
        self._moves: list[range] = []
        self._titles: list[range] = []
        """Like `_moves`, where each is in the text."""
        self.setAccessibleName("Scramble and steps")
        self.setProperty("role", "bare")
        self.setOpenLinks(False)
        self.setUndoRedoEnabled(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.anchorClicked.connect(self._follow)
        on_theme_change(self, self._write)

    def show_solve(self, shown: Explained) -> None:
        self._shown, self.lit = shown, None
        self.verticalScrollBar().setValue(0)
        self._write()

    def show_rankings(self, rankings: Sequence[Ranking]) -> None:
        """One for each event."""
        self._rankings = dict(zip(Event, rankings, strict=True))
        self._write()

    def light(self, move: int | None) -> None:
        before = self._lit_step()
        self.lit = move if move is not None and 0 <= move < len(self._moves) else None
        if self._lit_step() != before:
            self._write()
        self._ink_lit()
        if self.lit is not None:
            box, bar = self.box_of(self.lit), self.verticalScrollBar()
            if box.top() < 0 or box.bottom() > self.viewport().height():
                bar.setValue(bar.value() + round(box.top()) - self.viewport().height() // 3)

    def box_of(self, move: int) -> QRectF:
        span = self._moves[move]
        left, right = (self.cursorRect(self._at(at)) for at in (span.start, span.stop))
        return QRectF(left.united(right)).adjusted(-px(_EDGE), 0, px(_EDGE) - 1, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.lit is not None:
            with QPainter(self.viewport()) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colours().primary)
                painter.drawRoundedRect(self.box_of(self.lit), px(TIGHT), px(TIGHT))
        super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._write()  # The times stand at the right edge.

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self.textCursor().hasSelection() or self.anchorAt(event.position().toPoint()):
            return
        at = self.cursorForPosition(event.position().toPoint()).position()
        for spans, chosen in (self._moves, self.move_chosen), (self._titles, self.step_chosen):
            nth = bisect_left(spans, at, key=lambda span: span.stop)
            if nth < len(spans) and spans[nth].start <= at:
                chosen.emit(nth)

    def _follow(self, url: QUrl) -> None:
        if url.scheme() == "shortest":
            self.shortest_chosen.emit()
        elif self._shown:
            step = self._shown.steps[int(url.path())]
            case = Case.named(step.case) if url.scheme() == "drill" else None
            self.errand_chosen.emit(Drill(case.key) if case else Explore(step.notation))

    def _at(self, position: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(position)
        return cursor

    def _lit_step(self) -> int | None:
        if self._shown is None or self.lit is None:
            return None
        ends = accumulate(len(step.moves.split()) for step in self._shown.steps)
        return bisect_right(list(ends), self.lit)

    def _ink_lit(self) -> None:
        lit = QTextEdit.ExtraSelection()
        if self.lit is not None:
            lit.cursor = self._at(self._moves[self.lit].start)
            lit.cursor.setPosition(self._moves[self.lit].stop, QTextCursor.MoveMode.KeepAnchor)
            lit.format.setForeground(colours().on_primary)
        self.setExtraSelections([] if self.lit is None else [lit])
        self.viewport().update()

    def _write(self) -> None:
        if not (shown := self._shown):
            return
        c, place = colours(), self.verticalScrollBar().value()
        self._moves, self._titles = [], []
        self.document().setDocumentMargin(px(_EDGE))
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        _put(cursor, "Scramble", font("body", bold=True), c.muted)
        self._new_line(cursor)
        _put(cursor, scramble_of(shown.solve), font("small"), c.muted)
        if shown.analysis.note and shown.solve.turns:
            self._new_line(cursor, WIDE)
            _put(cursor, shown.analysis.note, font("small"), c.muted)
        stops = _stops_by_move(shown)
        for at, step in enumerate(shown.steps):
            self._write_title(cursor, shown, at, step)
            self._write_moves(cursor, step, stops)
            self._write_notes(cursor, shown, at, step)
        cursor.endEditBlock()
        self.verticalScrollBar().setValue(place)
        self._ink_lit()

    def _write_title(self, cursor: QTextCursor, shown: Explained, at: int, step: Split) -> None:
        c, small = colours(), font("small")
        title = case_title(step.name, step.case, step.letters)
        if shown.analysis.method in (Method.BLIND, Method.COMMUTATORS):
            title = f"{at + 1}. {title}"
        ink = (
            c.error
            if shown.analysis.wrong_step == at
            else mixed(step_colour(step.name), c.text, 0.2)
        )
        self._new_line(cursor, WIDE - TIGHT)
        self._titles.append(_put(cursor, title, font("body", bold=True), ink))
        if at == self._lit_step():  # For every step at once, they would bury the moves.
            taken = _width(f"{title}    {step_time(step)}", font("body", bold=True)) + px(WIDE)
            room = max(0, self.viewport().width() - taken)
            facts = next(text for text in step_facts(step) if _width(text, small) <= room)
            _put(cursor, f"  {facts}", small, c.muted)
        _put(cursor, f"\t{step_time(step)}", font("body"), c.muted)

    def _write_moves(self, cursor: QTextCursor, step: Split, stops: Mapping[int, int]) -> None:
        c, roomy = colours(), font("body")
        roomy.setWordSpacing(px(_EDGE))
        for at, word in enumerate(step.moves.split()):
            if at:
                _put(cursor, " ", roomy, c.text)
            else:
                self._new_line(cursor)
            if ms := stops.get(len(self._moves)):
                pause = f"pause {format_time(ms)}".replace(" ", "\N{NO-BREAK SPACE}")
                _put(cursor, f"({pause}) ", font("small"), c.warning)
            self._moves.append(_put(cursor, word, roomy, c.text))

    def _write_notes(self, cursor: QTextCursor, shown: Explained, at: int, step: Split) -> None:
        c, small = colours(), font("small")
        if case := Case.named(step.practised_case):
            times = self._rankings.get(shown.solve.event, Ranking()).cases.get(case.identity)
            if times and (over := over_usual(times, step_ms(step))):
                self._new_line(cursor)
                _put(cursor, over, small, c.muted)
            _put(cursor, "  ", small, c.muted)
            _put(cursor, "Drill", small, c.accent, f"drill:{at}")
        if beyond_shortest(step) and shown.script:
            shortest = shown.shortest_cross
            self._new_line(cursor)
            _put(cursor, f"The shortest is {len(shortest)}: {spell(shortest)}  ", small, c.muted)
            _put(cursor, "Show", small, c.accent, "shortest:")
        if step.notation or (step.letters and step.case):
            self._new_line(cursor)
            if step.case:
                _put(cursor, f"{step.case} = " if step.notation else step.case, small, c.muted)
            _put(cursor, step.notation, small, c.accent, f"explore:{at}")
        if step.note not in ("", "skip"):
            self._new_line(cursor)
            _put(cursor, step.note.capitalize(), small, c.muted)
        if step.cheaper:
            self._new_line(cursor)
            _put(cursor, f"{_WHOSE[step.cheaper_source]} is cheaper: {step.cheaper}", small, c.good)

    def _new_line(self, cursor: QTextCursor, gap: int = 2) -> None:
        block, edge = QTextBlockFormat(), self.viewport().width() - 2 * px(_EDGE) - 1
        block.setTopMargin(px(gap))
        block.setTabPositions([QTextOption.Tab(edge, QTextOption.TabType.RightTab)])
        cursor.insertBlock(block, QTextCharFormat())


def _stops_by_move(shown: Explained) -> dict[int, int]:
    """How long the hands stopped before which of the written moves."""
    if not (script := shown.script) or not script.moves:
        return {}
    stops = (stop for each in stops_in(shown.solve.turns, shown.steps) for stop in each.items())
    return {script.opening + bisect_right(script.turns, turn): ms for turn, ms in stops}


def _width(text: str, face: QFont) -> int:
    return QFontMetrics(face).horizontalAdvance(text)


def _put(cursor: QTextCursor, text: str, face: QFont, ink: QColor, link: str = "") -> range:
    look, start = QTextCharFormat(), cursor.position()
    look.setFont(face)
    look.setForeground(ink)
    if link:
        look.setAnchor(True)
        look.setAnchorHref(link)
    cursor.insertText(text, look)
    return range(start, cursor.position())
