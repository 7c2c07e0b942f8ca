"""What a row needs and the character lacks, with a button for each thing that the library has."""

from functools import partial
from typing import Any

from engine.editing.need_words import verdict_words, wanted_name
from engine.sheet.model import Sheet
from engine.sheet.prerequisites import leaf_needs, verdict_on
from engine.sheet.rows import Need
from engine.translation import _
from gui.forms.fields import Field, Subject
from gui.widgets import Label, button, column, literal

_TABLES = {"trait": "traits", "skill": "skills", "spell": "spells", "college": "spells", "item": "equipment"}
_MOST_OFFERED = 4


class Needs(Field):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._document, self._offered = subject.document, list[Need]()
        self.label = Label(wrap=True).yielding()
        self.buttons = [button("", partial(self._add, at)) for at in range(_MOST_OFFERED)]
        self.setLayout(column(self.label, *self.buttons, spacing=2))

    def _is_listed(self, need: Need) -> bool:
        name, entries = need.name.strip("*").lower(), self._document.shelf.by_kind[_TABLES[need.kind]]
        return any(name in (each.haystack if need.kind == "college" else each.lowered) for each in entries)

    def show_part(self, sheet: Sheet, of: Any) -> None:
        missing = verdict_on(sheet, of).missing
        self.label.say(verdict_words(sheet, of)[:600], alarm=bool(missing))
        lacking = (
            each
            for each in leaf_needs(missing)
            if each.has and each.kind in _TABLES and each.name and not each.name.startswith("!")
        )
        by_name = {each.name.lower(): each for each in reversed(list(lacking))}
        self._offered = list(filter(self._is_listed, reversed(by_name.values())))[:_MOST_OFFERED]
        for at, each in enumerate(self.buttons):
            each.setVisible(at < len(self._offered))
        for each, need in zip(self.buttons, self._offered, strict=False):
            text = _("Add {name} Spells…") if need.kind == "college" else _("Add {name}…")
            each.setText(text.format(name=literal(wanted_name(need.name)[:26])))

    def _add(self, at: int) -> None:
        from gui.dialogs.library import LibraryDialog

        need = self._offered[at]
        words = need.name if need.kind != "skill" or need.detail.startswith("!") else f"{need.name} {need.detail}"
        dialog = LibraryDialog(self.window(), self._document, _TABLES[need.kind], words.replace("*", "").strip())
        dialog.closes_when_done = True
        dialog.open()
