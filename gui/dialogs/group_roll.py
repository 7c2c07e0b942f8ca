"""One roll for everyone who is selected, and a Quick Contest between two."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QWidget

from engine.campaign import orders, play
from engine.campaign.apply_rules import queue
from engine.campaign.model import Campaign
from engine.dice import THREE_DICE, chance_of, succeeds
from engine.editing.rollable import rollable_names, target_named
from engine.errors import Refusal, naming
from engine.rules.combat.contest import Contestant
from engine.rules.rolls.sheet_roll import SheetRoll
from engine.rules.wording.events import verdict_text
from engine.sheet.figure import Figure, sum_of
from engine.text import percent
from engine.translation import _
from gui.document import Document
from gui.models.grid import Cell, FixedModel, Heading
from gui.views.grid import Grid
from gui.widgets import Dialog, Label, LineEdit, button, column, combo, row, spin

_MOST_LISTED = 200


def _roll_field(campaign: Campaign, chosen: Sequence[str], text: str) -> LineEdit:
    field = LineEdit(_("Score or skill"), _("A score or a skill"))
    completer = QCompleter(rollable_names(campaign, chosen[:_MOST_LISTED]), field)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
    field.setCompleter(completer)
    field.setText(text)
    field.selectAll()
    return field


class GroupRollDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, _("Roll for the Selected"), 100, 24)
        self._document, self._chosen = document, document.selected
        self.what, self.modifier = (
            _roll_field(document.campaign, self._chosen, "Perception"),
            spin(_("Modifier"), -99, 99),
        )
        self.model = FixedModel(
            self, [Heading(_("Name"), 24), Heading(_("Needs"), 10, right=True), Heading(_("Result"), 0)]
        )
        self.roll_button = button(_("Roll"), self.roll)
        self.ask_button = button(_("&Ask for Dice"), self.ask, _("Each then owes the roll"))
        self.roll_button.setDefault(True)
        top = row((self.what, 1), Label("±"), self.modifier, self.roll_button, self.ask_button)
        self.setLayout(column(top, (Grid(document, self.model, _("Results")).as_list(), 1), self.footer(), margin=12))
        for signal in (self.what.textChanged, self.modifier.valueChanged):
            signal.connect(lambda: self._show({}))
        document.refused.connect(self.complain)
        self._show({})

    def _targets(self) -> dict[str, Figure | str]:
        """Or why there is none."""
        found: dict[str, Figure | str] = {}
        for who in self._chosen:
            try:
                found[who] = target_named(self._document.campaign, who, self.what.text()).plus(
                    (_("modifier"), self.modifier.value())
                )
            except Refusal as refusal:
                found[who] = str(refusal)
        return found

    def _show(self, totals: dict[str, int]) -> None:
        rows = []
        for who, target in self._targets().items():
            name = Cell(self._document.campaign.name_of(who), is_name=True)
            if isinstance(target, str):
                rows.append([name, Cell(), Cell(target, dim=True)])
                continue
            result = Cell(target.working, dim=True)
            if who in totals:
                result = Cell(
                    verdict_text(totals[who], target.whole), bold=True, alarm=not succeeds(totals[who], target.whole)
                )
            rows.append([name, Cell(f"{target.whole} ({percent(chance_of(target.whole))})", right=True), result])
        self.model.show(rows)

    def _rolls(self) -> dict[str, SheetRoll]:
        name = self.what.text().strip()
        rolls = {who: SheetRoll(name, each.terms) for who, each in self._targets().items() if not isinstance(each, str)}
        if not rolls:
            raise Refusal(_("None of them can roll that."))
        return rolls

    def roll(self) -> None:
        totals: dict[str, int] = {}

        def action(campaign: Campaign) -> Campaign:
            for who, roll in self._rolls().items():
                totals[who] = self._document.roller(THREE_DICE)
                campaign = play.roll_at_once(campaign, who, roll, self._document.roller, totals[who])
            return campaign

        if self._document.do(_("Roll {}").format(self.what.text()), action):
            self.message.clear()
            self._show(totals)

    def ask(self) -> None:
        def action(campaign: Campaign) -> Campaign:
            for who, roll in self._rolls().items():
                campaign = queue(campaign, [who], [roll], self._document.roller)
            return campaign

        if self._document.owing(_("Roll {}").format(self.what.text()), action):
            self.accept()


class ContestDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, _("Quick Contest"), 90, 10)
        self._document, campaign = document, document.campaign
        people = list(dict.fromkeys([*document.selected, *campaign.present()]))[:_MOST_LISTED]
        self.sides = [
            (
                combo(_("Who"), ((campaign.name_of(each), each) for each in people), 16, chosen),
                _roll_field(campaign, people, "ST"),
                spin(_("Modifier"), -99, 99),
            )
            for chosen in (people[0], people[min(1, len(people) - 1)])
        ]
        lines = (row((who, 1), (what, 1), Label("±"), modifier) for who, what, modifier in self.sides)
        self.setLayout(column(*lines, None, self.footer(_("Roll")), margin=12))
        for who, what, modifier in self.sides:
            for signal in (who.activated, what.textChanged, modifier.valueChanged):
                signal.connect(self._show)
        document.refused.connect(self.complain)
        self.sides[0][1].setFocus()
        QWidget.setTabOrder(self.sides[0][1], self.sides[1][1])
        self._show()

    def _contestants(self) -> list[Contestant]:
        campaign, found = self._document.campaign, []
        for who, what, modifier in self.sides:
            with naming(name := campaign.name_of(who.currentData())):
                target = target_named(campaign, who.currentData(), what.text()).plus((_("modifier"), modifier.value()))
            found.append(
                Contestant(who.currentData(), name, _("Contest of {}").format(what.text().strip()), target.terms)
            )
        return found

    def _show(self) -> None:
        try:
            self.message.say(_("{} against {}.").format(*(sum_of(e.terms).whole for e in self._contestants())))
        except Refusal as refusal:
            self.complain(str(refusal))

    def accept(self) -> None:
        document = self._document
        if document.owing(
            _("Quick Contest"), lambda campaign: orders.contest(campaign, self._contestants(), document.roller)
        ):
            super().accept()
