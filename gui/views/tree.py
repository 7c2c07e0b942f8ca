"""The view of a sheet's table. It edits like a spreadsheet, and shows the columns that there is room for."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QSettings, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QMenu, QTreeView

from engine.translation import _
from gui.document import Document
from gui.models.sorted_rows import SortedRows
from gui.views.cells import CellDelegate, paint_hint
from gui.views.typing_view import ARROWS, TYPING_EDITS, TypingView
from gui.widgets import ENTER_KEYS, STEP_KEYS, digits, literal

_Flag = QItemSelectionModel.SelectionFlag
_LEAST_TEXT, _LEAST_NAME, _FAIR_NAME, _ROOMY_NAME = 7, 10, 20, 27  # in digits


class Tree(TypingView, QTreeView):
    step_wanted = Signal(int)

    def __init__(self, document: Document, model: SortedRows) -> None:
        super().__init__()
        self.shown, self._table = model, model.rows.table
        self._folded: set[str] = set()
        self._setting = f"columns/{self._table.key}"
        self.delegate = CellDelegate(self, model)
        self.setAccessibleName(self._table.title)
        self.setModel(model)
        self.setItemDelegate(self.delegate)
        self.setUniformRowHeights(True)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(True)
        self.setExpandsOnDoubleClick(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.setEditTriggers(TYPING_EDITS)
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setMinimumSectionSize(8)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(lambda at: self._columns_menu().popup(header.mapToGlobal(at)))
        self.setSortingEnabled(True)
        self.collapsed.connect(lambda index: self._folded.add(model.key_at(index)))
        self.expanded.connect(lambda index: self._folded.discard(model.key_at(index)))
        self.delegate.finished.connect(self._move_on)
        self.delegate.refused.connect(document.refused)
        document.flushing.connect(self.delegate.flush)
        self.measure()

    def unfold(self, everything: bool = False) -> None:
        """Open each group but those that the user has folded."""
        groups = self.shown.rows.groups()
        self.setRootIsDecorated(bool(groups))
        for key in groups:
            if (everything or key not in self._folded) and not self.isExpanded(index := self.shown.index_of(key)):
                self.expand(index)

    def visible_columns(self) -> list[int]:
        return [at for at in range(len(self._table.columns)) if not self.isColumnHidden(at)]

    def _width_of(self, key: str) -> int:
        column = self._table.column(key)
        return self.width_for(column.title, column.width)

    def _wanted_columns(self) -> list[str]:
        every = [each.key for each in self._table.columns]
        if chosen := [key for key in str(QSettings().value(self._setting, "")).split(",") if key in every]:
            return list(dict.fromkeys([every[0], *chosen]))
        keys = list(self._table.core or every)
        room = self.viewport().width() - digits(self, _ROOMY_NAME) - sum(map(self._width_of, keys[1:]))
        for key in self._table.roomy:
            if (room := room - self._width_of(key)) >= 0:
                keys.append(key)
        return keys

    def measure(self) -> None:
        self.delegate.set_font(self.font())
        self.setIndentation(digits(self, 2))
        self.fit()

    def fit(self) -> None:
        """Where the chosen columns crowd the names, those of text give way first."""
        widths, used = {key: self._width_of(key) for key in self._wanted_columns()[1:]}, 0
        lacking = digits(self, _FAIR_NAME) + sum(widths.values()) - self.viewport().width()
        for key in sorted(widths, key=lambda key: -widths[key]):
            if key not in self._table.core and not self._table.column(key).numeric:
                given = max(0, min(lacking, widths[key] - digits(self, _LEAST_TEXT)))
                widths[key], lacking = widths[key] - given, lacking - given
        for at, column in enumerate(self._table.columns[1:], 1):
            self.setColumnHidden(at, column.key not in widths)
            if column.key in widths:
                self.setColumnWidth(at, widths[column.key])
                used += self.columnWidth(at)
        self.setColumnWidth(0, max(digits(self, _LEAST_NAME), self.viewport().width() - used))

    def _choose_columns(self, keys: Sequence[str]) -> None:
        QSettings().setValue(self._setting, ",".join(keys))
        self.fit()

    def list_columns(self, menu: QMenu) -> None:
        shown = [self._table.columns[at].key for at in self.visible_columns()]
        menu.addAction(_("As Many as Fit"), partial(self._choose_columns, []))
        menu.addSeparator()
        for column in self._table.columns[1:]:
            keys = [key for key in shown if key != column.key] if column.key in shown else [*shown, column.key]
            action = menu.addAction(literal(column.title), partial(self._choose_columns, keys))
            action.setCheckable(True)
            action.setChecked(column.key in shown)

    def _columns_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list_columns(menu)
        return menu

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        paint_hint(self.viewport(), self.when_empty, 2 * self.fontMetrics().height())

    def current_key(self) -> str:
        return self.shown.key_at(self.currentIndex())

    def chosen_keys(self) -> list[str]:
        """The keys of the selected rows, in the sheet's order."""
        chosen = set(map(self.shown.key_at, self.selectionModel().selectedRows()))
        return [key for key in self.shown.rows.rows if key in chosen] if len(chosen) > 1 else list(chosen)

    def choose(self, keys: Sequence[str], column: int | None = None, current: str = "") -> None:
        """Select rows. The current one is `current`, or else the first."""
        indexes, selection = [index for key in keys if (index := self.shown.index_of(key)).isValid()], QItemSelection()
        for index in indexes:
            selection.select(index, index)
        if indexes:
            column = max(0, self.currentIndex().column()) if column is None else column
            here = self.shown.index_of(current) if current in keys else indexes[0]
            self.selectionModel().setCurrentIndex(here.siblingAtColumn(column), _Flag.NoUpdate)
            self.scrollTo(here)
        self.selectionModel().select(selection, _Flag.ClearAndSelect | _Flag.Rows)

    def _go_to(self, row: QModelIndex, column: int) -> None:
        self.selectionModel().setCurrentIndex(row.siblingAtColumn(column), _Flag.ClearAndSelect | _Flag.Rows)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().strip() and not self.currentIndex().isValid():  # its row has gone, as with another character
            self.choose([self.shown.rows.blank_key], 0)
        here, key = self.currentIndex(), event.key()
        column = self._table.columns[max(0, here.column())]
        self._tabbed_from = None if key in ARROWS else self._tabbed_from
        if key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab, *ENTER_KEYS):
            self._move_on(key)
        elif key == Qt.Key.Key_Escape:
            self.leave()
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right) and here.isValid() and not event.modifiers():
            self._move_sideways(1 if key == Qt.Key.Key_Right else -1)
        elif event.text() in STEP_KEYS and self._table.stepped and column.key in ("name", self._table.stepped):
            self.step_wanted.emit(STEP_KEYS[event.text()])
        else:
            QAbstractItemView.keyPressEvent(self, event)  # a tree would fold its rows on these keys

    def _move_sideways(self, by: int) -> None:
        """On a group's name, the arrows fold and unfold it first."""
        here, columns = self.currentIndex(), self.visible_columns()
        if here.column() == 0 and self.shown.hasChildren(here) and self.isExpanded(here) == (by < 0):
            self.setExpanded(here, by > 0)
        elif here.column() in columns:
            self._go_to(here, columns[max(0, min(len(columns) - 1, columns.index(here.column()) + by))])

    def _move_on(self, key: int) -> None:
        """Tab goes across. Enter goes down, and back to the column where the tabbing began."""
        here, columns = self.currentIndex(), self.visible_columns()
        row = here.siblingAtColumn(0) if here.isValid() else self.shown.index(0, 0)
        column = here.column() if here.column() in columns else 0
        if key in ENTER_KEYS:
            below = self.indexBelow(row)
            self._go_to(below if below.isValid() else row, column if self._tabbed_from is None else self._tabbed_from)
            self._tabbed_from = None
        else:
            self._tabbed_from = column if self._tabbed_from is None else self._tabbed_from
            rows_on, place = divmod(columns.index(column) + (1 if key == Qt.Key.Key_Tab else -1), len(columns))
            other = self.indexBelow(row) if rows_on > 0 else self.indexAbove(row) if rows_on else row
            self._go_to(other if other.isValid() else row, columns[place])
        self.setFocus()
