"""What can be chosen before an owed roll: the defense, or the result of a critical hit."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from engine.campaign import orders, play
from engine.campaign.model import Campaign
from engine.dice import chance_of
from engine.rules.combat.current_figures import Defense
from engine.rules.combat.defense import defenses_against, drop_obstacle, retreat_obstacle
from engine.rules.combat.exchange import DealDamage, DefenseRoll
from engine.rules.state.blow import DefenseChoice
from engine.rules.state.roll_kinds import roll_title
from engine.sheet.handling import DEFENSE_KINDS
from engine.sheet.rows import Weapon
from engine.text import percent
from engine.translation import _
from gui.document import ROLLS, Document
from gui.theme import scaled
from gui.widgets import CheckBox, button, column, literal, row, tip

DEFENSE_KEYS = "dpbr"
_MOST_DEFENSES = 4


class _Result(NamedTuple):
    """Of a critical hit: a field of the hit, and its value when this is ticked and when it is not."""

    title: str
    field: str
    on: object
    off: object


_CRITICAL_RESULTS = (
    _Result("× 2", "times", 2, 1),
    _Result("× 3", "times", 3, 1),
    _Result(_("Half DR"), "dr_halved", 1, 0),
    _Result(_("Double shock"), "doubles_shock", True, False),
    _Result(_("Knockdown"), "knocks_down", True, False),
)


def _short_name(weapon: Weapon) -> str:
    """The last word of its name proper."""
    return (
        _("Bare hand") if weapon.natural else "".join(re.split(r"[,(]", weapon.name)[0].split()[-1:])[:14].capitalize()
    )


class _Choices(QWidget):
    chosen = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document

    def _do(self, action: Callable[[Campaign], Campaign]) -> None:
        self._document.do(_("Roll"), action, thread=ROLLS, continues=True)
        self.chosen.emit()


class DefenseChoices(_Choices):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._owed: tuple[str, DefenseRoll] | None = None
        self._offered: list[Defense] = []
        self.buttons, grid = [button("", partial(self._pick, at)) for at in range(_MOST_DEFENSES)], QGridLayout()
        grid.setSpacing(3)
        for at, each in enumerate(self.buttons):
            each.setCheckable(True)
            each.setMinimumWidth(10)
            grid.addWidget(each, at // 2, at % 2)
        self.retreat, self.drop, self.overrule = (
            CheckBox(_("Retreat (R)")),
            CheckBox(_("Dodge and drop")),
            CheckBox(_("Overrule")),
        )
        self.overrule.setToolTip(tip(_("Allow what the rules forbid")))
        for box, field in ((self.retreat, "retreat"), (self.drop, "drop"), (self.overrule, "overruled")):
            box.clicked.connect(partial(self._switch, field))
        self.setLayout(column(grid, row(self.retreat, self.drop, None, self.overrule), spacing=3))

    def show_roll(self, who: str, roll: DefenseRoll) -> None:
        self._owed, character, choice = (who, roll), self._document.campaign.in_play(who), roll.choice
        every, current = defenses_against(character, roll.blow, choice, roll.tried), roll.defense(character)
        firsts = list({each.kind: each for each in reversed(every)}.values())
        self._offered = [*firsts, *(each for each in every if each not in firsts and not each.obstacle)][
            :_MOST_DEFENSES
        ]
        self._offered.sort(key=lambda each: DEFENSE_KINDS.index(each.kind))
        kinds = [each.kind for each in self._offered]
        for at, each in enumerate(self.buttons):
            each.setVisible(at < len(self._offered))
        for each, defense in zip(self.buttons, self._offered, strict=False):
            target, is_one_of_several = defense.figure.whole + roll.modifier, kinds.count(defense.kind) > 1
            name = (
                _short_name(defense.attack.weapon)
                if defense.attack and is_one_of_several
                else roll_title(defense.kind, "")
            )
            is_barred = bool(defense.obstacle) and not choice.overruled
            each.setText(literal(name if is_barred else f"{name} {target} ({percent(chance_of(target))})"))
            each.setEnabled(not is_barred)
            each.setChecked(defense == current)
            each.setFont(scaled(self.font(), bold=defense == current))
            each.setToolTip(tip(defense.obstacle or f"{defense.figure.working} ({defense.kind[0].upper()})"))
        ticks = {self.retreat: retreat_obstacle(character, roll.blow), self.drop: drop_obstacle(character, roll.blow)}
        for (box, obstacle), is_on in zip(ticks.items(), (choice.retreat, choice.drop), strict=True):
            box.setChecked(is_on)
            box.setEnabled(choice.overruled or not obstacle)
            box.setToolTip(tip(obstacle))
        self.retreat.setVisible(not roll.blow.missile)
        self.drop.setVisible(bool(roll.blow.missile or not roll.blow.attacker))
        self.drop.setText(_("Dodge and drop (R)") if roll.blow.missile else _("Drop"))
        self.overrule.setChecked(choice.overruled)

    def _choose(self, change: Callable[[DefenseChoice], DefenseChoice]) -> None:
        if self._owed:
            who, roll = self._owed
            self._do(lambda campaign: orders.choose_defense(campaign, who, change(roll.choice), self._document.roller))

    def _pick(self, at: int) -> None:
        kind, attack, *_rest = self._offered[at]
        self._choose(
            lambda old: old.but(kind=kind, weapon=attack.weapon.id if attack else "", drop=old.drop and kind == "dodge")
        )

    def _switch(self, field: str, _checked: bool = False) -> None:
        def switched(old: DefenseChoice) -> DefenseChoice:
            if field == "overruled" and old.overruled:
                return DefenseChoice()
            new = old.with_field(field, not getattr(old, field))
            return new.but(kind="dodge", weapon="") if new.drop else new

        self._choose(switched)

    def press(self, letter: str) -> None:
        """D, P and B choose a kind, and go on to its next weapon. R is the retreat, or else the drop."""
        same = [at for at, each in enumerate(self._offered) if each.kind[0] == letter]
        if letter == "r":
            self._switch("drop" if self._owed and self._owed[1].blow.missile else "retreat")
        elif same:
            now = next((place for place, at in enumerate(same) if self.buttons[at].isChecked()), -1)
            self._pick(same[(now + 1) % len(same)])
        else:
            self._choose(lambda old: old.but(kind="parry" if letter == "p" else "block"))


class CriticalChoices(_Choices):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._owed: tuple[str, DealDamage] | None = None
        self.boxes = {result: CheckBox(result.title) for result in _CRITICAL_RESULTS}
        for result, box in self.boxes.items():
            box.clicked.connect(partial(self._tick, result))
        self.maximum = button(_("Maximum"), self._take_maximum)
        ticks = list(self.boxes.values())
        self.setLayout(column(row(*ticks[:3], None, self.maximum), row(*ticks[3:], None), spacing=0))

    def show_roll(self, who: str, roll: DealDamage) -> None:
        self._owed = who, roll
        for result, box in self.boxes.items():
            box.setChecked(roll.with_result(result.field, result.on) == roll)

    def _tick(self, result: _Result, _checked: bool = False) -> None:
        assert self._owed
        who, roll = self._owed
        revised = roll.with_result(result.field, result.on if self.boxes[result].isChecked() else result.off)
        self._do(lambda campaign: play.revise(campaign, who, lambda _old: revised, self._document.roller))

    def _take_maximum(self) -> None:
        assert self._owed
        who, roll = self._owed
        self._do(lambda campaign: play.answer(campaign, who, roll.dealt.amount.most, self._document.roller))
