"""The roll that is owed next: the selected character's if they owe one, and otherwise the first in the queue."""

from collections.abc import Callable
from typing import TypeVar, cast

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.campaign import passing_time, play
from engine.campaign.model import Campaign
from engine.campaign.patching_up import healer_at_work
from engine.dice import parse_total
from engine.editing.play_page import offers
from engine.rules.combat.exchange import DealDamage, DefenseRoll
from engine.rules.combat.turns import ToAct
from engine.rules.recovery.healing import Treatment
from engine.rules.rolls.steps import Roll
from engine.text import capitalized, listed, percent, signed, span
from engine.translation import _
from gui.document import ROLLS, Document
from gui.theme import colors
from gui.views.roll_choices import DEFENSE_KEYS, CriticalChoices, DefenseChoices
from gui.widgets import ENTER_KEYS, Label, LineEdit, button, column, holding, row, spin

C = TypeVar("C", DefenseChoices, CriticalChoices)


class RollBox(QWidget):
    left = Signal()  # nothing more is owed, or Escape was pressed
    hit_typed = Signal(str)  # the next hit, typed here in a hurry

    def __init__(self, document: Document, patient: str = "") -> None:
        """Given a patient, it shows only their rolls, unless time is passing for everybody."""
        super().__init__()
        self._document, self.patient = document, patient
        self.owed: play.Owed | None = None
        self.title, self.working = Label(bold=True, wrap=True).yielding(), Label(wrap=True).yielding()
        self.total = LineEdit(_("Total rolled"), _("Your dice"))
        self.total.setToolTip(_("The total of real dice, or each die. Left empty, Enter rolls for you."))
        self.modifier = spin(_("Modifier"), -99, 99)
        self.modifier.setToolTip(_("A modifier to this roll"))
        self.modifier.valueChanged.connect(self._modify)
        self.roll_button, self.waive_button = button(_("Roll"), self.answer), button(_("Waive"), self.waive)
        self.total.textChanged.connect(lambda: self.roll_button.setText(_("Enter") if self.total.text() else _("Roll")))
        self._passed = Label(dim=True).yielding()
        self.rest_button = button(_("Roll the Rest"), self.roll_everything)
        self.stop_button = button(_("Stop Clock"), self.stop_clock)
        self._clock = holding(row((self._passed, 1), self.rest_button, self.stop_button, spacing=4))
        entry = row((self.total, 1), self.roll_button, Label(" ±"), self.modifier, self.waive_button, spacing=4)
        self._choices: dict[type, DefenseChoices | CriticalChoices] = {}  # each is made when it is first wanted
        self._slot = column()
        self.total.textEdited.connect(self._take_letter)
        self.setLayout(column(self.title, self.working, self._slot, entry, self._clock, margin=8, spacing=4))
        self.setFocusProxy(self.total)
        self.hide()
        document.changed.connect(self.refresh)
        document.flushing.connect(self.modifier.interpretText)

    def refresh(self) -> None:
        campaign, before, focused = self._document.campaign, self.owed, self.window().focusWidget()
        who = play.next_owing(campaign, self._document.selected)
        if self.patient in campaign.combatants and not (campaign.passing or campaign.patching):
            who = self.patient
        self.owed = play.owed_by(campaign, who) if who else None
        if self.owed is None:
            if before and focused and self.isAncestorOf(focused):
                self.left.emit()
            self.hide()
            return
        who, roll, ask = self.owed
        if before is None or (before.who, before.ask.kind, before.ask.subject) != (who, ask.kind, ask.subject):
            self.total.start_afresh()
        name = f"{campaign.name_of(who)[:40]}: " if len(campaign.combatants) > 1 else ""
        need = _("{} or less ({})").format(ask.target.whole, percent(ask.chance or 0)) if ask.target else str(ask.dice)
        self.title.setText(f"{name}{ask.title[:60]}, {need}")
        self.working.setText(f"{ask.target.working}. {ask.stakes}".strip() if ask.target else ask.stakes)
        if campaign.patching and isinstance(roll, Treatment) and (healer := healer_at_work(campaign, who)):
            self.working.setText(f"{capitalized(_('{} rolls.').format(healer))} {self.working.text()}")
        if isinstance(roll, DefenseRoll) and (found := offers(campaign.sheet_of(who), ask.kind)):
            bonuses = listed((f"{signed(amount)} {words}" for words, amount in found), 3, "; ")
            self.working.setText(f"{self.working.text()} {_('Add if it applies: {}.').format(bonuses)}")
        waiving = _("No Defense") if isinstance(roll, DefenseRoll) else _("Waive")
        self.waive_button.setText(_("Do Nothing") if isinstance(roll, ToAct) else waiving)
        with QSignalBlocker(self.modifier):
            if self.modifier.value() != roll.modifier:
                self.modifier.setValue(max(-99, min(99, roll.modifier)))
        self._show_choices(who, roll)
        self._clock.setVisible(bool(campaign.passing or campaign.patching))
        self._passed.setText(_("{} passed").format(span(campaign.passing.done)) if campaign.passing else "")
        self.show()

    def _made(self, kind: type[C]) -> C:
        if kind not in self._choices:
            self._choices[kind] = made = kind(self._document)
            made.chosen.connect(self.refresh)
            made.chosen.connect(self._take_focus)
            self._slot.addWidget(made)
        return cast(C, self._choices[kind])

    @property
    def defenses(self) -> DefenseChoices:
        return self._made(DefenseChoices)

    @property
    def criticals(self) -> CriticalChoices:
        return self._made(CriticalChoices)

    def _take_focus(self) -> None:
        if self.owed:
            self.total.setFocus()

    def _show_choices(self, who: str, roll: Roll) -> None:
        wanted: QWidget | None = None
        if isinstance(roll, DefenseRoll):
            (wanted := self.defenses).show_roll(who, roll)
        elif isinstance(roll, DealDamage) and roll.critical:
            (wanted := self.criticals).show_roll(who, roll)
        for each in self._choices.values():
            each.setVisible(each is wanted)

    def _take_letter(self, text: str) -> None:
        if self.owed and isinstance(self.owed.roll, DefenseRoll) and len(text) == 1 and text.lower() in DEFENSE_KEYS:
            self.total.start_afresh()
            self.defenses.press(text.lower())

    def _go(self, action: Callable[[Campaign], Campaign]) -> bool:
        return self._document.do(_("Roll"), action, thread=ROLLS, continues=True)

    def answer(self) -> None:
        owed, text, roller = self.owed, self.total.text(), self._document.roller
        if not self.patient and (any(map(str.isalpha, text)) or ">" in text):
            self.total.start_afresh()
            self.hit_typed.emit(text)
        elif owed and self._go(
            lambda campaign: play.answer(campaign, owed.who, parse_total(text, owed.ask.dice), roller)
        ):
            self.total.start_afresh()
        self.total.selectAll()

    def waive(self) -> None:
        if owed := self.owed:
            self._go(lambda campaign: play.waive(campaign, owed.who, self._document.roller))

    def _modify(self, modifier: int) -> None:
        if owed := self.owed:
            self._go(lambda campaign: play.set_modifier(campaign, owed.who, modifier, self._document.roller))

    def stop_clock(self) -> None:
        self._go(passing_time.stop_clock)

    def _roll_all(self, chosen: Callable[[str], bool]) -> None:
        """Real dice that have been typed count for the roll that they were typed for."""
        owed, text, roller = self.owed, self.total.text(), self._document.roller
        typed_for = owed if owed and text.strip() and chosen(owed.who) else None

        def roll(campaign: Campaign) -> Campaign:
            if typed_for:
                campaign = play.answer(campaign, typed_for.who, parse_total(text, typed_for.ask.dice), roller)
            return play.roll_owed(campaign, roller, chosen)

        if self._go(roll) and typed_for:
            self.total.start_afresh()

    def roll_everything(self) -> None:
        self._roll_all(lambda _who: True)

    def roll_npcs(self) -> None:
        self._roll_all(lambda who: bool(self._document.campaign.combatants[who].encounter))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.window().focusWidget() is self.total:
            self.answer()
        elif event.key() in ENTER_KEYS:
            self.total.setFocus()
        elif event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colors().accent)
            painter.setBrush(colors().chosen)
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
