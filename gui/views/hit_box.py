"""The hit line, with its working as it is typed, and controls that write it for those who do not know it yet."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from engine.campaign import orders, play
from engine.campaign.model import Campaign
from engine.campaign.order_line import is_order, parse_order
from engine.campaign.order_preview import means_suggestions, order_preview, order_suggestions
from engine.campaign.orders import Order
from engine.campaign.preview import Preview, Suggestion, preview, suggestions, weapon_lines
from engine.dice import Dice
from engine.errors import Refusal
from engine.limits import MAX_HP
from engine.rules.injury.hit_line import MAX_LINE, HitLine, line_text
from engine.rules.state.hit import Hit
from engine.rules.wording.chances import exchange_chances, level_chances, outcome_chances
from engine.rules.wording.damage import TYPE_NAMES
from engine.sheet.parts import parts
from engine.sheet.rows import Missile
from engine.translation import _
from gui.document import ROLLS, Document
from gui.views.order_controls import OrderControls
from gui.widgets import (
    ENTER_KEYS,
    Label,
    LineEdit,
    button,
    column,
    combo,
    digits,
    fill,
    holding,
    literal,
    menu_button,
    pressed_key,
    row,
    spin,
    tip,
)

_MOST_WEAPONS = 40
_HINT = _("Type a hit, such as 8 cut right arm, or an attack, such as bow > orc 1 vitals 20yd. F1 lists the rest.")
_ATTACK_KINDS: dict[Missile, str] = {
    "": _("A Melee Attack"),
    "thrown": _("A Thrown Weapon"),
    "arrow": _("An Arrow"),
    "bullet": _("A Bullet or a Beam"),
}


class HitEntry(LineEdit):
    entered = Signal(bool)  # whether to roll all that it owes
    defended = Signal()

    def __init__(self) -> None:
        super().__init__(_("Hit line"), _("Hit, or attack"))
        self.setMaxLength(2 * MAX_LINE)
        self.history: list[str] = []
        self.suggestions: list[Suggestion] = []
        self._recalled = 0

    def remember(self) -> None:
        self.history = [*(line for line in self.history[-100:] if line != self.text()), self.text()]
        self._recalled = 0

    def event(self, event: QEvent) -> bool:
        if pressed_key(event) == Qt.Key.Key_Tab and self.suggestions:
            self.overtype(self.suggestions[0].line)
            return True
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and event.key() in ENTER_KEYS:
            event.accept()  # Ctrl+Enter is also a command of the sheet's tables
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.defended.emit()
        elif event.key() in ENTER_KEYS:
            self.entered.emit(bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._recalled = max(
                0, min(len(self.history), self._recalled + (1 if event.key() == Qt.Key.Key_Up else -1))
            )
            self.overtype(self.history[-self._recalled] if self._recalled else "")
        elif event.key() == Qt.Key.Key_Escape:
            self.clear()
        else:
            super().keyPressEvent(event)


class HitBox(QWidget):
    previewed = Signal()
    applied = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.aimed: dict[str, HitLine] = {}
        self.order: Order | None = None  # where the line is one that can be given
        self._order_hit: tuple[str, HitLine] | None = None
        self._order_controls: OrderControls | None = None
        self.preview: Preview | None = None
        self.line = HitEntry()
        self.line.entered.connect(self.apply)
        self.line.defended.connect(partial(self.defend, ""))
        self.line.textChanged.connect(self._retyped)
        document.edited.connect(self._forget_typing)
        self.hit_button = button(
            _("Apply"), self.apply, _("Enter applies the hit. Ctrl+Enter also rolls all that it owes.")
        )
        self.amount = spin(_("Amount"), 0, 11 * MAX_HP)
        self.amount.setFixedWidth(digits(self, 8))
        self.type = combo(_("Damage type"), ((name, key) for key, name in TYPE_NAMES.items()), 5)
        self.place = combo(_("Location"), letters=5)
        self.amount.valueChanged.connect(lambda amount: self._compose(lambda hit: hit.but(amount=Dice(adds=amount))))
        self.type.activated.connect(lambda: self._compose(lambda hit: hit.but(type=self.type.currentData())))
        self.place.activated.connect(lambda: self.aim_at(self.place.currentData()))
        self.weapons = menu_button(_("Weapon"), self._list_weapons)
        self.working, self.chances = Label(wrap=True).yielding(), Label(bold=True, wrap=True).yielding()
        self._hint = Label(_HINT, dim=True, wrap=True).yielding()
        self.defend_button = menu_button(_("Defend"), self._list_attack_kinds)
        self.defend_button.setToolTip(tip(_("Try a defense against this hit first (Shift+Enter)")))
        self._hit_controls = holding(row(self.amount, (self.type, 1), (self.place, 1), self.weapons, spacing=4))
        self._controls = controls = column(self._hit_controls)
        self.setLayout(
            column(
                row((self.line, 1), self.defend_button, self.hit_button, spacing=4),
                controls,
                self.working,
                self.chances,
                self._hint,
                spacing=4,
            )
        )

    @property
    def line_for_current(self) -> HitLine | None:
        """The line as read for the selected character, if the preview is of them."""
        who = self._document.current
        if self._order_hit and self._order_hit[0] == who:
            return self._order_hit[1]
        return self.aimed[who] if who and next(iter(self.aimed), None) == who else None

    @property
    def order_controls(self) -> OrderControls:
        if self._order_controls is None:
            self._order_controls = OrderControls(self._document)
            self._order_controls.written.connect(self.line.overtype)
            self._controls.addWidget(self._order_controls)
        return self._order_controls

    def latest_hit(self) -> str:
        """What is typed, or the hit of the attack that is, or else the last hit that was entered."""
        if self._order_hit:
            who, line = self._order_hit
            place = parts(self._document.campaign.sheet_of(who))[line.hit.parts[0]].name if line.hit.parts else ""
            return f"{self._document.campaign.name_of(who)}: {line_text(line, 'random' if line.hit.random else place)}"
        return next((e for e in (self.line.text(), *reversed(self.line.history)) if e and not is_order(e)), "")

    def _forget_typing(self) -> None:
        """Once something else has been done, Undo in an empty line is for that."""
        if not self.line.text():
            self.line.start_afresh()

    def _retyped(self) -> None:
        self.refresh()
        if self.aimed and tuple(self.aimed) != self._document.selected:
            self._document.select(list(self.aimed))  # a named target is selected, so the panel acts on whom it shows
        elif self.order and self.order.foe and self._document.campaign.fight:
            self._document.select([self.order.foe])  # otherwise, the selection says who acts
        self.previewed.emit()

    def refresh(self) -> None:
        self.aimed, self.preview, self.order, self._order_hit = {}, None, None, None
        is_an_order = is_order(self.line.text())
        read, working, chances, trouble = self._read_order() if is_an_order else (None, *self._read_hit())
        if self.line.suggestions and not read and (trouble or not working):
            working, trouble = _("Tab: {}").format(" · ".join(each.label[:60] for each in self.line.suggestions)), False
        has_controls = bool(read and not read.maneuver and (read.plan or read.casting))
        if read and has_controls:
            self.order_controls.show_order(read)
        if self._order_controls:
            self._order_controls.setVisible(has_controls)
        owing = self._document.campaign.owing()
        is_waiting = not self.line.text() and owing
        self._hit_controls.setVisible(not (has_controls or is_waiting))
        self.working.say(working[:300], trouble)
        self.working.setToolTip(tip(working))
        self.chances.setText(chances)
        self.working.setVisible(bool(working))
        self.chances.setVisible(bool(chances))
        self._hint.setVisible(not working and not owing)
        self.hit_button.setEnabled(bool(self.aimed or self.order))
        self.hit_button.setText(_("Go") if is_an_order else _("Apply"))
        self.defend_button.setVisible(bool(self.aimed))
        if not is_an_order:
            self._show_in_controls()

    def _read_order(self) -> tuple[Order | None, str, str, bool]:
        """The order as far as it can be read, its working, its chances, and whether it is refused."""
        campaign, selected, text, read = self._document.campaign, self._document.selected, self.line.text(), None
        self.line.suggestions = order_suggestions(campaign, selected, text)
        try:
            working, odds, hit = order_preview(campaign, read := parse_order(campaign, selected, text))
        except Refusal as refusal:
            return read, str(refusal), "", True
        self.order, self._order_hit = read, (read.foe, HitLine(hit)) if hit else None
        self.preview = Preview(working, None, odds and odds.outcome)
        chances = exchange_chances(odds, bool(read.foe)) if odds else ""
        if odds and odds.outcome and read.foe != self._document.current:  # or else they are on the track
            chances += "\n" + level_chances(odds.outcome, campaign.combatants[read.foe].condition.level)
        return read, working, chances.strip(), False

    def _read_hit(self) -> tuple[str, str, bool]:
        campaign, text, working, chances, trouble = self._document.campaign, self.line.text(), "", "", False
        self.line.suggestions = suggestions(campaign, self._document.selected, text)
        if text.rpartition(":")[2].strip()[:1].isalpha():
            self.line.suggestions += means_suggestions(campaign, self._document.selected, text)
        if text.strip():
            try:
                self.aimed = play.aim(campaign, self._document.selected, text)
            except Refusal as refusal:
                working, trouble = str(refusal), True
        if self.aimed:
            who, line = next(iter(self.aimed.items()))
            self.preview = preview(campaign.in_play(who), line)
            working = self.preview.working
            chances = outcome_chances(self.preview.odds) if self.preview.odds else _("F7 works out the odds.")
            if len(self.aimed) > 1:
                working = _("{} and {} more: {}").format(campaign.name_of(who), len(self.aimed) - 1, working)
            elif who != self._document.current:
                working = f"{campaign.name_of(who)}: {working}"
        return working, chances, trouble

    def _show_in_controls(self) -> None:
        sheet, line = self._document.sheet, self.line_for_current
        known = parts(sheet) if sheet else {}
        place = None if self.line.text() else ""
        if line:
            hit = line.hit
            place = "random" if hit.random else known[hit.parts[0]].name if hit.parts else ""
            self.type.setCurrentIndex(self.type.findData(hit.type))
            amount = 0 if hit.amount.count else min(self.amount.maximum(), hit.amount.least)
            with QSignalBlocker(self.amount):
                if amount != self.amount.value():
                    self.amount.setValue(amount)
        self.amount.setSpecialValueText(_("dice") if line and line.hit.amount.count else "")
        fill(
            self.place,
            [(_("location"), ""), *((part.name, part.name) for part in known.values()), (_("random"), "random")],
            place,
        )

    def _write(self, text: str) -> None:
        named, colon, _rest = self.line.text().rpartition(":")
        self.line.overtype(f"{named}{colon} {text}".strip())

    def _compose(self, change: Callable[[Hit], Hit] = lambda hit: hit) -> None:
        """Change one thing about the line, or begin one from the controls."""
        if self.line.text().rpartition(":")[2].strip() and not (self.aimed or is_order(self.line.text())):
            self._document.refused.emit(_("Mend the line first, or clear it with Escape."))
            return
        line = self.line_for_current or HitLine(Hit(Dice(adds=self.amount.value()), self.type.currentData()))
        self._write(line_text(line._replace(hit=change(line.hit)), self.place.currentData() or ""))

    def aim_at(self, place: str) -> None:
        """Put a location in the line, in place of any that it has."""
        if is_order(self.line.text()):
            self.order_controls.aim_at_name(place)
            return
        self.place.setCurrentIndex(self.place.findData(place))
        self._compose()
        self.line.setFocus()
        if (line := self.line_for_current) and not line.hit.amount.most:
            self.line.setSelection(self.line.text().rindex("0 "), 1)

    def _list_weapons(self, menu: QMenu) -> None:
        for title, damage in islice(weapon_lines(self._document.campaign), _MOST_WEAPONS):
            menu.addAction(f"{literal(title)}\t{damage}", partial(self._use, damage))
        menu.addAction(_("Or type a weapon’s name in the line, then Tab")).setEnabled(False)

    def _use(self, damage: str) -> None:
        self._write(f"{damage} {self.place.currentData() or ''}")
        self.line.setFocus()

    def _list_attack_kinds(self, menu: QMenu) -> None:
        for missile, title in _ATTACK_KINDS.items():
            menu.addAction(title, partial(self.defend, missile))

    def _take_line(self) -> str:
        text = self.line.text().strip()
        self.line.remember()
        self.line.start_afresh()
        return text

    def defend(self, missile: Missile) -> None:
        if aimed := self.aimed:
            label, roller = _("Attack: {}").format(self._take_line()), self._document.roller
            self._document.owing(label, lambda campaign: orders.be_attacked(campaign, aimed, missile, roller))

    def _give(self, order: Order, roll_all: bool) -> None:
        roller, both = self._document.roller, (order.who, order.foe)

        def give(campaign: Campaign) -> Campaign:
            campaign = orders.give(campaign, order, roller)
            return play.roll_owed(campaign, roller, lambda who: who in both) if roll_all else campaign

        self._document.owing(self._take_line(), give)

    def apply(self, roll_all: bool = False) -> None:
        document, aimed, text = self._document, self.aimed, self.line.text()
        if self.order:
            self._give(self.order, roll_all)
            return

        def strike(campaign: Campaign) -> Campaign:
            campaign = play.hit(campaign, aimed, document.roller)
            return play.roll_owed(campaign, document.roller, lambda who: who in aimed) if roll_all else campaign

        if aimed:
            document.do(_("Hit: {}").format(self._take_line()), strike, lambda _campaign: list(aimed), ROLLS)
        if not text or any(document.campaign.combatants[who].agenda for who in aimed):
            self.applied.emit()
