"""The tiles of main scores, and the table of all scores."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QFrame

from engine.editing.scores import defense_kind, roll_for
from engine.rules.state.blow import DefenseChoice
from engine.translation import _
from gui.document import Document
from gui.models.scores import SheetModel, TilesModel
from gui.views.cells import CellDelegate, TileDelegate
from gui.views.grid import Grid
from gui.widgets import digits


class ScoresGrid(Grid):
    roll_wanted = Signal(str, object)

    def __init__(
        self, document: Document, model: SheetModel, name: str, delegate: type[CellDelegate] = CellDelegate
    ) -> None:
        super().__init__(document, model, name, delegate)
        self._document, self.scores = document, model
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction(_("Roll Against"), self.roll)

    def refresh(self) -> None:
        self.scores.refresh()

    def offers(self, method: str) -> bool:
        return method == "roll"

    def roll(self) -> None:
        self._document.flushing.emit()
        key, column = self.current_key(), self.currentIndex().column()
        if key and (kind := defense_kind(self.scores.score_at(key, column))):
            self._document.defend(self._document.selected[0], DefenseChoice(kind))
            return
        target = (
            roll_for(self.scores.sheet, self._document.condition, self.scores.score_at(key, column)) if key else None
        )
        if key and target:
            self.roll_wanted.emit(self.scores.score(key, column).name, target)
        else:
            self._document.refused.emit(_("Select a score that can be rolled against."))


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
