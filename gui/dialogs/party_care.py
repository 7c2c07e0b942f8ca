"""The top of the healing dialog: a row for each patient, and the commands that tend them all."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QWidget

from engine.campaign import convalescence, fight, patching_up
from engine.campaign.healers import healers_for
from engine.campaign.model import Campaign
from engine.heartbeat import beating
from engine.rules.recovery import treatments
from engine.rules.recovery.treatments import TreatmentForm
from engine.rules.wording.conditions import crippling_text, state_words
from engine.text import DAY, percent, span
from engine.translation import _
from gui.background import repainter
from gui.document import ROLLS, Document
from gui.models.combatants import level_cell
from gui.models.grid import Cell, FixedModel, Heading
from gui.views.grid import Grid
from gui.widgets import CheckBox, Label, button, column, row, row_height

_ROWS_SHOWN = 5


class PartyCare(QWidget):
    chosen = Signal(str)
    begun = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, campaign = document, document.campaign
        everyone = list(dict.fromkeys([*document.selected, *campaign.party()]))
        self.patients = everyone[: patching_up.MAX_PATIENTS]
        hostile = set(self.patients) - set(fight.friends(campaign))
        self._tended = [who for who in self.patients if who not in hostile] or self.patients  # all together
        self._listed: list[str] = []
        self._before: Campaign | None = None  # the command that is under way
        headings = [
            Heading(_("Patient"), 17),
            Heading(_("Level"), 10),
            Heading(_("States"), 0),
            Heading(_("Needs"), 16),
        ]
        self.model = FixedModel(self, [*headings, Heading(_("Healer"), 19), Heading(_("Chance"), 6, right=True)])
        self.view = Grid(document, self.model, _("Patients")).as_list()
        self.view.setSelectionMode(Grid.SelectionMode.SingleSelection)
        self.view.selectionModel().selectionChanged.connect(self._picked)
        self.patch_button = button(
            _("&Patch Everyone Up"),
            lambda: self._run(_("Patch Up"), patching_up.patch_up),
            _("Bandage, stabilize and treat shock, the worst first, while the minutes pass"),
        )
        self.rest_button = button(_("Rest Until &Fit"), lambda: self._run(_("Rest"), convalescence.rest_until_fit))
        self.unasked = CheckBox(_("Roll it &all for us"))
        self.outlook = Label().yielding()
        tools = row(self.patch_button, self.rest_button, self.unasked, (self.outlook, 1), spacing=8)
        self.outlook.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        is_lone, text = len(everyone) == 1, _("Only the first {} of {} are listed and tended. Select the others next.")
        cut = [Label(text.format(len(self.patients), len(everyone)), dim=True)] if everyone != self.patients else []
        self.setLayout(column(self.view, *cut, tools, spacing=4))
        if is_lone:
            self.view.hide()
            self.patch_button.setText(_("&Patch Up"))
            self.unasked.setText(_("Roll it &all for me"))
        line = row_height(self.fontMetrics())
        self.view.setFixedHeight((min(_ROWS_SHOWN, len(self.patients)) + 1) * line + 6)

    def _picked(self) -> None:
        if keys := self.view.chosen_keys():
            self.chosen.emit(self._listed[int(keys[0])])

    def _needs(self, who: str) -> list[Cell]:
        campaign, preferred = self._document.campaign, self._document.healers
        character = campaign.in_play(who)
        if need := patching_up.need_of(campaign, who, preferred):
            option, healer, chance = need.option, need.healer, percent(need.ask.chance or 0)
        else:
            option, chance = treatments.most_needed(character, TreatmentForm()), ""
            if treatments.obstacle(character, option, TreatmentForm()):
                return [Cell(), Cell(), Cell()]
            regime = convalescence.regimes_for(campaign, [who], preferred)[who]
            if option.key != "rest" or regime.doing != "care" or not character.now.level:
                return [Cell(option.name), Cell(_("nobody is able") if option.skill else "", dim=True), Cell()]
            option = treatments.BY_KEY["tended"]
            healer = healers_for(campaign, who, option.skill, preferred)[0]
        name = campaign.name_of(healer.who) if healer.who else _("typed skill")
        return [Cell(option.name), Cell(name, beside=str(healer.skill), beside_matters=True), Cell(chance, right=True)]

    def refresh(self, current: str) -> None:
        campaign = self._document.campaign
        self._listed = patching_up.by_danger(campaign, self.patients)
        rows = []
        for who in self._listed:
            now = campaign.combatants[who].condition
            states = Cell(
                ", ".join([*state_words(now, leave_out=("dead",)), *map(crippling_text, now.crippled)]),
                alarm=now.in_danger,
            )
            rows.append([Cell(campaign.name_of(who), is_name=True), level_cell(now), states, *self._needs(who)])
        with QSignalBlocker(self):
            self.model.show(rows)
            self.view.choose([str(self._listed.index(current))], 0)

    def foresee(self) -> None:
        campaign = self._document.campaign
        with beating(repainter()):
            time = convalescence.fit_by(campaign, self._tended, self._document.healers)
        text = _("Rest will not heal them all.") if time is None else _("No wounds to heal.")
        if time and time.mean:
            likely, latest = (int(campaign.clock / DAY + days) + 1 for days in time)
            text = _("All fit on day {}.") if likely >= latest else _("All fit about day {}, and likely by day {}.")
            text = text.format(likely, latest)
        parts = (each for who in self.patients for each in campaign.combatants[who].condition.crippled)
        if longest := max((each.left for each in parts if each.duration == "lasting"), default=0):
            text += " " + _("A part is crippled until day {}.").format((campaign.clock + longest) // DAY + 1)
        self.outlook.setText(text)

    def outcome(self) -> str:
        """What a command has come to, once, when it is over."""
        before, after = self._before, self._document.campaign
        if before is None or after.patching or after.passing or after.owing():
            return ""
        self._before, said = None, [_("That took {}.").format(span(max(0, after.clock - before.clock)))]
        for who in self.patients:
            was, now = (each.combatants[who].condition for each in (before, after))
            if (was.level, was.dead) != (now.level, now.dead):
                said.append(f"{after.name_of(who)}: {level_cell(was).text} → {level_cell(now).text}.")
        return " ".join(said)

    def _run(self, label: str, command: Callable[..., Campaign]) -> None:
        document, roll_all = self._document, self.unasked.isChecked()

        def run(campaign: Campaign) -> Campaign:
            return command(campaign, self._tended, document.healers, document.roller, roll_all)

        self._before = document.campaign
        if document.do(label, run, thread=ROLLS):
            self.begun.emit()
        else:
            self._before = None
