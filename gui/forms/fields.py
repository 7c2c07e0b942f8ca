"""The controls of a form. Each shows a part of one row, and changes it in the document at once."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QWidget

from engine.editing.columns import Column, Table
from engine.errors import naming
from engine.sheet import tree
from engine.sheet.model import Sheet
from engine.translation import _
from gui.document import Document
from gui.models.rows import with_typed
from gui.widgets import STRETCH, CheckBox, Label, LineEdit, button, column, fill, holding, row, small_button, tip

Options = Iterable[tuple[str, object]]


class Subject:
    """The row that a form is about."""

    def __init__(self, document: Document, table: Table) -> None:
        self.document, self.table, self.key = document, table, ""
        self.sheet_id = ""

    @property
    def sheet(self) -> Sheet:
        return self.document.sheet or Sheet("")

    @property
    def row(self) -> Any:
        rows = tree.walk(self.table.rows(self.sheet)) if self.sheet.id == self.sheet_id else ()
        return next((each for each, _depth in rows if each.id == self.key), None)

    def change_sheet(self, title: str, change: Callable[[Sheet, Any], Sheet]) -> bool:
        now = self.row
        return now is not None and self.document.edit_sheet(
            _("Edit {}").format(title), lambda sheet: change(sheet, now)
        )

    def change(self, title: str, change: Callable[[Sheet, Any], Any]) -> bool:
        table = self.table
        return self.change_sheet(
            title, lambda sheet, now: table.with_rows(sheet, tree.replaced(table.rows(sheet), change(sheet, now)))
        )


class Field(QWidget):
    def show_part(self, sheet: Sheet, of: Any) -> None:
        raise NotImplementedError


class Text(Field):
    """What is typed counts when the focus leaves, or at Enter."""

    def __init__(self, subject: Subject, spec: Column, *beside: QWidget) -> None:
        super().__init__()
        self._subject, self._spec, self._shown = subject, spec, ""
        self.edit = LineEdit(spec.title, "" if spec.numeric else spec.hint)
        self.edit.setToolTip(tip(spec.hint))
        self.edit.setMaxLength(2**30)
        self.edit.setMinimumWidth(30)
        self.edit.editingFinished.connect(self._commit)
        subject.document.flushing.connect(self._commit)
        self.setLayout(row(*beside[:1], (self.edit, 1), *beside[1:], spacing=2))
        self.setFocusProxy(self.edit)

    def _apply(self, text: str) -> bool:
        subject, spec, table = self._subject, self._spec, self._subject.table

        def typed(sheet: Sheet, now: Any) -> Any:
            with naming(now.name[:60] or table.title):  # the form may show another row by the time that this is read
                if spec in table.columns:
                    return with_typed(subject.document, table, now, table.columns.index(spec), text)
                return spec.read(sheet, now, text) if spec.read else now

        return subject.change(spec.title, typed)

    def _commit(self) -> None:
        text = self.edit.text()
        was_typed = self.edit.isModified() and text != self._shown
        self.edit.setModified(False)
        if was_typed and not self._apply(text):
            self.edit.setText(text if self.edit.hasFocus() else self._shown)
            self.edit.setModified(self.edit.hasFocus())

    def show_part(self, sheet: Sheet, of: Any) -> None:
        self._shown = self._spec.show(sheet, of)
        if self.edit.text() != self._shown and not self.edit.isModified():
            self.edit.setText(self._shown)
            self.edit.setCursorPosition(0)
        if self._spec.choices and not self.edit.completer():
            completer = QCompleter(self._spec.choices(sheet), self)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            self.edit.setCompleter(completer)

    def abandon(self) -> None:
        """Forget text that was refused."""
        self.edit.setModified(False)


class Stepper(Text):
    def __init__(self, subject: Subject, spec: Column) -> None:
        self.less = small_button("−", _("Lower {}").format(spec.title), partial(self._step, -1))
        self.more = small_button("+", _("Raise {}").format(spec.title), partial(self._step, 1))
        super().__init__(subject, spec, self.less, self.more)
        self.edit.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def _step(self, by: int) -> None:
        self._commit()
        if step := self._spec.step:
            self._subject.change(self._spec.title, lambda sheet, now: step(sheet, now, by))


class Tick(Field):
    def __init__(
        self, subject: Subject, title: str, is_on: Callable[[Any], bool], turned: Callable[[Any, bool], Any]
    ) -> None:
        super().__init__()
        self.box, self._is_on = CheckBox(title), is_on
        self.box.clicked.connect(lambda on: subject.change(title, lambda _sheet, now: turned(now, on)))
        self.setLayout(row(self.box))
        self.setFocusProxy(self.box)

    def show_part(self, sheet: Sheet, of: Any) -> None:
        self.box.setChecked(self._is_on(of))


class CalmCombo(QComboBox):
    """It lets the wheel scroll the form, and takes what width there is."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Choice(Field):
    def __init__(
        self,
        subject: Subject,
        title: str,
        options: Callable[[Sheet, Any], Options],
        value: Callable[[Any], object],
        chosen: Callable[[Sheet, Any, Any], Any],
    ) -> None:
        super().__init__()
        self.box, self._options, self._value, self._subject = CalmCombo(title), options, value, subject
        self.box.activated.connect(lambda: self._choose(title, chosen))
        self.setLayout(row(self.box))
        self.setFocusProxy(self.box)

    def _choose(self, title: str, chosen: Callable[[Sheet, Any, Any], Any]) -> None:
        data, subject = self.box.currentData(), self._subject
        if not subject.change(title, lambda sheet, now: chosen(sheet, now, data)) and subject.row:
            self.show_part(subject.sheet, subject.row)

    def show_part(self, sheet: Sheet, of: Any) -> None:
        """A value that is not among the options is one more."""
        options, value = list(self._options(sheet, of)), self._value(of)
        fill(
            self.box,
            options if any(each == value for _title, each in options) else [*options, (str(value), value)],
            value,
        )


class Readout(Field):
    def __init__(self, text: Callable[[Sheet, Any], str]) -> None:
        super().__init__()
        self.label, self._text = Label(dim=True, wrap=True).yielding(), text
        self.setLayout(row(self.label))

    def show_part(self, sheet: Sheet, of: Any) -> None:
        self.label.setText(self._text(sheet, of)[:600])


class Entry(NamedTuple):
    place: Any  # says which it is to the list's commands
    text: str
    ticked: bool | None = None


class Entries(Field):
    """A list within a row, such as its bonuses. `edit` is given None for a new one."""

    def __init__(
        self,
        title: str,
        adding: str,
        entries: Callable[[Sheet, Any], Sequence[Entry]],
        edit: Callable[[QWidget, Any], object],
        remove: Callable[[Any], object],
        toggle: Callable[[Any], object] | None = None,
    ) -> None:
        super().__init__()
        self._entries, self._edit, self._remove, self._toggle = entries, edit, remove, toggle
        self._shown: Sequence[Entry] = ()
        self.boxes: list[CheckBox] = []
        self._list = holding(column())
        self.add_button = button(adding, lambda: edit(self.window(), None))
        self._top = row(Label(title, bold=True), STRETCH, self.add_button)
        self._layout = column(self._top, self._list, spacing=1)
        self.setLayout(self._layout)
        self.setFocusProxy(self.add_button)

    def add_beside(self, other: QWidget) -> None:
        self._top.insertWidget(2, other)

    def _line(self, entry: Entry) -> QWidget:
        place, text, ticked = entry
        tick = []
        if ticked is not None and self._toggle:
            self.boxes.append(box := CheckBox())
            box.setAccessibleName(text)
            box.clicked.connect(partial(lambda toggle, _on=False: toggle(place), self._toggle))
            tick = [box]
        label = Label(text, wrap=True).yielding()
        label.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        change = small_button(_("Edit"), _("Edit {}").format(text), lambda: self._edit(self.window(), place))
        remove = small_button("×", _("Remove {}").format(text), partial(self._remove, place))
        return holding(row(*tick, (label, 1), change, remove, spacing=2))

    def show_part(self, sheet: Sheet, of: Any) -> None:
        entries = self._entries(sheet, of)
        if [each[:2] for each in entries] != [each[:2] for each in self._shown]:
            self.boxes, old = [], self._list
            self._list = holding(column(*map(self._line, entries), spacing=1))
            self._layout.replaceWidget(old, self._list)
            old.hide()
            old.deleteLater()
        self._shown = entries
        for box, entry in zip(self.boxes, entries, strict=False):
            box.setChecked(bool(entry.ticked))
