"""The one look of a table."""

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QPersistentModelIndex
from PySide6.QtWidgets import QTableView

from gui.theme import keep_styled, px

Index = QModelIndex | QPersistentModelIndex
NO_PARENT = QModelIndex()


class Table(QTableView):
    """Whole rows are chosen. It is a card of its own, unless it is `bare` and lies on one."""

    def __init__(
        self, name: str, model: QAbstractItemModel, row_height: int = 38, bare: bool = False
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "bare" if bare else "card")
        self.setModel(model)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().setHighlightSections(False)
        rows = self.verticalHeader()
        rows.hide()
        rows.setMinimumSectionSize(1)
        keep_styled(self, lambda: rows.setDefaultSectionSize(px(row_height)))
