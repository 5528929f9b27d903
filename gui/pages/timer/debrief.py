"""A blindfold attempt as the solver's own memo, and what went wrong first."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from gui.theme import GAP, TIGHT, keep_styled, px
from gui.widgets.basics import (
    CardButton,
    Line,
    Tone,
    button,
    centred,
    icon_label,
    label,
    set_role,
    set_tone,
)
from gui.widgets.layouts import OneOf, column, holding, shared, sized
from gui.widgets.splits import step_ms
from smartcube.analysis.result import Analysis, Judged, MemoItem
from smartcube.solves.text import format_time

_LOOKS: dict[Judged, tuple[Tone, str, str]] = {
    Judged.RIGHT: ("good", "check-bold", "right"),
    Judged.WRONG: ("error", "x-bold", "wrong"),
    Judged.LEFT_OUT: ("error", "", "not made"),
    Judged.LATER: ("muted", "", "later"),
}
"""Its tone, its icon, and how a screen reader says it."""
_MOST_IN_A_ROW, _SHORT_SENTENCE = 18, 60
_NAME_WIDTH, _TILE_WIDTH, _TALLEST_TILE, _MARK_SIZE = 64, 96, 80, 14


class MemoRows(QWidget):
    """A tile that has a case is a way to its drill."""

    def __init__(self, drill: Callable[[str], object]) -> None:
        super().__init__()
        self._drill, self._case = drill, ""
        self.tiles: list[CardButton] = []
        self._rows = OneOf()
        self.sentence = label(wrap=True)
        self.sentence.setAccessibleName("What went wrong")
        self.drill = button("", lambda: drill(self._case), primary=True)
        """Its owner lays it out."""
        holding(shared(column(None, self._rows, self.sentence, spacing=GAP), 1, 1000), self)

    def show_analysis(self, analysis: Analysis | None) -> None:
        mistake = analysis.mistake if analysis and analysis.memo else None
        if analysis and analysis.memo:
            self._lay_out(analysis)
        self.sentence.setText(note := mistake.note if mistake else "")
        set_role(self.sentence, "heading" if len(note) <= _SHORT_SENTENCE else "strong")
        self.sentence.setVisible(mistake is not None)
        self._case = (mistake and mistake.case) or ""
        self.drill.setText(f"Drill {mistake.title if mistake else ''}".replace("&", "&&"))
        self.drill.setVisible(bool(self._case))

    def _lay_out(self, analysis: Analysis) -> None:
        rows: dict[str, list[MemoItem]] = {}
        for item in analysis.memo:
            rows.setdefault(item.pieces, []).append(item)
        # A success shows where the time went, in place of a tick on every tile.
        times = {step.end: step_ms(step) for step in analysis.steps if analysis.solved}
        self.tiles, grid = [], QGridLayout()
        grid.setSpacing(px(TIGHT + 2 if max(map(len, rows.values()), default=0) <= 10 else 3))
        for line, (pieces, items) in enumerate(rows.items()):
            grid.addWidget(sized(label(pieces.title(), "muted"), width=_NAME_WIDTH), line, 0)
            for place, item in enumerate(_shown(items), 1):
                self.tiles.append(self._tile(item, times.get(item.end or 0)))
                grid.addWidget(self.tiles[-1], line, place)
                grid.setColumnStretch(place, 100)
        grid.setColumnStretch(grid.columnCount(), 1)  # The tiles grow only so far.
        before = self._rows.current
        self._rows.show_only(holding(grid))
        if before:
            before.deleteLater()

    def _tile(self, item: MemoItem, ms: int | None) -> CardButton:
        tone, icon, said = _LOOKS[item.judged]
        letters, kind = (item.letters, item.name) if item.letters else (item.name, "")
        title = centred(Line(letters, "title", 0.27))
        set_tone(title, tone)
        # With the border, the icon tells right from wrong where colour cannot.
        below: QWidget = centred(Line(format_time(ms) if ms and not kind else kind, "small", 0.7))
        if icon and not (kind or ms):
            below = centred(icon_label(icon, tone, _MARK_SIZE))
        lines = [title, sized(below, height=_MARK_SIZE + 4)] if icon or kind else [title]
        words = column(None, *lines, None, spacing=0)
        drill = partial(self._drill, item.case) if item.case else None
        tile = CardButton(f"{item.title}, {said}", words, drill, margin=2)
        tile.setToolTip("Drill this" if drill else "")
        if not drill:
            tile.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            tile.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        keep_styled(tile, lambda: tile.setMaximumSize(px(_TILE_WIDTH), px(_TALLEST_TILE)))
        tile.setProperty("judged", item.judged.value)
        return tile


def _shown(items: list[MemoItem]) -> list[MemoItem]:
    """Of too many, those up to the first that was not right."""
    right = next((at for at, it in enumerate(items) if it.judged is not Judged.RIGHT), 0)
    return items[max(0, right + 1 - _MOST_IN_A_ROW) :][:_MOST_IN_A_ROW]
