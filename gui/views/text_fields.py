"""Text that is part of the document. Each key goes straight into it, and undo takes typing back as an editor does."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from PySide6.QtCore import QEvent
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from engine.campaign import roster
from engine.campaign.model import Campaign
from engine.sheet.gender import with_gender
from engine.translation import _
from gui.document import Caret, Document
from gui.widgets import LineEdit, is_window_shortcut

Write = Callable[[Campaign, str, str], Campaign]  # from the campaign, a character's id and the text
_Run = Literal["typing", "erasing"]


class Selection(NamedTuple):
    anchor: int = 0
    caret: int = 0


class _Binding:
    """A run of typing or of erasing in one place is one step of undo. Any other change is a step of its own."""

    def __init__(self, editor: "TextField | TextArea", document: Document, title: str, write: Write) -> None:
        self._editor, self._document, self._write = editor, document, write
        self._label = _("Edit {title}").format(title=title)
        self._stored = self._shown = ""  # they differ where the editor tidies line ends and spaces
        self._selection = Selection()
        self._run: tuple[_Run, Selection] | None = None  # and where it left the caret
        self._showing = False

    def show(self, text: str) -> None:
        if text != self._stored:
            self._put(text, Selection())

    def _put(self, text: str, selection: Selection) -> None:
        self._showing = True
        self._editor.put(text)
        self._editor.select(selection)
        self._showing = False
        self._stored, self._shown, self._selection = text, self._editor.text(), selection

    def note_selection(self) -> None:
        if not self._showing and self._editor.text() == self._shown:
            self._selection = self._editor.selection()

    def _kind_of(self, text: str) -> _Run | None:
        anchor, caret = self._selection
        growth = len(text) - len(self._shown) + abs(anchor - caret)
        if growth == 1 and text.count("\n") <= self._shown.count("\n"):
            return "typing"
        return "erasing" if growth == -1 else None

    def write(self) -> None:
        text, who = self._editor.text(), self._document.current
        if self._showing or text == self._shown or who is None:
            return
        kind, stored, before, after = self._kind_of(text), self._stored, self._selection, self._editor.selection()
        continues, self._run = self._run == (kind, before), (kind, after) if kind else None
        self._stored, self._shown, self._selection = text, text, after
        if not self._document.do(
            self._label,
            lambda campaign: self._write(campaign, who, text),
            thread=(self, who),
            continues=continues,
            caret=Caret(partial(self._editor.select, before), partial(self._editor.select, after)),
        ):
            self._put(stored, before)


class TextField(LineEdit):
    def __init__(self, document: Document, title: str, write: Write) -> None:
        super().__init__(title, title)
        self.setToolTip(title)
        self.setMaxLength(2**30)
        self._binding = binding = _Binding(self, document, title, write)
        self.show_text = binding.show
        self.textEdited.connect(binding.write)
        self.cursorPositionChanged.connect(binding.note_selection)
        self.selectionChanged.connect(binding.note_selection)

    def has_own_history(self, undo: bool) -> bool:
        return False

    def put(self, text: str) -> None:
        self.setText(text)

    def selection(self) -> Selection:
        caret = self.cursorPosition()
        if not self.hasSelectedText():
            return Selection(caret, caret)
        return Selection(self.selectionEnd() if caret == self.selectionStart() else self.selectionStart(), caret)

    def select(self, selection: Selection) -> None:
        self.setCursorPosition(selection.anchor)
        self.setSelection(self.cursorPosition(), selection.caret - selection.anchor)


class TextArea(QPlainTextEdit):
    def __init__(self, document: Document, title: str, placeholder: str, write: Write) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.setPlaceholderText(placeholder)
        self.setAcceptDrops(False)  # dropped files are for the window
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self._binding = binding = _Binding(self, document, title, write)
        self.show_text = binding.show
        self.textChanged.connect(binding.write)
        self.cursorPositionChanged.connect(binding.note_selection)
        self.selectionChanged.connect(binding.note_selection)

    def event(self, event: QEvent) -> bool:
        return False if is_window_shortcut(event) else super().event(event)

    def text(self) -> str:
        return self.toPlainText()

    def put(self, text: str) -> None:
        self.setPlainText(text)

    def selection(self) -> Selection:
        return Selection(self.textCursor().anchor(), self.textCursor().position())

    def select(self, selection: Selection) -> None:
        cursor, last = self.textCursor(), self.document().characterCount() - 1
        cursor.setPosition(min(selection.anchor, last))
        cursor.setPosition(min(selection.caret, last), QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)


def sheet_text(field: str) -> Write:
    def write(campaign: Campaign, who: str, text: str) -> Campaign:
        sheet = campaign.sheet_of(who)
        return roster.with_sheet(
            campaign, with_gender(sheet, text) if field == "gender" else sheet.with_field(field, text)
        )

    return write
