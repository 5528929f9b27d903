"""The list on the left of Review, and the layout that a solve and a recording share."""

from html import escape
from typing import NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelectionModel,
    QRect,
    Qt,
)
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QLayout,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from gui.theme import GAP, RADIUS, TIGHT, WIDE, colours, font, px
from gui.widgets.basics import Line, Tone, card, set_tone
from gui.widgets.layouts import column, holding, row, sized
from gui.widgets.player import PlayerBar
from gui.widgets.stage import Stage
from gui.widgets.tables import Index, Table

Role, Align = Qt.ItemDataRole, Qt.AlignmentFlag
_LIST_WIDTH, _SIDE_WIDTH = 204, 336


class Row(NamedTuple):
    title: str
    aside: str = ""
    below: str = ""
    tone: Tone = "text"
    tip: str = ""


class RowModel(QAbstractListModel):
    def row_at(self, at: int) -> Row:
        raise NotImplementedError

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if role == Role.DisplayRole:
            return ", ".join(filter(None, self.row_at(index.row())[:3]))
        if role == Role.ToolTipRole and (tip := self.row_at(index.row()).tip):
            return f"<p>{escape(tip)}</p>"
        return None

    def redraw(self) -> None:
        if count := self.rowCount():
            self.dataChanged.emit(self.index(0), self.index(count - 1))


class RowList(Table):
    """A table of one column, since a list view would measure every one of its rows."""

    def __init__(self, name: str, model: RowModel, row_height: int) -> None:
        super().__init__(name, model, row_height, bare=True)
        self.setItemDelegate(_RowPainter(model))
        self.setStyleSheet("QTableView { selection-background-color: transparent }")
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def choose_row(self, at: int) -> None:
        index, how = self.model().index(at, 0), QItemSelectionModel.SelectionFlag.ClearAndSelect
        is_seen = self.viewport().rect().contains(self.visualRect(index))
        self.selectionModel().setCurrentIndex(index, how)
        if not is_seen:
            self.scrollTo(index, Table.ScrollHint.PositionAtCenter)

    def on_card(self, *controls: QWidget) -> QLayout:
        """With these beneath it."""
        return column(sized(card(column(self, row(*controls, spacing=0)), 8), width=_LIST_WIDTH))


class _RowPainter(QStyledItemDelegate):
    def __init__(self, model: RowModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        c, shown = colours(), self._model.row_at(index.row())
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(c.selection)
            painter.drawRoundedRect(option.rect.adjusted(0, 1, 0, -1), px(RADIUS), px(RADIUS))
        box = option.rect.adjusted(px(GAP), px(7), -px(GAP), -px(7))
        first = box.adjusted(0, 0, 0, -box.height() // 2 if shown.below else 0)
        painter.setFont(font("body", bold=True))
        painter.setPen(getattr(c, shown.tone))
        taken = _write(painter, first, shown.title, Align.AlignLeft) + px(TIGHT)
        painter.setFont(font("small"))
        painter.setPen(c.muted)
        fits = painter.fontMetrics().horizontalAdvance(shown.aside) <= first.width() - taken
        aside = shown.aside if fits else shown.aside.rpartition(" ")[0]
        _write(painter, first.adjusted(taken, 0, 0, 0), aside, Align.AlignRight)
        _write(painter, box.adjusted(0, box.height() // 2, 0, 0), shown.below, Align.AlignLeft)
        painter.restore()


def _write(painter: QPainter, box: QRect, text: str, side: Qt.AlignmentFlag) -> int:
    """Returns how wide it is."""
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, side | Align.AlignVCenter, text)
    return painter.fontMetrics().horizontalAdvance(text)


class Viewer(QWidget):
    """A heading, the cube, a timeline and the player, with a card of words on their right."""

    def __init__(self) -> None:
        super().__init__()
        self.title, self.facts = Line(size="title"), Line(smallest=0.8)
        set_tone(self.facts, "muted")

    def lay_out(
        self, buttons: QLayout, stage: Stage, timeline: QWidget, bar: PlayerBar, words: QLayout
    ) -> None:
        heading = column(row(self.title, buttons, grow=self.title), self.facts, spacing=0)
        middle = column(heading, stage, timeline, row(None, bar, None), grow=stage, spacing=TIGHT)
        self._side = sized(card(words), width=_SIDE_WIDTH)
        self._halves = row(middle, self._side, grow=middle, spacing=WIDE)
        holding(self._halves, self)

    def shorten_side(self, is_short: bool) -> None:
        """With few words, their card is only as tall as they are."""
        self._halves.setAlignment(self._side, Align.AlignTop if is_short else Align(0))
