"""Painting and editing the cells of any table."""

from collections.abc import Sequence
from typing import Any, Protocol

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QObject,
    QPersistentModelIndex,
    QPointF,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QFocusEvent, QFont, QFontMetrics, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QCompleter,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
    QWidget,
)

from engine.rules.state.levels import WOUNDS
from gui.models.grid import Cell, Heading, Index, Suggester
from gui.theme import colors, scaled
from gui.views.cell_editor import FINISHING_KEYS, CellEditor
from gui.widgets import pressed_key, row_height, tip

PADDING = 4
_ALWAYS_FITS = 2  # letters
LEFT = int(Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft) | int(Qt.TextFlag.TextSingleLine)
RIGHT = int(Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight) | int(Qt.TextFlag.TextSingleLine)
CENTER = int(Qt.AlignmentFlag.AlignCenter)
_SELECTED, FOCUSED = QStyle.StateFlag.State_Selected.value, QStyle.StateFlag.State_HasFocus.value
ELIDE, SMOOTH = Qt.TextElideMode.ElideRight, QPainter.RenderHint.Antialiasing
ELIDE_NAME = Qt.TextElideMode.ElideMiddle  # names differ at their ends


class Cells(Protocol):
    """A model that a `CellDelegate` can show."""

    @property
    def headings(self) -> Sequence[Heading]: ...
    @property
    def refusal(self) -> str: ...
    def cell_at(self, index: Index) -> Cell: ...
    def choices(self, column: int) -> Sequence[str]: ...
    def suggester(self, index: Index) -> Suggester | None: ...
    def setData(self, index: Index, value: Any, /, role: int = ...) -> bool: ...


def paint_hint(viewport: QWidget, text: str, top: int) -> None:
    """What an empty table says."""
    if text:
        with QPainter(viewport) as painter:
            painter.setPen(colors().dim)
            painter.drawText(viewport.rect().adjusted(20, top, -20, 0), CENTER | int(Qt.TextFlag.TextWordWrap), text)


class CellDelegate(QStyledItemDelegate):
    refused = Signal(str)
    finished = Signal(int)  # with the key that ended the edit

    def __init__(self, parent: QWidget, model: Cells) -> None:
        super().__init__(parent)
        self._model = model
        self._editing: tuple[CellEditor, QPersistentModelIndex] | None = None
        self.marks_cell = True

    def set_font(self, font: QFont) -> None:
        self._plain, self._bold = ((each, QFontMetrics(each)) for each in (font, scaled(font, bold=True)))

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(40, row_height(self._plain[1]))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell, rect, state = self._model.cell_at(index), option.rect, option.state.value
        if state & _SELECTED:
            painter.fillRect(rect, colors().chosen)
        if state & FOCUSED and self.marks_cell:
            painter.setPen(colors().accent)
            painter.drawRect(rect.adjusted(0, 0, -1, -1))
        if cell.check is not None:
            self._paint_check(painter, rect, cell.check)
            if cell.text:
                self._paint_text(painter, rect.adjusted(rect.height() - PADDING, 0, 0, 0), cell)
        elif cell.level is not None:
            self._paint_level(painter, rect, cell.level, cell.text)
        elif cell.text:
            self._paint_text(painter, rect, cell)

    def _paint_text(self, painter: QPainter, rect: QRect, cell: Cell) -> None:
        (font, metrics), theme = self._bold if cell.bold else self._plain, colors()
        room = rect.adjusted(PADDING + cell.indent * 4 * PADDING, 0, -PADDING, 0)
        painter.setFont(font)
        used = metrics.horizontalAdvance(cell.aside + cell.text[:400]) + 2 * PADDING if cell.beside else 0
        if cell.beside_matters:
            used = min(used, max(room.width() // 2, room.width() - metrics.horizontalAdvance(cell.beside[:200]) - 2))
        if cell.beside and used < room.width() - 24:
            painter.setPen(theme.dim)
            painter.setFont(self._plain[0])
            rest = room.adjusted(used, 0, 0, 0)
            painter.drawText(rest, LEFT, self._plain[1].elidedText(cell.beside[:200], ELIDE, rest.width()))
            painter.setFont(font)
            room.setWidth(used - PADDING)
        if cell.now:
            painter.setPen(theme.alarm)
            painter.drawText(room, RIGHT, f"→{cell.now}")
            room.setRight(room.right() - metrics.horizontalAdvance(f"→{cell.now}"))
        painter.setPen(theme.alarm if cell.alarm else theme.dim if cell.dim else theme.text)
        text = cell.aside + cell.text[:400]
        if len(text) > _ALWAYS_FITS:
            text = metrics.elidedText(text, ELIDE_NAME if cell.is_name else ELIDE, room.width())
        painter.drawText(room, RIGHT if cell.right else LEFT, text)

    def _paint_check(self, painter: QPainter, rect: QRect, checked: bool) -> None:
        side, theme = round(rect.height() * 0.56), colors()
        box = QRectF(rect.x() + PADDING + 1.5, rect.y() + (rect.height() - side) // 2 + 0.5, side, side)
        painter.save()
        painter.setRenderHint(SMOOTH)
        painter.setPen(theme.accent if checked else theme.dim)
        painter.setBrush(theme.accent if checked else theme.base)
        painter.drawRoundedRect(box, 2.5, 2.5)
        if checked:
            painter.setPen(QPen(theme.base, side / 7))
            painter.drawPolyline(
                [box.topLeft() + QPointF(x, y) * side for x, y in ((0.24, 0.52), (0.43, 0.72), (0.77, 0.3))]
            )
        painter.restore()

    def _paint_level(self, painter: QPainter, rect: QRect, level: int, text: str) -> None:
        theme, height = colors(), rect.height()
        if not text:
            step, left, top = (rect.width() - PADDING) // len(WOUNDS), rect.x() + PADDING, rect.y()
            painter.fillRect(left, top + height // 2 - 1, step * len(WOUNDS) - 1, 3, theme.line)
            for each in WOUNDS[:level]:
                painter.fillRect(
                    left + (each - 1) * step, top + height // 4, step - 1, height // 2 + 1, theme.levels[each]
                )
            return
        font, metrics = self._plain
        text = metrics.elidedText(text, ELIDE, rect.width() - 2 * PADDING)
        badge = QRect(rect.x(), rect.y() + 2, metrics.horizontalAdvance(text) + 2 * PADDING, height - 4)
        painter.save()
        painter.setRenderHint(SMOOTH)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.levels[level])
        painter.drawRoundedRect(badge, 4, 4)
        painter.setPen(theme.on_level[level])
        painter.setFont(font)
        painter.drawText(badge, CENTER, text)
        painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = CellEditor(parent)
        editor.setMaxLength(2**30)
        heading = self._model.headings[index.column()]
        editor.setAccessibleName(heading.title or self._model.cell_at(index).label)
        editor.setPlaceholderText(heading.hint)
        if suggest := self._model.suggester(index):
            editor.suggest_with(suggest)
        elif choices := self._model.choices(index.column()):
            completer = QCompleter(choices, editor)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            editor.setCompleter(completer)
        editor.finished.connect(self._finish)
        self._editing = editor, QPersistentModelIndex(index)
        return editor

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        if self._editing and self._editing[0] is editor:
            self._editing = None
        super().destroyEditor(editor, index)

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(option.rect)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, CellEditor) and not editor.isModified():
            editor.setText(index.data(Qt.ItemDataRole.EditRole))
            editor.original = editor.text()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        self.commit()

    def commit(self) -> bool:
        """Apply what is being typed. If it will not do, say why at the cell."""
        if self._editing is None:
            return True
        editor, index = self._editing
        text, original = editor.text(), editor.original
        if text == original or not index.isValid():
            return True
        editor.original = text
        if editor.chosen:
            editor.chosen.take()
            return True
        if self._model.setData(index, text):
            return True
        editor.original, refusal = original, self._model.refusal
        QToolTip.showText(editor.mapToGlobal(editor.rect().bottomLeft()), tip(refusal), editor.parentWidget())
        self.refused.emit(refusal)
        return False

    def flush(self) -> None:
        if self.commit() and self._editing:
            self.closeEditor.emit(self._editing[0], QStyledItemDelegate.EndEditHint.NoHint)

    def _finish(self, key: int) -> None:
        if self.commit():
            QToolTip.hideText()
            self.flush()
            self.finished.emit(key)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if pressed_key(event) in FINISHING_KEYS:
            return False
        if (
            isinstance(event, QFocusEvent)
            and event.lostFocus()
            and event.reason() != Qt.FocusReason.PopupFocusReason
            and not self.commit()
        ):
            return False  # refused text stays in its cell
        return super().eventFilter(watched, event)

    def editorEvent(self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index) -> bool:
        released = (
            isinstance(event, QMouseEvent)
            and event.type() == QEvent.Type.MouseButtonRelease
            and event.button() == Qt.MouseButton.LeftButton
        )
        cell = self._model.cell_at(index)
        check, box_end = cell.check, option.rect.x() + option.rect.height()
        if isinstance(event, QMouseEvent) and cell.text and event.position().x() > box_end:
            return False
        if (released or pressed_key(event) == Qt.Key.Key_Space) and check is not None:
            state = Qt.CheckState.Unchecked if check else Qt.CheckState.Checked
            return model.setData(index, state.value, Qt.ItemDataRole.CheckStateRole)
        return False
