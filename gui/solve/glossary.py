"""The words and the notation that the guide uses."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QScrollArea, QWidget

from gui.layouts import column, holding
from gui.theme import label, px
from smartcube.solver.wording import GLOSSARY, STYLES


class Glossary(QDialog):
    """It is not modal, so the person can go on turning while they read."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Glossary")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        meanings = GLOSSARY | {f"{name} style": purpose for name, purpose in STYLES.values()}
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        grid.setSpacing(px(10))
        for at, (word, meaning) in enumerate(meanings.items()):
            grid.addWidget(label(word, "accent"), at, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(label(meaning, wrap=True), at, 1)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(holding(grid, margin=px(6)))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.close)
        holding(column(scroll, buttons), self, margin=px(10))
        self.resize(px(600), px(540))
