"""Controls that write an attack or a casting into the line, for those who do not know it yet."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QMenu, QWidget

from engine.campaign.order_line import order_text
from engine.campaign.orders import Order, target_sheet
from engine.rules.combat.casting import energy_in
from engine.rules.wording.conditions import MANEUVER_TITLES
from engine.sheet.parts import parts
from engine.sheet.stats import pools
from engine.sheet.weapon_stats import parse_rate
from engine.sheet.weapons import attacks
from engine.translation import _
from gui.document import Document
from gui.widgets import button, column, combo, fill, literal, menu_button, row, spin

_MOST_FOES = 100
_Switch = tuple[str, str, Any, Any]  # its title, its field, and that field's value when it is on and off


class OrderControls(QWidget):
    written = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._order = document, Order("")
        self.foe, self.place = combo(_("At whom"), letters=5), combo(_("Aimed at"), letters=5)
        self.foe.setPlaceholderText(_("at whom?"))
        self.options = menu_button(_("Options"), self._list_options)
        self.yards, self.count, self.modifier = (
            spin(_("Yards"), 0, 99_999),
            spin(_("Shots or energy"), 0, 1000),
            spin(_("Modifier"), -99, 99),
        )
        self.yards.setSuffix(" " + _("yd"))
        self.modifier.setPrefix("± ")
        self.best = button(_("Best…"), self._show_best, _("Rank the weapons, places and options against this foe"))
        self.foe.activated.connect(lambda: self._write(self._aimed_at(self.foe.currentData())))
        self.place.activated.connect(lambda: self.aim_at(self.place.currentData()))
        self.yards.valueChanged.connect(partial(self._set, "yards"))
        self.modifier.valueChanged.connect(partial(self._set, "modifier"))
        self.count.valueChanged.connect(lambda count: self._set("energy" if self._order.casting else "shots", count))
        numbers = row((self.yards, 1), (self.count, 1), (self.modifier, 1), self.best, spacing=4)
        self.setLayout(column(row((self.foe, 1), (self.place, 1), self.options, spacing=4), numbers, spacing=4))

    def show_order(self, order: Order) -> None:
        self._order, campaign, plan, casting = order, self._document.campaign, order.plan, order.casting
        others = [each for each in campaign.present() if not campaign.combatants[each].condition.dead][:_MOST_FOES]
        names = [(campaign.name_of(each), each) for each in dict.fromkeys([*others, *filter(None, [order.foe])])]
        fill(self.foe, [(_("nobody"), ""), *names], order.foe)
        if not (order.foe or order.at_nobody):
            self.foe.setCurrentIndex(-1)
        known = parts(target_sheet(campaign, order.foe))
        places = [(_("location"), ""), *((each.name, key) for key, each in known.items()), (_("random"), "?")]
        fill(self.place, places, "?" if plan and plan.random else plan.parts[0] if plan and plan.parts else "")
        weapon = attacks(campaign.sheet_of(order.who))[plan.weapon].weapon if plan else None
        self.place.setVisible(plan is not None)
        self.best.setVisible(bool(plan and order.foe))
        self.yards.setVisible(bool(casting or (weapon and weapon.ranged)))
        self.count.setVisible(bool(casting or (weapon and (parse_rate(weapon.rate_of_fire)[0] or 1) > 1)))
        self.count.setSuffix(" " + (_("energy") if casting else _("shots")))
        either = plan or casting
        assert either
        values = round(either.yards), energy_in(casting) if casting else plan.shots if plan else 1, either.modifier
        for box, value in zip((self.yards, self.count, self.modifier), values, strict=True):
            if box.value() != value:
                with QSignalBlocker(box):
                    box.setValue(value)

    def _write(self, order: Order) -> None:
        self.written.emit(order_text(self._document.campaign, order))

    def _aimed_at(self, foe: str) -> Order:
        plan = self._order.plan
        return self._order._replace(foe=foe, at_nobody=not foe, plan=plan and plan._replace(parts=()))

    def _set(self, field: str, value: Any) -> None:
        def changed(part: Any) -> Any:
            return part._replace(**{field: value}) if part and field in part._fields else part

        self._write(self._order._replace(plan=changed(self._order.plan), casting=changed(self._order.casting)))

    def aim_at(self, part_id: str) -> None:
        if plan := self._order.plan:
            aimed = plan._replace(parts=(part_id,) if part_id not in ("", "?") else (), random=part_id == "?")
            self._write(self._order._replace(plan=aimed))

    def aim_at_name(self, name: str) -> None:
        known = parts(target_sheet(self._document.campaign, self._order.foe))
        if found := [key for key, part in known.items() if part.name == name]:
            self.aim_at(found[0])

    def _switches(self) -> list[list[_Switch]]:
        order, sheet = self._order, self._document.campaign.sheet_of(self._order.who)
        groups: list[list[_Switch]] = []
        if order.casting:
            groups.append(
                [(_("Keep It On"), "keep", True, False), (_("Keep It On by Concentrating"), "sustain", True, False)]
            )
            groups.append([(_("From {}").format(each.name), "pool", each.key, "fp") for each in pools(sheet)])
            groups.append([(_("Burn {} HP").format(hp), "burnt", hp, 0) for hp in range(1, 5)])
        if order.plan:
            is_melee = not attacks(sheet)[order.plan.weapon].weapon.ranged
            kinds: Any = ("determined", *(("strong", "double") if is_melee else ()), "move and attack")
            groups.append([(MANEUVER_TITLES[each], "maneuver", each, "") for each in kinds])
            if is_melee:
                deceptive = [
                    (_("Deceptive: -{} for -{} to Defend").format(2 * n, n), "deceptive", n, 0) for n in range(1, 5)
                ]
                groups.append([(_("Rapid Strike"), "rapid", True, False), *deceptive])
            sides = [(_("From the Side"), "facing", "side", "front"), (_("From Behind"), "facing", "back", "front")]
            groups.append([(_("Chinks in Armor"), "chinks", True, False), *sides])
        return [*groups, [(_("Overrule What the Rules Forbid"), "overruled", True, False)]]

    def _list_options(self, menu: QMenu) -> None:
        for group in self._switches():
            menu.addSeparator()
            for title, field, on, off in group:
                is_on = any(getattr(each, field, off) == on for each in (self._order.plan, self._order.casting))
                action = menu.addAction(literal(title), partial(self._set, field, off if is_on else on))
                action.setCheckable(True)
                action.setChecked(is_on)

    def _show_best(self) -> None:
        from gui.dialogs.best_attack import BestAttackDialog

        BestAttackDialog(self.window(), self._document, self._order, self._write).open()
