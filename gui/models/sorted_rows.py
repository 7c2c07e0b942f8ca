"""A sheet's table as it is shown: filtered, and sorted by a heading. The sheet's own order is untouched."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QMimeData, QModelIndex, QSortFilterProxyModel, Qt

from engine.sheet import tree
from engine.translation import _
from gui.models.grid import Cell, Index, Suggester
from gui.models.rows import RowsModel


class SortedRows(QSortFilterProxyModel):
    def __init__(self, rows: RowsModel) -> None:
        super().__init__(rows)
        self.rows, self.headings, self.choices = rows, rows.headings, rows.choices
        self._filter = ""
        self._matching: set[str] = set()
        self._around: set[str] = set()  # groups that are shown only for what is in them
        self.setDynamicSortFilter(False)  # or a row would jump away while it is typed
        self.setSourceModel(rows)

    @property
    def refusal(self) -> str:
        return self.rows.refusal

    def key_at(self, index: Index) -> str:
        return self.rows.key_at(self.mapToSource(index))

    def cell_at(self, index: Index) -> Cell:
        return self.rows.cell_at(self.mapToSource(index))

    def suggester(self, index: Index) -> Suggester | None:
        return self.rows.suggester(self.mapToSource(index))

    def index_of(self, key: str, column: int = 0) -> QModelIndex:
        return self.mapFromSource(self.rows.index_of(key, column))

    def obstacle_to_moving(self) -> str:
        if self._filter and len(self._matching) < len(self.rows.rows):
            return _("Clear the filter first: the rows would move among some that it hides.")
        return _("The table is sorted. Click its heading until the arrow goes.") if self.sortColumn() >= 0 else ""

    def set_filter(self, text: str) -> None:
        self._filter, self.rows.fresh = text.strip().lower(), ()
        self._refilter()

    def refresh(self) -> None:
        if self.rows.refresh() and (self._filter or self.sortColumn() >= 0):
            self._refilter()

    def _refilter(self) -> None:
        self._matching, self._around = set(), set()
        if self._filter:
            self._find(self.rows.table.rows(self.rows.sheet))
        self.invalidate()

    def _find(self, rows: Sequence[Any]) -> bool:
        """A group that matches is shown with all that is in it, since what is done to it is done to those."""
        before = len(self._matching)
        for row in rows:
            if self._matches(row):
                self._matching.update(inner.id for inner, _depth in tree.walk([row]))
            elif self._find(tree.children(row)):
                self._around.add(row.id)
        return len(self._matching) > before

    def _matches(self, row: Any) -> bool:
        columns = (each for each in self.rows.table.columns if not each.flag and each.applies_to(row))
        return row.id in self.rows.fresh or any(
            self._filter in each.show(self.rows.sheet, row).lower() for each in columns
        )

    def filterAcceptsRow(self, row: int, parent: Index) -> bool:
        if not self._filter:
            return True
        key = self.rows.key_at(self.rows.index(row, 0, parent))
        return key in self._matching or key in self._around or key in self.rows.fresh or key == self.rows.blank_key

    def flags(self, index: Index) -> Qt.ItemFlag:
        """Nothing may act on a group of which the filter hides a part."""
        source = self.mapToSource(index)
        return Qt.ItemFlag.ItemIsEnabled if self.rows.key_at(source) in self._around else self.rows.flags(source)

    def _rank(self, index: Index) -> tuple[float, str]:
        model = self.rows
        return model.table.columns[index.column()].rank(model.sheet, model.rows[model.key_at(index)])

    def lessThan(self, left: Index, right: Index) -> bool:
        blank = [self.rows.key_at(each) == self.rows.blank_key for each in (left, right)]
        if any(blank):  # it stays last
            return blank[self.sortOrder() == Qt.SortOrder.AscendingOrder]
        return self._rank(left) < self._rank(right)

    def canDropMimeData(self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index) -> bool:
        return not self.obstacle_to_moving() and super().canDropMimeData(data, action, row, column, parent)
