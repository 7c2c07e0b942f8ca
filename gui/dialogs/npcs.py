"""NPCs from one line, a stat block or a spreadsheet's rows, with a preview of what was understood."""

from html import escape

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QSplitter, QTextEdit, QWidget

from engine.campaign import roster
from engine.campaign.model import Campaign
from engine.campaign.roster import Recruit
from engine.errors import Refusal
from engine.files.reading import marked_text
from engine.files.stat_block.marks import Mark
from engine.summary import listings, scores_of, summary
from engine.text import listed
from engine.translation import _
from gui.document import Document
from gui.views.marked_text import Legend, MarkedText
from gui.widgets import Dialog, Label, column, holding, menu_button, row

_PREVIEWED = 30
_MOST_STACKED = 9


class NpcDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, text: str = "") -> None:
        super().__init__(parent, _("Add NPCs"), 132, 36)
        self._document = document
        self.source, self.understood = MarkedText(text), QTextEdit(readOnly=True)
        self.source.setAccessibleName(_("NPCs to add"))
        self.source.setPlaceholderText("Orc x6 HP 12 HT 11 DR 2 Speed 5.5 Dodge 8 Axe (12): 2d cut")
        self.understood.setAccessibleName(_("What was understood"))
        self.read_as = menu_button(_("&Read As"), self.source.offer_corrections)
        self.read_as.setToolTip(_("Say what the selected words are"))
        self.warnings = Label(wrap=True).yielding()
        hint = _("Type one line, or paste a stat block or spreadsheet rows with a header. Shift+Enter breaks a line.")
        panes = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False)
        panes.addWidget(holding(column((self.source, 1), row((Legend(), 1), self.read_as))))
        panes.addWidget(holding(column(Label(_("Understood as"), bold=True), (self.understood, 1), self.warnings)))
        panes.setSizes([3000, 2000])
        self.setLayout(column(Label(hint, wrap=True), (panes, 1), self.footer(_("Add")), margin=12))
        self._later = QTimer(self, singleShot=True, interval=120)
        self._later.timeout.connect(self._read)
        self.source.textChanged.connect(self._later.start)
        document.refused.connect(self.complain)
        self._read()

    def _read(self) -> list[Recruit]:
        text, found, marks = self.source.toPlainText(), list[Recruit](), list[Mark]()
        self.message.say("")
        try:
            found, marks = marked_text(text) if text.strip() else ([], [])
        except Refusal as refusal:
            self.complain(str(refusal))
        self.source.show_marks(marks)
        self.understood.setHtml("".join(map(_preview, found[:_PREVIEWED])))
        warnings = list(dict.fromkeys(each for recruit in found for each in recruit.sheet.warnings))
        self.warnings.say(listed(warnings, 5, "\n"), alarm=True)
        self.warnings.setVisible(bool(warnings))
        if found:
            self.message.say(_where(self._document.campaign, found))
        return found

    def accept(self) -> None:
        found = self._read()
        if found and self._document.recruit(_("Add NPCs"), lambda campaign: roster.add(campaign, found)):
            super().accept()


def _preview(recruit: Recruit) -> str:
    alone = roster.add(Campaign(), [recruit._replace(copies=1)])
    facts = summary(alone, next(iter(alone.combatants)))
    name = escape(facts["name"]) + (f" ×{recruit.copies}" if recruit.copies > 1 else "")
    scores = " &nbsp; ".join(escape(each).replace(" ", "&nbsp;") for each in scores_of(facts))
    rows = ""
    for title, items in listings(facts).items():
        listed = ("<br>" if len(items) < _MOST_STACKED else "; ").join(map(escape, items))
        rows += f"<tr><td><b>{escape(title)}</b></td><td>{listed}</td></tr>"
    return f"<h3>{name}</h3><p>{scores}</p><table cellpadding=3>{rows}</table>"


def _where(campaign: Campaign, recruits: list[Recruit]) -> str:
    npcs, members = (sum(each.copies for each in recruits if each.npc == is_npc) for is_npc in (True, False))
    return " ".join(roster.arrival_lines(campaign, members, npcs))
