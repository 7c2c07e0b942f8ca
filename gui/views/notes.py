"""The Notes tab: notes, personal details and the sheet's options."""

from functools import partial

from PySide6.QtWidgets import QFormLayout, QWidget

from engine.campaign import roster
from engine.campaign.model import Campaign
from engine.sheet.strength import PROGRESSIONS
from engine.text import listed
from engine.translation import _
from gui.document import Document
from gui.views.text_fields import TextArea, TextField, sheet_text
from gui.widgets import CheckBox, Label, column, combo, holding, row, scrolling, tip


def _write_gm_notes(campaign: Campaign, who: str, text: str) -> Campaign:
    return roster.change(campaign, [who], gm_notes=text)


def _fields(document: Document, titles: dict[str, str]) -> dict[str, TextField]:
    return {field: TextField(document, title, sheet_text(field)) for field, title in titles.items()}


class NotesPage(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        titles = {"title": _("Title"), "player": _("Player"), "gender": _("Gender"), "age": _("Age")}
        titles |= {"height": _("Height"), "weight": _("Weight"), "appearance": _("Appearance")}
        self._fields = _fields(document, titles)
        self.gender, self.male = self._fields["gender"], CheckBox(_("Male"))
        self.left_handed = CheckBox(_("Left-handed"))
        self.left_handed.clicked.connect(
            lambda on: document.edit_sheet(_("Edit Hand"), lambda sheet: sheet.but(left_handed=on))
        )
        self.male.setToolTip(tip(_("Hits to the groin do more: -5 to knockdown, and double shock from crushing.")))
        self.male.clicked.connect(lambda on: document.edit_sheet(_("Edit Male"), lambda sheet: sheet.but(male=on)))
        self.kilograms = CheckBox(_("Show weights in kilograms"))
        self.kilograms.clicked.connect(
            lambda on: document.edit_sheet(_("Change Units"), lambda sheet: sheet.but(metric=on))
        )
        self._progression = combo(_("Damage table"), ((name, key) for key, name in PROGRESSIONS.items()), 10)
        self._progression.activated.connect(self._set_progression)
        self.options = {
            "dice_for_adds": CheckBox(_("Turn large damage adds into dice")),
            "multiply_modifiers": CheckBox(_("Multiplicative modifiers")),
        }
        for option, box in self.options.items():
            box.clicked.connect(partial(self._set_option, option))
        self._report = Label(dim=True, wrap=True).yielding()
        form = QFormLayout()
        for name, field in self._fields.items():
            form.addRow(titles[name], holding(row((field, 1), self.male)) if field is self.gender else field)
        form.addRow(_("Damage table"), self._progression)
        for box in (self.left_handed, self.kilograms, *self.options.values()):
            form.addRow(box)
        details = scrolling(holding(column(form, (self._report, 1), margin=4)))
        self.notes = TextArea(
            document, _("Notes"), _("Notes. They are printed, and go to the player."), sheet_text("notes")
        )
        self.gm_notes = TextArea(
            document, _("GM’s notes"), _("GM’s notes. Never printed or sent to the player."), _write_gm_notes
        )
        self.setLayout(row((column((self.notes, 3), (self.gm_notes, 1)), 3), (details, 2)))
        self.setFocusProxy(self.notes)

    def _set_option(self, option: str, _checked: bool = False) -> None:
        box = self.options[option]
        self._document.edit_sheet(box.text(), lambda sheet: sheet.with_field(option, box.isChecked()))

    def _set_progression(self) -> None:
        self._document.edit_sheet(
            _("Change Damage Table"), lambda sheet: sheet.but(progression=self._progression.currentData())
        )

    def refresh(self) -> None:
        sheet, who = self._document.sheet, self._document.current
        if sheet is None or who is None:
            return
        for name, field in self._fields.items():
            field.show_text(getattr(sheet, name))
        self.male.setChecked(sheet.male)
        self.left_handed.setChecked(sheet.left_handed)
        self.kilograms.setChecked(sheet.metric)
        for option, box in self.options.items():
            box.setChecked(getattr(sheet, option))
        self._progression.setCurrentIndex(self._progression.findData(sheet.progression))
        self.notes.show_text(sheet.notes)
        self.gm_notes.show_text(self._document.campaign.combatants[who].gm_notes)
        self._report.setText(listed([_("From the import:"), *sheet.warnings], 500, "\n• ") if sheet.warnings else "")
