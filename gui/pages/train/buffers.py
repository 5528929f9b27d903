"""Which grid to show: the corners' or the edges', from the usual buffer or from any other."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from gui.widgets.basics import button, label
from gui.widgets.layouts import holding, row
from smartcube.cube.geometry import sticker_name, sticker_named
from smartcube.cube.pieces import CORNERS, EDGES
from smartcube.solver.plan import Options


class BufferBar(QWidget):
    """Looking at another buffer here does not change the settings."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._options = Options()
        self.corners, self.edges = button("Corners", self._choose), button("Edges", self._choose)
        for kind in self.corners, self.edges:
            kind.setCheckable(True)
            kind.setAutoExclusive(True)
        self.corners.setChecked(True)
        self.names = QComboBox(minimumContentsLength=4)
        self.names.setAccessibleName("Buffer")
        self.names.activated.connect(self.changed)
        holding(row(self.corners, self.edges, label("from", "muted"), self.names, spacing=6), self)
        self.show_options(self._options)

    @property
    def buffer(self) -> int:
        return sticker_named(self.names.currentText())

    def show_options(self, options: Options) -> None:
        self._options = options
        kind = CORNERS if self.corners.isChecked() else EDGES
        self.names.clear()
        self.names.addItems(sorted(map(sticker_name, kind.places), key=_usual_order))
        self.names.setCurrentText(sticker_name(options.buffer(kind)))

    def _choose(self) -> None:
        self.show_options(self._options)
        self.changed.emit()


def _usual_order(name: str) -> list[int]:
    return ["UDFBRL".index(face) for face in name]
