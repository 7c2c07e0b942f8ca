"""Every kind of healing, with its roll and what each outcome would do shown before it is applied."""

from itertools import groupby

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QProgressBar, QSpinBox, QWidget

from engine.campaign import convalescence, passing_time, play, remedies
from engine.campaign.log import LogEntry
from engine.campaign.model import Campaign
from engine.campaign.patching_up import by_danger
from engine.dice import THREE_DICE, parse_total
from engine.errors import Refusal
from engine.rules.analysis import prognosis
from engine.rules.recovery import treatments
from engine.rules.recovery.clock import RESTING, Regime
from engine.rules.recovery.healing import Magic, progress_share
from engine.rules.recovery.surgery import FAILED_SURGERY
from engine.rules.recovery.treatments import OPTIONS, Plan, TreatmentOption
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.state.events import SurgeryFailed
from engine.rules.state.levels import LEVELS
from engine.rules.wording.conditions import current_effects
from engine.rules.wording.recovery import outlook_lines, plan_text, progress_text, result_text, totals_text
from engine.text import parse_span, percent
from engine.translation import _
from gui.dialogs.history import HistoryDialog
from gui.dialogs.party_care import PartyCare
from gui.dialogs.treatment_fields import TreatmentFields
from gui.document import ROLLS, Document
from gui.models.grid import Cell, FixedModel, Heading
from gui.views.grid import Grid
from gui.views.roll_box import RollBox
from gui.widgets import (
    ENTER_KEYS,
    CheckBox,
    Dialog,
    Label,
    LineEdit,
    button,
    column,
    digits,
    pressed_key,
    row,
    tip,
)

_FORECAST_DELAY_MS = 60
_MOST_SEARCHED = 500


def _with_names(entries: list[LogEntry]) -> str:
    runs = ((name, " ".join(each.text for each in run)) for name, run in groupby(entries, lambda entry: entry.name))
    return " ".join(f"{name}: {text}" if name else text for name, text in runs)


class HealingDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, _("Heal"), 122, 40)
        self._document, self._who = document, document.selected[0]
        self.party = PartyCare(document)
        patient = document.campaign.combatants[self._who]
        if not patient.condition.level or (patient.condition.dead and patient.encounter):  # so hardly who is meant
            self._who = by_danger(document.campaign, self.party.patients)[0]
        self._logged = document.campaign.log.size
        self._unchosen = False  # the dialog has gone on to this treatment by itself
        self._heading, self._state = Label(size=1.2, bold=True), Label(wrap=True).yielding()
        self._state.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.progress = QProgressBar(maximum=1000)
        self.progress.setAccessibleName(_("Progress"))
        self.progress.setFixedWidth(digits(self, 36))
        self.options = QListWidget()
        self.options.setAccessibleName(_("Treatment"))
        self.options.addItems([option.name for option in OPTIONS])
        self.options.setSpacing(1)
        self.options.setFixedWidth(digits(self, 27))
        self.overrule = CheckBox(_("Overrule (GM)"))
        self.overrule.setToolTip(_("Allow a treatment that does not apply"))
        self.fields = TreatmentFields(document)
        self.ask, self.forecast = Label(bold=True, wrap=True).yielding(), Label(wrap=True).yielding()
        self.prospects = FixedModel(
            self, [Heading(_("Roll"), 8), Heading(_("Chance"), 6, right=True), Heading(_("Result"), 0)]
        )
        self._outcomes = Grid(document, self.prospects, _("Outcomes")).as_list()
        self._outcomes.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.total = LineEdit(_("Total rolled"), _("Your dice, or leave it empty to roll"))
        self.apply_button = button(_("Apply"), self.apply)
        self.apply_button.setDefault(True)
        self.injure_button = button(_("Apply {dice} Injury").format(dice=FAILED_SURGERY.amount), self._injure)
        self.injure_button.hide()
        self.rolls = RollBox(document, self._who)
        entry = row((self.total, 1), self.injure_button, self.apply_button)
        entry.setAlignment(Qt.AlignmentFlag.AlignRight)
        right = column(self.fields, self.ask, (self._outcomes, 1), None, entry, self.rolls)
        right.setStretchFactor(self._outcomes, 100)
        body = row(column((self.options, 1), self.overrule), (right, 1), spacing=12)
        self.setLayout(
            column(
                self.party,
                row(self._heading, (self._state, 1), self.progress, button(_("&History…"), self._history), spacing=10),
                (body, 1),
                self.forecast,
                self.footer(),
                margin=12,
                spacing=8,
            )
        )
        self._later = QTimer(self, singleShot=True, interval=_FORECAST_DELAY_MS)
        self._later.timeout.connect(self._foresee)
        self.options.currentRowChanged.connect(self._picked)
        self.options.itemClicked.connect(self._picked)
        for widget in (self.options, self.overrule, self.apply_button, self.party.view, *self.fields.choosers()):
            widget.installEventFilter(self)
        self.fields.changed.connect(self._refresh)
        self.overrule.toggled.connect(self._refresh)
        self.rolls.left.connect(self.total.setFocus)
        self.party.chosen.connect(self._turn_to)
        self.party.begun.connect(self._party_tended)
        document.edited.connect(self._edited)
        document.refused.connect(self.complain)
        self.rolls.refresh()
        self._choose_most_needed()
        (self.rolls if self.rolls.owed else self.options).setFocus()

    def _turn_to(self, who: str) -> None:
        self._who = self.rolls.patient = who
        self._unchosen = False
        self.rolls.refresh()
        self.injure_button.hide()
        self._choose_most_needed()

    def _party_tended(self) -> None:
        if self.rolls.owed:
            self.rolls.setFocus()

    def _history(self) -> None:
        HistoryDialog(self, self._document, self._who).open()

    @property
    def _patient(self) -> CharacterInPlay:
        """The patient, without any rolls that they owe."""
        character = self._document.campaign.in_play(self._who)
        return character.branch(character.now)

    @property
    def _option(self) -> TreatmentOption:
        return OPTIONS[max(0, self.options.currentRow())]

    def _plan(self) -> Plan:
        form = self.fields.with_typed()
        if (reason := treatments.obstacle(self._patient, self._option, form)) and not self.overrule.isChecked():
            raise Refusal(reason)
        if treatments.passes_time(self._option) and not self.overrule.isChecked():
            campaign = self._document.campaign
            convalescence.check_nobody_bleeds(campaign, [self._who, *campaign.party()])
        return self._option.plan(self._patient, form)

    def _entry(self) -> LineEdit:
        """The box that a typed number is meant for."""
        boxes = self.rolls.total, self.total, self.fields.points, self.fields.span
        return next((box for box in boxes if box.isVisible()), self.total)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Dice can be typed wherever the focus is, and Enter applies. A box with a number of its own hands both on."""
        if isinstance(watched, QSpinBox):
            is_entered = isinstance(event, QKeyEvent) and pressed_key(event) in ENTER_KEYS
            if is_entered or event.type() == QEvent.Type.MouseButtonRelease:  # of an arrow
                watched.interpretText()
                (self._entry() if self._entry().isVisible() else self.options).setFocus()
            return is_entered
        if isinstance(event, QKeyEvent) and pressed_key(event) in ENTER_KEYS:
            self.keyPressEvent(event)
            return True
        if not (isinstance(event, QKeyEvent) and pressed_key(event) and event.text().isdigit()):
            return False
        if (entry := self._entry()).isVisible():
            entry.setFocus()
            entry.overtype(event.text())
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif self._unchosen and treatments.passes_time(self._option) and not self.fields.span.text().strip():
            if self.apply_button.isEnabled():
                self.message.say(_("Nothing more can be done at once. To rest, say how long or click Apply."))
        elif self.rolls.isVisible() and not self.apply_button.isEnabled():
            self.rolls.setFocus()
        else:
            super().keyPressEvent(event)

    def _picked(self) -> None:
        self._unchosen = False
        self._chosen()

    def _choose_most_needed(self) -> None:
        with QSignalBlocker(self.options):
            self.options.setCurrentRow(OPTIONS.index(treatments.most_needed(self._patient, self.fields.filled())))
        self._chosen()

    def _chosen(self) -> None:
        self.fields.show_for(self._option, self._who, self._patient)

    def _edited(self) -> None:
        log = self._document.campaign.log
        entries = map(log.at, range(max(self._logged, log.size - _MOST_SEARCHED), log.size))
        news = [entry for entry in entries if entry.who in ("", *self.party.patients)][-3:]
        self._logged = log.size
        self.message.say(self.party.outcome() or _with_names(news))
        events = (event for entry in news if entry.who == self._who for event in entry.events)
        self.injure_button.setVisible(any(isinstance(event, SurgeryFailed) for event in events))
        if treatments.obstacle(self._patient, self._option, self.fields.filled()):
            self._unchosen = True
            self._choose_most_needed()
        else:
            self._chosen()

    def _refresh(self) -> None:
        character, campaign, form = self._patient, self._document.campaign, self.fields.filled()
        self._heading.setText(f"{campaign.name_of(self._who)[:30]}: {LEVELS[character.now.level].name}")
        self._state.setText(", ".join(current_effects(character.sheet, character.now)))
        self.progress.setValue(round(1000 * progress_share(character)))
        self.progress.setFormat(progress_text(character))
        for at, option in enumerate(OPTIONS):
            reason, item = treatments.obstacle(character, option, form), self.options.item(at)
            dimmed = self.palette().placeholderText() if reason and not self.overrule.isChecked() else None
            item.setData(Qt.ItemDataRole.ForegroundRole, dimmed)
            item.setToolTip(tip(reason))
        found: list[prognosis.Prospect] = []
        try:
            plan = self._plan()
            if order := self.fields.casting():
                said, found = remedies.cast_prospects(campaign, order)
            else:
                said, found = (
                    plan_text(character, plan),
                    [] if isinstance(plan, Regime) else prognosis.prospects(character, plan),
                )
            self.ask.say(said)
            self.apply_button.setEnabled(not campaign.combatants[self._who].agenda)
        except Refusal as refusal:
            self.ask.say(str(refusal), alarm=True)
            self.apply_button.setEnabled(False)
        self.prospects.show(
            [
                (Cell(totals_text(each)), Cell(percent(each.chance), right=True), Cell(result_text(each)))
                for each in found
            ]
        )
        self._outcomes.setVisible(bool(found))
        self.total.setVisible(bool(found and found[0].totals and not campaign.patching))
        self.apply_button.setVisible(not campaign.patching)
        if found and self.total.isHidden():
            self.total.start_afresh()
        self.party.refresh(self._who)
        self._later.start()

    def _foresee(self) -> None:
        physician = self.fields.healer.usual(treatments.PHYSICIAN, self._who)
        self.forecast.setText(" ".join(outlook_lines(self._patient, Regime("care", physician.skill, physician.tl))))
        if len(self.party.patients) > 1:
            self.party.foresee()

    def apply(self) -> None:
        document = self._document

        def heal(campaign: Campaign) -> Campaign:
            plan = self._plan()
            if order := self.fields.casting():
                return remedies.cast(campaign, order, parse_total(self.total.text(), THREE_DICE), document.roller)
            if not isinstance(plan, Regime):
                ask = treatments.first_roll(self._patient, plan)
                total = parse_total(self.total.text(), ask.dice) if ask else None
                if isinstance(plan, Magic) and (remedy := self.fields.magic.remedy):
                    return remedies.give_potion(campaign, self._who, remedy, plan, total, document.roller)
                return play.treat(campaign, self._who, plan, total, document.roller)
            seconds = parse_span(self.fields.span.text()) if self.fields.span.text().strip() else None
            others = dict.fromkeys(campaign.party() if self.fields.switches["party"].isChecked() else (), RESTING)
            roll_all = self.fields.switches["roll_all"].isChecked()
            return passing_time.pass_time(
                campaign, seconds or [self._who], others | {self._who: plan}, document.roller, roll_all
            )

        if document.do(self._option.name, heal, thread=ROLLS):
            self.total.start_afresh()
            self.fields.span.start_afresh()
            self._unchosen |= treatments.passes_time(self._option)  # or one Enter more would rest again
            if self.rolls.owed and (document.campaign.passing or self.rolls.owed.who == self._who):
                self.rolls.setFocus()

    def _injure(self) -> None:
        document = self._document
        document.do(
            _("Injury from Surgery"), lambda now: play.injure_by_surgery(now, self._who, document.roller), thread=ROLLS
        )
        self.rolls.setFocus()
