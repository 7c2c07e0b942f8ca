"""A table of scores, which can be typed over and rolled against."""

from PySide6.QtCore import Qt, Signal

from engine.editing.scores import defense_kind, roll_for
from engine.rules.state.blow import DefenseChoice
from engine.translation import _
from gui.document import Document
from gui.models.scores import SheetModel
from gui.views.cells import CellDelegate
from gui.views.grid import Grid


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
