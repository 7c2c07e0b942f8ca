"""Moving the clock for everyone, each of them active, resting or under care."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFormLayout, QWidget

from engine.campaign import passing_time
from engine.campaign.model import Campaign
from engine.rules.recovery.clock import Doing, Regime
from engine.rules.recovery.treatments import PHYSICIAN
from engine.rules.wording.conditions import state_words
from engine.text import listed, parse_span
from engine.translation import _
from gui.dialogs.healer import Healer
from gui.document import ROLLS, Document
from gui.models.combatants import CampaignModel
from gui.models.grid import Cell, Heading
from gui.views.grid import Grid
from gui.widgets import STRETCH, CheckBox, Dialog, Label, LineEdit, button, column, row

_DOINGS: dict[Doing, str] = {
    "active": _("Active"),
    "travel": _("Travel"),
    "resting": _("Resting"),
    "care": _("Under care"),
}
_SPANS = ("1 minute", "10 minutes", "1 hour", "1 day", "1 week")
_FIRST_CHOICE = 3  # the column


class RegimesModel(CampaignModel):
    def __init__(self, parent: QObject, document: Document) -> None:
        headings = [Heading(_("Name"), 0), Heading(_("Level"), 10), Heading(_("States"), 18)]
        super().__init__(parent, document, headings + [Heading(title, 7) for title in _DOINGS.values()])
        campaign = document.campaign
        self.doing: dict[str, Doing] = {
            who: "resting" if campaign.combatants[who].condition.unconscious else "active" for who in campaign.present()
        }
        self.refresh()

    def listed(self, changed: set[str] | None) -> list[str]:
        return [who for who in self.doing if not self.campaign.combatants[who].condition.dead]

    def make_for(self, who: str, column: int) -> Cell:
        if column >= _FIRST_CHOICE:
            return Cell(check=self.doing[who] == list(_DOINGS)[column - _FIRST_CHOICE])
        states = ", ".join(state_words(self.campaign.combatants[who].condition))
        return (Cell(self.campaign.name_of(who)), self.level_cell(who), Cell(states))[column]

    def toggle(self, key: str, column: int) -> None:
        self.assign([key], list(_DOINGS)[column - _FIRST_CHOICE])

    def assign(self, chosen: list[str], doing: Doing) -> None:
        self.doing |= dict.fromkeys(chosen, doing)
        self.sync(self.keys, chosen)


class PassTimeDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, party_under_care: bool = False) -> None:
        super().__init__(parent, _("Pass Time"), 100, 30)
        self._document, campaign = document, document.campaign
        self.span = LineEdit(_("How long"), _("Until those who rest are healed"))
        self.span.setText("" if party_under_care else _SPANS[0])
        self.span.selectAll()
        presets = [button(text, lambda text=text: self.span.setText(text)) for text in _SPANS]  # type: ignore[misc]
        self.model = RegimesModel(self, document)
        if party_under_care:
            self.model.assign(campaign.party(), "care")
        self.view = Grid(document, self.model, _("Who does what"))
        self.view.setTabKeyNavigation(False)
        self.party_buttons = {
            doing: button(title, lambda doing=doing: self.model.assign(campaign.party() or self.model.keys, doing))  # type: ignore[misc]
            for doing, title in _DOINGS.items()
        }
        self.healer = Healer(document)
        for who in (campaign.party() or campaign.present())[:1]:
            self.healer.ask_for(PHYSICIAN, who)
        self.life_support = CheckBox(_("Life support"))
        self.roll_all = CheckBox(_("&Roll everything that comes up, without stopping"))
        when, care = QFormLayout(), QFormLayout()
        when.addRow(_("How &long"), self.span)
        when.addRow("", row(*presets, STRETCH, spacing=4))
        care.addRow(_("Whole party"), row(*self.party_buttons.values(), STRETCH, spacing=4))
        care.addRow(_("Care is by"), row((self.healer, 1), Label(_("TL")), self.healer.tl, self.life_support))
        note = Label(
            _("Only rest heals. Travel restores FP each night. Bleeding, waking and Regeneration run for all."),
            dim=True,
        )
        self.setLayout(
            column(when, (self.view, 1), care, note, self.roll_all, self.footer(_("Pass Time")), margin=12, spacing=8)
        )
        document.refused.connect(self.complain)
        self.span.setFocus()
        if bleeding := [
            campaign.name_of(who) for who in self.model.keys if campaign.combatants[who].condition.bleeding
        ]:
            warning = _("Still bleeding: {}. That can kill, and care does not stop it; a bandage (Heal, F3) does.")
            self.complain(warning.format(listed(bleeding, 4)))

    def accept(self) -> None:
        def go(campaign: Campaign) -> Campaign:
            tended = Regime("care", self.healer.skill.value(), self.healer.tl.value(), self.life_support.isChecked())
            regimes = {who: tended if doing == "care" else Regime(doing) for who, doing in self.model.doing.items()}
            length = parse_span(self.span.text()) if self.span.text().strip() else list(regimes)
            return passing_time.pass_time(campaign, length, regimes, self._document.roller, self.roll_all.isChecked())

        if self._document.do(_("Pass Time"), go, thread=ROLLS):
            super().accept()
