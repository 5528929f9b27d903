"""How a case is drawn in the grid: a letter pair as a tile, and any other as a card."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gui.cube.geometry import Camera
from gui.cube.painting import paint_cube, paint_initial, sticker_fills
from gui.pages.train.records import Record
from gui.pages.train.sets import title_of
from gui.theme import GAP, TIGHT, TypeSize, colours, faded, font, ink_on, mixed, px
from gui.widgets.pictures import viewpoint_showing
from gui.widgets.tables import Index
from smartcube.algs.last_layer import telling_stickers
from smartcube.algs.own.listing import Listed
from smartcube.cube import SOLVED, Frame
from smartcube.cube.marks import Marks, Places
from smartcube.training.schedule import Mastery

_FROM_ABOVE = (
    (None, 47, 46, 45, None),
    (36, 0, 1, 2, 11),
    (37, 3, 4, 5, 10),
    (38, 6, 7, 8, 9),
    (None, 18, 19, 20, None),
)
"""The places of a last layer's stickers, with its sides folded out round its top."""
_EDGES = (0.02, 0.115, 0.372, 0.628, 0.885, 0.98)
"""Of those rows and columns, as shares of the picture's width."""
_CAPTION, _FADED, _ROOMY, _TOP_CENTRE = 24, 0.75, 84, 4


class Cell(NamedTuple):
    listed: Listed
    record: Record
    frame: Frame
    is_faded: bool


def mastery_ink(mastery: Mastery) -> QColor:
    c = colours()
    return {Mastery.LEARNING: c.accent, Mastery.LEARNT: c.good, Mastery.SLOW: c.warning}[mastery]


def mastery_tint(mastery: Mastery) -> QColor:
    return mixed(colours().surface, mastery_ink(mastery), 0.22)


class CellPainter(QStyledItemDelegate):
    def __init__(self, grid: QWidget) -> None:
        super().__init__(grid)
        self.cells: dict[tuple[int, int], Cell] = {}

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if (cell := self.cells.get((index.row(), index.column()))) is None:
            return
        is_chosen = QStyle.StateFlag.State_Selected in option.state
        has_focus = QStyle.StateFlag.State_HasFocus in option.state
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if cell.listed.case.is_cycle:
            _paint_tile(painter, QRectF(option.rect), cell, index.data(), is_chosen, has_focus)
        else:
            _paint_card(painter, QRectF(option.rect), cell, is_chosen, has_focus)
        if cell.is_faded and not is_chosen:
            painter.fillRect(option.rect, faded(colours().window, _FADED))
        painter.restore()


def _paint_tile(
    painter: QPainter, box: QRectF, cell: Cell, text: str, is_chosen: bool, has_focus: bool
) -> None:
    c, mastery, box = colours(), cell.record.mastery, box.adjusted(1, 1, -1, -1)
    painter.setPen(QPen(c.text, px(2)) if has_focus else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(c.primary if is_chosen else mastery_tint(mastery) if mastery else c.surface)
    painter.drawRoundedRect(box, px(TIGHT), px(TIGHT))
    face = font("small", bold=cell.listed.own or is_chosen)
    share = (box.width() - px(2)) / max(1, QFontMetrics(face).horizontalAdvance(text))
    face.setPixelSize(round(face.pixelSize() * max(0.6, min(1, share))))
    face.setUnderline(mastery is Mastery.SLOW)  # Green and amber look alike to some.
    painter.setFont(face)
    ink = c.error if cell.record.is_slow else c.accent if cell.listed.own else c.text
    painter.setPen(c.on_primary if is_chosen else ink)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _paint_card(
    painter: QPainter, box: QRectF, cell: Cell, is_chosen: bool, has_focus: bool
) -> None:
    c, gap = colours(), min(px(GAP), box.width() / 12)
    box = box.adjusted(1.5, 1.5, 1.5 - gap, 1.5 - gap)
    painter.setPen(QPen(c.accent if is_chosen or has_focus else c.border, 1 + has_focus))
    painter.setBrush(c.selection if is_chosen else c.surface)
    painter.drawRoundedRect(box, 1.4 * gap, 1.4 * gap)
    caption = QRectF(box.x(), box.bottom() - px(_CAPTION + TIGHT), box.width(), px(_CAPTION))
    room = QRectF(box.topLeft(), caption.topRight()).adjusted(gap, 1.2 * gap, -gap, 0)
    picture = QRectF(0, 0, *[min(room.width(), room.height())] * 2)
    picture.moveCenter(room.center())
    listed = cell.listed
    cube = SOLVED.after(listed.alg.moves, cell.frame).inverse()
    facelets = cube.picture(cell.frame)
    if listed.case.last_layer:
        telling = frozenset(
            map(cube.seen_from(cell.frame).stickers, telling_stickers(listed.case.kind))
        )
        _paint_from_above(painter, picture, facelets, telling)
    else:
        moved, middle = listed.case.effect.support, picture.center()
        view = viewpoint_showing(moved).matrix
        camera = Camera(view, (middle.x(), middle.y()), picture.width() / 4.7)
        paint_cube(painter, camera, sticker_fills(facelets, Marks(coloured=moved)))
    _write_caption(painter, caption, cell)
    if cell.record.mastery:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(mastery_ink(cell.record.mastery))
        painter.drawEllipse(box.topRight() + QPointF(-gap, gap), 0.4 * gap, 0.4 * gap)


def _paint_from_above(painter: QPainter, box: QRectF, facelets: str, telling: Places) -> None:
    """Only the stickers that tell the case from others have their colours."""
    fills, side = sticker_fills(facelets, Marks(coloured=telling | {_TOP_CENTRE})), box.width()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colours().plastic)
    painter.drawRoundedRect(box, 0.13 * side, 0.13 * side)
    for row, places in enumerate(_FROM_ABOVE):
        for column, place in ((at, it) for at, it in enumerate(places) if it is not None):
            first, last = (QPointF(_EDGES[column + by], _EDGES[row + by]) * side for by in (0, 1))
            inset, fill = 0.011 * side, fills[place]
            sticker = QRectF(first, last).translated(box.topLeft())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(fill.colour)
            inside = sticker.adjusted(inset, inset, -inset, -inset)
            painter.drawRoundedRect(inside, 3 * inset, 3 * inset)
            if fill.initial and facelets[place] != facelets[_TOP_CENTRE]:
                ink = ink_on(fill.colour)
                paint_initial(painter, sticker.center(), 0.1 * side, fill.initial, ink)


def _write_caption(painter: QPainter, box: QRectF, cell: Cell) -> None:
    """The name, and the time if there is room."""
    c, title, ms = colours(), title_of(cell.listed), cell.record.ms
    seconds = f" {ms / 1000:.1f}" if ms else ""
    is_roomy = not cell.listed.case.stickers and box.width() >= px(_ROOMY)
    size: TypeSize = "body" if is_roomy else "small"
    bold, plain = font(size, bold=True), font(size)
    before = QFontMetrics(bold).horizontalAdvance(title)
    for time in (f"{seconds} s" if ms and is_roomy else seconds, ""):
        spare = box.width() - before - QFontMetrics(plain).horizontalAdvance(time)
        if spare >= px(TIGHT):
            break
    for text, face, ink, x in (
        (title, bold, c.accent if cell.listed.own else c.text, 0),
        (time, plain, c.error if cell.record.is_slow else c.muted, before),
    ):
        painter.setFont(face)
        painter.setPen(ink)
        left = box.adjusted(max(0, spare / 2) + x, 0, 0, 0)
        painter.drawText(left, Qt.AlignmentFlag.AlignVCenter, text)
