"""The menu of maneuvers and postures, for one character."""

from functools import partial

from PySide6.QtWidgets import QMenu

from engine.campaign import orders
from engine.campaign.orders import Order
from engine.rules.combat.attack import hit_of
from engine.rules.combat.current_figures import POSTURES, usable_attacks
from engine.rules.injury import states
from engine.rules.injury.crippling import posture_of
from engine.rules.injury.hit_line import HitLine, line_text
from engine.rules.state.condition import Posture
from engine.rules.state.stance import Maneuver
from engine.rules.wording.conditions import MANEUVER_TITLES
from engine.text import capitalized
from engine.translation import _
from gui.document import Document

_AT_A_FOE: tuple[Maneuver, ...] = ("aim", "evaluate", "feint")
_PLAIN: tuple[Maneuver, ...] = ("all-out defense", "double defense", "concentrate", "wait", "move", "do nothing")


def set_posture(document: Document, who: str, posture: Posture) -> None:
    document.override(_("Set Posture"), partial(states.set_posture, posture=posture), who)


def list_maneuvers(document: Document, who: str, menu: QMenu) -> None:
    campaign = document.campaign
    combatant, sheet = campaign.combatants[who], campaign.sheet_of(who)
    name = f"{campaign.name_of(who)}: " * (len(campaign.combatants) > 1)

    def add(title: str, order: Order) -> None:
        menu.addAction(title, lambda: document.owing(title, lambda now: orders.give(now, order, document.roller)))

    menu.addAction(_("Attack…"), partial(document.line_wanted.emit, f"{name}> "))
    for each in _AT_A_FOE:
        menu.addAction(f"{MANEUVER_TITLES[each]}…", partial(document.line_wanted.emit, f"{name}{each} > "))
    for each in _PLAIN:
        add(MANEUVER_TITLES[each], Order(who, maneuver=each))
    add(_("Ready: Pick Up"), Order(who, maneuver="ready"))
    add(_("Ready: Reload"), Order(who, maneuver="reload"))
    add(_("Get Up"), Order(who, posture="standing"))
    menu.addSeparator()
    postures, now = menu.addMenu(_("Set the Posture")), posture_of(sheet, combatant.condition)
    for posture, rule in POSTURES.items():
        action = postures.addAction(capitalized(rule.name), partial(set_posture, document, who, posture))
        action.setCheckable(True)
        action.setChecked(posture == now)
    add(_("Drop the Weapon"), Order(who, maneuver="drop weapon"))
    hits = (hit_of(each.damage) for each in usable_attacks(sheet, combatant.condition, combatant.stance))
    if hit := next(filter(None, hits), None):
        menu.addAction(_("Hit Themself…"), partial(document.line_wanted.emit, f"{name}{line_text(HitLine(hit), '')} "))
