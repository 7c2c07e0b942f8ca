"""A roll from the Play tab, made and shown where the click was."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QFrame, QLayout, QWidget

from engine.campaign import play
from engine.campaign.model import Campaign
from engine.dice import THREE_DICE, chance_of, grade, parse_total
from engine.editing.play_page import DamageRoll, SuccessRoll, offers
from engine.rules.rolls.sheet_roll import SheetRoll
from engine.rules.state.events import DamageRolled, Rolled
from engine.rules.wording.events import verdict_text
from engine.sheet.figure import Figure
from engine.text import percent, signed
from engine.translation import _
from gui.document import ROLLS, Document
from gui.widgets import (
    ENTER_KEYS,
    CheckBox,
    Label,
    LineEdit,
    button,
    column,
    digits,
    holding,
    literal,
    row,
    spin,
)


class RollPopup(QDialog):
    def __init__(self, parent: QWidget, document: Document, who: str, roll: SuccessRoll | DamageRoll) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._document, self._roll, self._who = document, roll, who
        sheet = document.campaign.sheet_of(self._who)
        self.title, self.working = Label(size=1.1, bold=True, wrap=True), Label(dim=True, wrap=True)
        offered = offers(sheet, roll.subject or roll.name) if isinstance(roll, SuccessRoll) else []
        self.offers = {term: CheckBox(literal(f"{signed(term[1])} {term[0][:60]}")) for term in offered}
        self.modifier = spin(_("Other modifier"), -99, 99)
        self._modifiers = holding(
            column(*self.offers.values(), row(Label(_("Other modifier")), self.modifier, None), spacing=3)
        )
        self.total = LineEdit(_("Total rolled"), _("Your dice, or leave it empty"))
        self.roll_button, self.outcome = button(_("Roll"), self.make), Label(size=1.3, bold=True, wrap=True)
        self._entry = holding(row((self.total, 1), self.roll_button, spacing=4))
        frame = QFrame(frameShape=QFrame.Shape.Box, frameShadow=QFrame.Shadow.Sunken)
        frame.setLayout(column(self.title, self.working, self._modifiers, self._entry, self.outcome, margin=10))
        self.setLayout(column(frame))
        self.setMinimumWidth(digits(self, 38))
        self.outcome.hide()
        for signal in (self.modifier.valueChanged, *(box.toggled for box in self.offers.values())):
            signal.connect(self._ask)
            signal.connect(self._place)
        for box in self.offers.values():
            box.clicked.connect(self.total.setFocus)
        document.refused.connect(self._complain)
        self._ask()

    def show_at(self, at: QPoint) -> None:
        self._at = at
        self._place()
        self.show()
        self.total.setFocus()

    def _place(self) -> None:
        for layout in reversed(self.findChildren(QLayout)):  # or the old sizes would be used
            layout.activate()
        self.adjustSize()
        room = self.screen().availableGeometry()
        self.move(
            max(room.left(), min(self._at.x() - self.width() // 2, room.right() - self.width())),
            max(room.top(), min(self._at.y() + 2, room.bottom() - self.height())),
        )

    def _target(self, roll: SuccessRoll) -> Figure:
        ticked = (term for term, box in self.offers.items() if box.isChecked())
        return roll.now.plus(*ticked, (_("modifier"), self.modifier.value()))

    def _ask(self) -> None:
        roll = self._roll
        self._modifiers.setVisible(isinstance(roll, SuccessRoll))
        self.working.setVisible(isinstance(roll, SuccessRoll))
        if isinstance(roll, DamageRoll):
            self.title.setText(f"{roll.name[:60]}: {str(roll.damage)[:60]}")
            return
        target = self._target(roll)
        self.title.setText(
            _("{}: {} or less ({})").format(roll.name[:60], target.whole, percent(chance_of(target.whole)))
        )
        self.working.setText(target.working[:400])

    def _complain(self, text: str) -> None:
        self.outcome.say(text, alarm=True)
        self.outcome.show()
        self.total.selectAll()
        self._place()

    def make(self) -> None:
        roll, who, roller, before = self._roll, self._who, self._document.roller, self._document.campaign.log.size
        self.modifier.interpretText()

        def action(campaign: Campaign) -> Campaign:
            if isinstance(roll, DamageRoll):
                total = parse_total(self.total.text(), roll.damage.dice or THREE_DICE)
                return play.roll_damage(campaign, who, roll.name, roll.damage, roller, total)
            step = SheetRoll(roll.name, self._target(roll).terms)
            return play.roll_at_once(campaign, who, step, roller, parse_total(self.total.text(), THREE_DICE))

        if self._document.do(_("Roll {}").format(roll.name), action, thread=ROLLS):
            event = self._document.campaign.log.at(before).events[0]
            if isinstance(event, DamageRolled):
                self.outcome.say(f"{event.total}{event.text[:60]}")
            elif isinstance(event, Rolled) and isinstance(roll, SuccessRoll):
                target = self._target(roll).whole
                self.outcome.say(verdict_text(event.total, target), alarm=grade(event.total, target) < 0)
            for widget in (self._entry, self._modifiers):
                widget.hide()
            self.outcome.show()
            self._place()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif self.roll_button.isVisible():
            self.make()
        else:
            self.accept()
