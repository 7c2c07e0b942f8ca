"""The tiles of main scores."""

from PySide6.QtCore import (
    QRect,
    QRectF,
    Qt,
)
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QStyleOptionViewItem,
    QWidget,
)

from engine.translation import _
from gui.document import Document
from gui.models.grid import Index
from gui.models.scores import TilesModel
from gui.theme import colors, scaled, tinted
from gui.views.cell_editor import CellEditor
from gui.views.cells import CENTER, ELIDE, FOCUSED, LEFT, SMOOTH, CellDelegate
from gui.views.scores import ScoresGrid
from gui.widgets import digits

_TILE_GAPS = (2, 9)  # within a group of scores, and after one


class TileDelegate(CellDelegate):
    """A score as a tile: its name and cost, and its value beside what wounds make of it."""

    def set_font(self, font: QFont) -> None:
        super().set_font(font)
        self._fonts = [
            (each, QFontMetrics(each)) for each in (scaled(font, 0.88), scaled(font, 1.4, True), scaled(font, 1, True))
        ]

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell, theme = self._model.cell_at(index), colors()
        focused = option.state.value & FOCUSED
        rect = option.rect.adjusted(0, 0, -_TILE_GAPS[cell.indent], -4)
        painter.save()
        painter.setRenderHint(SMOOTH)
        painter.setPen(theme.accent if focused else theme.line)
        painter.setBrush(
            theme.chosen if focused else tinted(theme.base, theme.accent, 0.08) if cell.bold else theme.base
        )
        painter.drawRoundedRect(QRectF(rect).translated(0.5, 0.5), 5, 5)
        (small, metrics), *sizes = self._fonts
        labels = f"{cell.label} {cell.aside}".strip(), cell.label
        label = next(
            (each for each in labels if metrics.horizontalAdvance(each) < rect.width()),
            metrics.elidedText(cell.label, ELIDE, rect.width()),
        )
        painter.setFont(small)
        painter.setPen(theme.dim)
        painter.drawText(QRect(rect.x(), rect.y() + 3, rect.width(), metrics.height()), CENTER, label)
        now = f"→{cell.now}" if cell.now else ""
        font, large = next(
            (size for size in sizes if size[1].horizontalAdvance(cell.text + now) < rect.width() - 2), sizes[-1]
        )
        room = rect.adjusted(
            max(1, (rect.width() - large.horizontalAdvance(cell.text + now)) // 2), metrics.height() + 1, 0, 0
        )
        painter.setFont(font)
        painter.setPen(theme.text)
        painter.drawText(room, LEFT, large.elidedText(cell.text, ELIDE, room.width()))
        painter.setPen(theme.alarm)
        painter.drawText(room.adjusted(large.horizontalAdvance(cell.text), 0, 0, 0), LEFT, now)
        painter.restore()

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        assert isinstance(editor, CellEditor)
        editor.setAlignment(Qt.AlignmentFlag.AlignCenter)
        editor.setGeometry(option.rect.adjusted(2, self._fonts[0][1].height() + 3, -5, -5))


class Tiles(ScoresGrid):
    least_width = 6

    def __init__(self, document: Document) -> None:
        super().__init__(document, TilesModel(document, document), _("Main scores"), TileDelegate)
        self.horizontalHeader().hide()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAlternatingRowColors(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAutoFillBackground(False)

    def measure(self) -> None:
        super().measure()
        height = round(self.fontMetrics().height() * 2.3) + 12
        self.verticalHeader().setDefaultSectionSize(height)
        self.setFixedHeight(2 * height)
        self.setMinimumWidth(digits(self, self.least_width) * len(self.grid.headings))
