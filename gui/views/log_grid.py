"""The log's table, in which a long line takes more rows. Only those near the eye are measured."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QStyleOptionViewItem

from engine.translation import _
from gui.document import Document
from gui.models.grid import Index
from gui.models.log import LogModel
from gui.theme import colors
from gui.views.cells import CellDelegate
from gui.views.grid import Grid

_TEXT = 2  # the column
_MARGIN, _MOST_LINES = 4, 6
_WRAPPED = Qt.AlignmentFlag.AlignLeft.value | Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextWordWrap.value


class _WrappingDelegate(CellDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if index.column() != _TEXT:
            super().paint(painter, option, index)
            return
        cell = self._model.cell_at(index)
        painter.setFont(option.font)
        painter.setPen(colors().dim if cell.dim else colors().text)
        painter.drawText(option.rect.adjusted(_MARGIN, 0, -_MARGIN, 0), _WRAPPED, cell.text)


class LogGrid(Grid):
    def __init__(self, document: Document, model: LogModel) -> None:
        self._measured: set[int] = set()
        self._is_following = True
        super().__init__(document, model, _("Log"), _WrappingDelegate)
        self.as_list()
        self.horizontalHeader().hide()
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAlternatingRowColors(False)
        bar = self.verticalScrollBar()
        bar.rangeChanged.connect(lambda _first, last: bar.setValue(last) if self._is_following else None)
        bar.actionTriggered.connect(self._scrolled)
        model.rowsInserted.connect(self._follow)
        for signal in (model.rowsRemoved, model.modelReset, self.horizontalHeader().sectionResized):
            signal.connect(self._measure_again)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        last_screen = self.grid.rowCount() - self._screenful()
        self._fit_rows(last_screen if self._is_following else self.verticalScrollBar().value())

    def _screenful(self) -> int:
        return self.viewport().height() // self.verticalHeader().defaultSectionSize() + 1

    def _fit_rows(self, first: int) -> None:
        metrics, usual = self.fontMetrics(), self.verticalHeader().defaultSectionSize()
        room = QRect(0, 0, self.columnWidth(_TEXT) - 2 * _MARGIN, 0)
        for at in range(max(0, first), min(self.grid.rowCount(), first + self._screenful())):
            if at not in self._measured:
                self._measured.add(at)
                height = metrics.boundingRect(
                    room, _WRAPPED, self.grid.cell_at(self.grid.index(at, _TEXT)).text
                ).height()
                self.setRowHeight(at, usual + max(0, min(height, _MOST_LINES * metrics.height()) - metrics.height()))

    def _follow(self) -> None:
        self._is_following = True
        self._fit_rows(self.grid.rowCount() - self._screenful())

    def _measure_again(self) -> None:
        self._measured.clear()
        self._follow()

    def _scrolled(self) -> None:
        bar = self.verticalScrollBar()
        self._is_following = bar.sliderPosition() == bar.maximum()
        self._fit_rows(bar.sliderPosition())
