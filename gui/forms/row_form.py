"""The form for a table's selected row, and the same form in a dialog for a row that lies inside another."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QFrame, QScrollArea, QWidget

from engine.editing.columns import Table
from engine.sheet import tree
from engine.translation import _
from gui.document import Document
from gui.forms.fields import Subject, Text
from gui.forms.layouts import LAYOUTS, Line
from gui.widgets import Dialog, Label, column, digits, holding


def has_form(table: Table) -> bool:
    return table.key in LAYOUTS


class RowForm(QScrollArea):
    """Its controls are made when a row is first shown."""

    def __init__(self, document: Document, table: Table) -> None:
        super().__init__(widgetResizable=True)
        self.subject, self.lines = Subject(document, table), list[Line]()
        self._hidden: set[int] = set()
        self._form, self._hint = QFormLayout(), Label(_("Select a row to see all of it here."), dim=True, wrap=True)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._form.setVerticalSpacing(4)
        self._fields = holding(self._form)
        self._form.setContentsMargins(0, 0, 0, 0)
        self.setAccessibleName(_("Form for the selected row"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # so that typing after a missed click renames no row
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(digits(self, 34))
        self.setWidget(holding(column(self._hint, self._fields, None, margin=4)))

    def abandon(self) -> None:
        for line in self.lines:
            if isinstance(line.field, Text):
                line.field.abandon()

    def focus_first(self) -> None:
        if self.lines and self._fields.isVisible():
            self.lines[0].field.setFocus()

    def show_row(self, key: str) -> None:
        subject, sheet = self.subject, self.subject.sheet
        if (key, sheet.id) != (subject.key, subject.sheet_id):
            subject.key, subject.sheet_id = key, sheet.id
            self.abandon()
        row = subject.row
        self._hint.setVisible(row is None)
        self._fields.setVisible(row is not None)
        if row is None:
            return
        if not self.lines:
            self.lines = LAYOUTS[subject.table.key](subject, open_row)
            for line in self.lines:
                self._form.addRow(line.title, line.field) if line.labelled else self._form.addRow(line.field)
        for at, line in enumerate(self.lines):
            applies = line.applies(row) and (line.for_groups or not tree.is_group(row))
            if applies == (at in self._hidden):
                self._hidden ^= {at}
                self._form.setRowVisible(at, applies)
            if applies:
                line.field.show_part(sheet, row)


class RowDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, table: Table, key: str, title: str) -> None:
        super().__init__(parent, title, 56, 40 if table.key == "weapons" else 20)
        self._document, self._key = document, key
        self.form = RowForm(document, table)
        self.setLayout(column((self.form, 1), self.footer(), margin=12))
        document.edited.connect(self._refresh)
        document.refused.connect(self.complain)
        self._refresh()
        self.form.lines[0].field.setFocus()

    def _refresh(self) -> None:
        self.message.clear()
        self.form.show_row(self._key)

    def done(self, result: int) -> None:
        if self.may_close(self._document.flush()):
            self.form.abandon()
            super().done(result)


def open_row(parent: QWidget, document: Document, table: Table, key: str, title: str) -> None:
    RowDialog(parent, document, table, key, title).open()
