"""Icons by their names in Phosphor, from QtAwesome's copy of that font.

Importing QtAwesome would load all twelve of its fonts, at a cost to every start.
"""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPainter, QPixmap
from PySide6.QtWidgets import QApplication


def icon_files() -> tuple[Path, Path]:
    """The font, and its table of names."""
    library = find_spec("qtawesome")
    assert library and library.submodule_search_locations, "QtAwesome is a dependency"
    folder = Path(library.submodule_search_locations[0], "fonts")
    return next(folder.glob("phosphor*.ttf")), next(folder.glob("phosphor*.json"))


def icon_picture(name: str, colour: QColor, size: int, gap: int = 0) -> QPixmap:
    """`gap` is empty room on its right, to keep it from a button's text."""
    family, codes = _font()
    density = max(screen.devicePixelRatio() for screen in QApplication.screens())
    picture = QPixmap(round((size + gap) * density), round(size * density))
    picture.setDevicePixelRatio(density)
    picture.fill(Qt.GlobalColor.transparent)
    font = QFont(family)
    font.setPixelSize(size)
    with QPainter(picture) as painter:
        painter.setFont(font)
        painter.setPen(colour)
        glyph = chr(int(codes[name], 16))
        painter.drawText(QRect(0, 0, size, size), Qt.AlignmentFlag.AlignCenter, glyph)
    return picture


@cache
def _font() -> tuple[str, dict[str, str]]:
    font, names = icon_files()
    families = QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(font)))
    return families[0], json.loads(names.read_bytes())
