"""The enhancements and limitations of one trait, or the modifiers of one item."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from engine.editing.gear import item_modifiers_of
from engine.editing.tables import modifiers_of
from engine.sheet.encumbrance import unit_cost, unit_weight
from engine.sheet.points import points_words, trait_costs
from engine.sheet.rows import Item, Trait
from engine.sheet.tree import row_by_id
from engine.text import number, weight
from engine.translation import _
from gui.commands.rows import ROW_COMMANDS
from gui.document import Document
from gui.views.rows import RowsEditor
from gui.widgets import Dialog, Label, column


class ModifiersDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, row: Trait | Item) -> None:
        super().__init__(parent, _("Modifiers"), 112, 24)
        self._document, self._row_id = document, row.id
        table = modifiers_of(row.id) if isinstance(row, Trait) else item_modifiers_of(row.id)
        self.editor, self.cost = RowsEditor(document, table), Label(wrap=True).yielding()
        for method, _title, keys in ROW_COMMANDS:
            if self.editor.offers(method):
                self.addAction("", QKeySequence(keys), getattr(self.editor, method))
        self.setLayout(
            column(Label(row.name, 1.2, True).yielding(), (self.editor, 1), self.cost, self.footer(), margin=12)
        )
        document.edited.connect(self._refresh)
        document.refused.connect(self.complain)
        self._refresh()
        self.editor.setFocus()

    def _refresh(self) -> None:
        self.editor.refresh()
        self.message.clear()
        sheet = self.editor.model.sheet
        if item := row_by_id(sheet.equipment, self._row_id):
            self.cost.setText(f"${number(unit_cost(item))}, {weight(unit_weight(item), sheet.metric)}")
        elif cost := trait_costs(sheet).get(self._row_id):
            self.cost.setText(f"{points_words(cost.value)}: {cost.working}")

    def done(self, result: int) -> None:
        if self.may_close(self._document.flush()):
            super().done(result)
