"""One attacker's weapons, locations and options against one foe, ranked by their exact odds."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from engine.campaign.order_line import plan_words
from engine.campaign.orders import Order, acting, foe_in, with_plan
from engine.errors import Refusal
from engine.rules.analysis.exchange_odds import ExchangeOdds, best_attacks
from engine.rules.combat.attack import Plan
from engine.sheet.weapons import attacks
from engine.text import percent
from engine.translation import _
from gui.busy import stoppable
from gui.document import Document
from gui.models.grid import Cell, FixedModel, Heading
from gui.views.grid import Grid
from gui.widgets import CheckBox, Dialog, Label, column

_CHANCES = (_("Hits"), _("Past defense"), _("Worse level"), _("Crippled"), _("Stunned"), _("Out"))


class BestAttackDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, order: Order, take: Callable[[Order], object]) -> None:
        super().__init__(parent, _("Best Attack"), 130, 28)
        self._campaign, self._order, self._take = document.campaign, order, take
        self.ranked: list[tuple[Plan, ExchangeOdds]] = []
        headings = [Heading(_("Weapon"), 0), Heading(_("How"), 0), *(Heading(each, 6, right=True) for each in _CHANCES)]
        self.model = FixedModel(self, headings)
        self.view = Grid(document, self.model, _("Attacks")).as_list()
        self.view.say_when_empty(_("Working it out…"))
        self.view.doubleClicked.connect(self.accept)
        self.all_out = CheckBox(_("With &All-Out Attacks, which leave no defense"))
        self.all_out.toggled.connect(self._rank)
        names = self._campaign.name_of(order.who)[:40], self._campaign.name_of(order.foe)[:40]
        heading = Label(_("{} against {}").format(*names), 1.2, True).yielding()
        self.setLayout(column(heading, (self.view, 1), self.all_out, self.footer(_("Use")), margin=12))
        self.message.say(_("Ranked by the harm to be expected, against the best defense with no retreat."))
        QTimer.singleShot(0, self, self._rank)

    def _rank(self) -> None:
        campaign, order = self._campaign, self._order
        typed = order.plan or Plan("")
        usual = Plan("", yards=typed.yards, facing=typed.facing, modifier=typed.modifier, energy=typed.energy)
        attacker, foe = acting(campaign, order.who), foe_in(campaign, order.foe)
        try:
            with stoppable(_("Best Attack")):
                self.ranked = best_attacks(attacker, foe, usual, self.all_out.isChecked())
        except Refusal:
            self.reject()
            return
        rows = []
        for plan, odds in self.ranked:
            hurt = odds.outcome
            assert hurt
            attack = attacks(attacker.sheet)[plan.weapon]
            chances = (
                odds.to_hit,
                odds.past_defense,
                sum(hurt.levels[foe.character.now.level + 1 :]),
                hurt.crippled,
                hurt.stunned,
                hurt.unconscious + hurt.dead,
            )
            energy = [_("{} energy").format(plan.energy)] if attack.damage.is_per_energy else []
            how = Cell(", ".join([*(plan_words(foe.character.sheet, plan) or [_("torso")]), *energy]))
            rows.append(
                [
                    Cell(attack.title, beside=str(attack.damage)),
                    how,
                    *(Cell(percent(e), right=True, dim=not e) for e in chances),
                ]
            )
        self.model.show(rows)
        self.view.say_when_empty("" if rows else _("They have no attack that can be made now."))
        self.view.choose(self.model.keys[:1], 0)
        self.view.setFocus()

    def accept(self) -> None:
        if key := self.view.current_key():
            self._take(with_plan(self._campaign, self._order, self.ranked[int(key)][0]))
        super().accept()
