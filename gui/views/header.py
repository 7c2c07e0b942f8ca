"""What stands above the sheet: the portrait, the name and the points."""

from PySide6.QtWidgets import QApplication, QWidget

from engine.campaign import roster
from engine.sheet.points import points_earned, points_spent, points_text
from engine.text import plural
from engine.translation import _
from gui.document import Document
from gui.theme import scaled
from gui.views.portrait import Portrait
from gui.views.text_fields import TextField, sheet_text
from gui.widgets import Label, row, tip


class Header(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.portrait = Portrait(document)  # its owner lays it out
        self.name = TextField(document, _("Name"), sheet_text("name"))
        self._points, self._shared = Label(bold=True), Label(dim=True)
        self.setLayout(row((self.name, 1), self._shared, self._points, spacing=10))
        self.restyle()

    def restyle(self) -> None:
        self.name.setFont(scaled(QApplication.font(), 1.35, True))

    def refresh(self) -> None:
        sheet, who, campaign = self._document.sheet, self._document.current, self._document.campaign
        if sheet is None or who is None:
            return
        self.portrait.show_portrait(sheet.portrait)
        self.name.show_text(sheet.name)
        spent, earned = points_spent(sheet), points_earned(sheet).value
        self._points.say(points_text(sheet), alarm=spent.value > earned > 0)
        self._points.setToolTip(tip(spent.working))
        copies = len(roster.sharing(campaign, who)) if campaign.combatants[who].number else 1
        self._shared.setText(plural("One sheet for {count} copy", "One sheet for {count} copies", copies))
        self._shared.setVisible(copies > 1)
