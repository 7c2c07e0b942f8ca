"""What a newer file would change in a sheet. Each change can be left out."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from engine.editing.update_words import change_words
from engine.files.updating import Change, Update
from engine.text import listed, plural
from engine.translation import _
from gui.document import Document
from gui.models.grid import Cell, GridModel, Heading
from gui.views.grid import Grid
from gui.widgets import Dialog, Label, column


class _Changes(GridModel):
    def __init__(self, parent: QObject, update: Update) -> None:
        super().__init__(
            parent, [Heading(_("Take"), 3), Heading(_("Where"), 10), Heading(_("Change"), 0), Heading("", 23)]
        )
        self._update = update
        self.taken: set[Change] = {each for each in update.changes if each.advised}
        self.restart([str(at) for at in range(len(update.changes))])

    def make(self, key: str, column: int) -> Cell:
        change = self._update.changes[int(key)]
        if column == 0:
            return Cell(check=change in self.taken)
        if column < 3:
            return Cell(change_words(self._update, change)[column - 1], dim=column == 1)
        if change.clashes:
            return Cell(_("deleted here") if change.what == "added" else _("edited here too"), alarm=True)
        return Cell("" if change.advised else _("may have been added here"), dim=True)

    def toggle(self, key: str, column: int) -> None:
        self.taken ^= {self._update.changes[int(key)]}
        self.sync(self.keys, [key])


class UpdateDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, update: Update) -> None:
        super().__init__(parent, _("Update from a Newer File"), 110, 28)
        self._document, self._update, self.model = document, update, _Changes(self, update)
        self.view = Grid(document, self.model, _("Changes")).as_list()
        self.view.say_when_empty("" if update.changes else _("The file has nothing new."))
        self.view.choose(self.model.keys[:1], 0)
        hint = Label(_("Ticked changes are taken. Other edits made here are kept, as are the wounds."), wrap=True)
        if not update.knows_edits:
            hint.setText(
                _("No earlier file tells your edits apart, so this is every difference. Untick what should stay.")
            )
        warnings = Label(listed((each[:200] for each in update.theirs.warnings), 4, "\n"), dim=True, wrap=True)
        warnings.setVisible(bool(update.theirs.warnings))
        self.setLayout(column(hint, (self.view, 1), warnings, self.footer(_("Update")), margin=12))
        if clashes := sum(each.clashes for each in update.changes):
            self.complain(
                plural(
                    "{count} change clashes with an edit made here.",
                    "{count} changes clash with edits made here.",
                    clashes,
                )
            )
        document.refused.connect(self.complain)

    def accept(self) -> None:
        if self._document.edit_sheet(_("Update Character"), lambda _old: self._update.result(self.model.taken)):
            super().accept()
