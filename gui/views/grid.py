"""The table view that every model is shown in. It edits like a spreadsheet."""

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from gui.document import Document
from gui.models.grid import GridModel, runs
from gui.views.cells import CellDelegate, paint_hint
from gui.views.typing_view import ARROWS, TYPING_EDITS, TypingView
from gui.widgets import ENTER_KEYS, digits, row_height

_Trigger = QAbstractItemView.EditTrigger
_Flag = QItemSelectionModel.SelectionFlag


class Grid(TypingView, QTableView):
    least_width: float = 16  # in digits, of the column that takes the room that is left
    extra_for_the_last = 0.0  # the share of the room that the last loose column gets first

    def __init__(
        self, document: Document, model: GridModel, name: str, delegate: type[CellDelegate] = CellDelegate
    ) -> None:
        super().__init__()
        self.grid = model
        self._idle: set[int] = set()
        self.delegate = delegate(self, model)
        self.setAccessibleName(name)
        self.setModel(model)
        self.setItemDelegate(self.delegate)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setEditTriggers(TYPING_EDITS)
        rows, columns = self.verticalHeader(), self.horizontalHeader()
        rows.hide()
        rows.setMinimumSectionSize(4)
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        columns.setHighlightSections(False)
        columns.setSectionsClickable(False)
        columns.setMinimumSectionSize(8)
        self.delegate.finished.connect(self._move_on)
        self.delegate.refused.connect(document.refused)
        document.flushing.connect(self.delegate.flush)
        self.measure()

    def as_list(self) -> "Grid":
        """For rows that are chosen whole: Tab leaves the table."""
        self.setTabKeyNavigation(False)
        self.delegate.marks_cell = False
        self.setEditTriggers(_Trigger.DoubleClicked | _Trigger.EditKeyPressed)
        return self

    def measure(self) -> None:
        metrics = self.fontMetrics()
        self.delegate.set_font(self.font())
        self.verticalHeader().setDefaultSectionSize(row_height(metrics))
        for at, heading in enumerate(self.grid.headings):
            if heading.width:
                self.setColumnWidth(at, self.width_for(heading.title, 0 if at in self._idle else heading.width))
        self.fit()

    def set_idle(self, columns: set[int]) -> None:
        """Columns with nothing in them keep only the width of their titles."""
        if columns != self._idle:
            self._idle = columns
            self.measure()

    def fit(self) -> None:
        loose = [at for at, heading in enumerate(self.grid.headings) if not heading.width]
        loose = [at for at in loose if not self.isColumnHidden(at)]
        room = self.viewport().width() - self.horizontalHeader().length() + sum(map(self.columnWidth, loose))
        spared = sum(
            max(0, digits(self, self.grid.headings[at].width) - self.columnWidth(at))
            for at in self._idle
            if not self.isColumnHidden(at)
        )
        spared += round(self.extra_for_the_last * (room - spared))
        for at in loose:  # the last that is in use has what idle columns spare
            share = (room - spared) // len(loose) + (spared if at == loose[0 if loose[-1] in self._idle else -1] else 0)
            self.setColumnWidth(at, max(digits(self, self.least_width), share))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        paint_hint(self.viewport(), self.when_empty, self.verticalHeader().length())

    def current_key(self) -> str | None:
        return self.grid.keys[self.currentIndex().row()] if self.currentIndex().isValid() else None

    def chosen_keys(self) -> list[str]:
        """The keys of the selected rows, in the table's order."""
        selection = self.selectionModel().selection()
        blocks = map(selection.at, range(selection.count()))
        return [
            self.grid.keys[row]
            for row in sorted({row for block in blocks for row in range(block.top(), block.bottom() + 1)})
        ]

    def choose(self, keys: list[str], column: int | None = None) -> None:
        """Select rows; the first becomes the current one."""
        wanted, selection, last = set(keys), QItemSelection(), len(self.grid.headings) - 1
        rows = {key: row for row, key in enumerate(self.grid.keys) if key in wanted}
        for first, final in runs(list(rows.values())):
            selection.select(self.grid.index(first, 0), self.grid.index(final, last))
        if rows:
            column = max(0, self.currentIndex().column()) if column is None else column
            self.selectionModel().setCurrentIndex(
                self.grid.index(rows.get(keys[0], min(rows.values())), column), _Flag.NoUpdate
            )
        self.selectionModel().select(selection, _Flag.ClearAndSelect)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.tabKeyNavigation() and event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab, *ENTER_KEYS):
            self._move_on(event.key())
        elif self.tabKeyNavigation() and event.key() == Qt.Key.Key_Escape:
            self.leave()
        else:
            self._tabbed_from = None if event.key() in ARROWS else self._tabbed_from
            super().keyPressEvent(event)

    def _move_on(self, key: int) -> None:
        """Tab goes across. Enter goes down, and back to the column where the tabbing began."""
        here, columns = self.currentIndex(), len(self.grid.headings)
        if not self.tabKeyNavigation() or not self.grid.keys:
            return
        row, column = max(0, here.row()), max(0, here.column())
        if key in ENTER_KEYS:
            row, column = (
                min(row + 1, len(self.grid.keys) - 1),
                column if self._tabbed_from is None else self._tabbed_from,
            )
            self._tabbed_from = None
        else:
            self._tabbed_from = column if self._tabbed_from is None else self._tabbed_from
            place = row * columns + column + (1 if key == Qt.Key.Key_Tab else -1)
            row, column = divmod(place % (len(self.grid.keys) * columns), columns)
        selects = self.selectionMode() != QAbstractItemView.SelectionMode.NoSelection
        self.selectionModel().setCurrentIndex(
            self.grid.index(row, column), _Flag.ClearAndSelect | _Flag.Rows if selects else _Flag.NoUpdate
        )
        self.setFocus()
