"""The line in which a cell is typed."""

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QRect,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtWidgets import (
    QCompleter,
    QLineEdit,
)

from gui.models.grid import Suggester, Suggestion
from gui.widgets import ENTER_KEYS, pressed_key

FINISHING_KEYS = (*ENTER_KEYS, Qt.Key.Key_Tab, Qt.Key.Key_Backtab)


class CellEditor(QLineEdit):
    """It sees Tab and Enter itself, since a completer's list would keep them from the delegate."""

    finished = Signal(int)
    original = ""
    chosen: Suggestion | None = None
    _suggestions: QCompleter | None = None

    def suggest_with(self, suggest: Suggester) -> None:
        """Down and Enter, or a click, takes one of the suggestions for what has been typed."""
        lines, found = QStringListModel(self), list[Suggestion]()
        completer = QCompleter(lines, self, completionMode=QCompleter.CompletionMode.UnfilteredPopupCompletion)
        completer.setWidget(self)
        completer.setMaxVisibleItems(12)
        self._suggestions = completer

        def offer(text: str) -> None:
            self.chosen, found[:] = None, suggest(text) if text.strip() else []
            lines.setStringList([each.text for each in found])
            if popup := completer.popup():
                width = max(self.width(), popup.sizeHintForColumn(0) + 24)
                completer.complete(
                    QRect(0, 0, min(width, self.window().width()), self.height())
                ) if found else popup.hide()
                popup.setCurrentIndex(QModelIndex())

        def choose(index: QModelIndex) -> None:
            self.chosen = found[index.row()] if index.isValid() else None

        self.textEdited.connect(offer)
        if popup := completer.popup():
            popup.selectionModel().currentChanged.connect(choose)
            popup.clicked.connect(lambda: self.finished.emit(Qt.Key.Key_Return))

    def event(self, event: QEvent) -> bool:
        key = pressed_key(event)
        if key not in FINISHING_KEYS:
            return super().event(event)
        if (completer := self.completer() or self._suggestions) and (popup := completer.popup()):
            popup.hide()
        event.accept()
        self.finished.emit(key)
        return True
