"""What an import did, and what a player's returning file would change."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QWidget

from engine.campaign import swapping
from engine.campaign.model import Campaign
from engine.words import _
from gui.document import Document
from gui.widgets import Dialog, column


def _report(name: str, paragraphs: Sequence[str]) -> QPlainTextEdit:
    text = QPlainTextEdit("\n\n".join(paragraphs), readOnly=True)
    text.setAccessibleName(name)
    return text


class ReportDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, paragraphs: Sequence[str]) -> None:
        super().__init__(parent, title, 90, 24)
        self.text = _report(title, paragraphs)
        self.setLayout(column(self.text, self.footer(), margin=12))


class ReturnedDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, files: Sequence[Campaign]) -> None:
        super().__init__(parent, _("Take Back Players’ Files"), 90, 26)
        self._document, self._files, campaign = document, files, document.campaign
        changes = [
            "\n  • ".join([file.name_of(who), *swapping.preview(campaign, file, who)])
            for file in files
            for who in file.combatants
        ]
        differing = [_("The house rules differ.")] if any(file.rules != campaign.rules for file in files) else []
        self.text = _report(_("Changes"), changes + differing)
        titles = _("Take their &sheets"), _("Take their &wounds"), _("Take their house &rules")
        self.boxes = [QCheckBox(title) for title in titles]
        for box, default in zip(self.boxes, swapping.Taking(), strict=True):
            box.setChecked(default)
        self.setLayout(column(self.text, *self.boxes, self.footer(_("Take Back")), margin=12))
        document.refused.connect(self.complain)

    def accept(self) -> None:
        def take(campaign: Campaign) -> Campaign:
            for file in self._files:
                campaign = swapping.take_back(campaign, file, swapping.Taking(*(box.isChecked() for box in self.boxes)))
            return campaign

        if self._document.do(_("Take Back Files"), take):
            super().accept()
