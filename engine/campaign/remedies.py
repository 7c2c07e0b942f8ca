"""Healing spells that someone knows, and potions that someone carries."""

import re
from itertools import groupby
from typing import NamedTuple

from engine.campaign import orders, play
from engine.campaign.apply_rules import act
from engine.campaign.healers import MOST_HELPERS, carried, helpers
from engine.campaign.model import Campaign
from engine.campaign.order_preview import order_preview
from engine.campaign.orders import Order
from engine.dice import THREE_DICE, Dice, Grade, parse_dice
from engine.errors import Refusal
from engine.rules.analysis.prognosis import Prospect, prospects
from engine.rules.combat.casting import Cast
from engine.rules.recovery.healing import Magic, points_for_a_level
from engine.rules.rolls.character import CharacterInPlay, Roller
from engine.rules.state.events import Handled, Spent
from engine.sheet.rows import Item, Spell
from engine.sheet.spell_costs import healing_of
from engine.sheet.stats import stat_name
from engine.sheet.tree import leaves
from engine.translation import _

_POTION = re.compile(r"(?i)(?=.*heal(?:ing|s)?\b).*(?:potion|elixir|draught|salve|ointment|powder|gem)")
_POINTS = re.compile(r"(?i)\b(\d{1,2}d(?:[+-]\d{1,2})?|\d{1,3}) ?HP\b")


class Remedy(NamedTuple):
    """A spell that someone knows, or a potion that they carry."""

    who: str
    spell: Spell | None = None
    potion: Item | None = None


def remedies(campaign: Campaign, patient: str) -> list[Remedy]:
    """The strongest spell first."""
    near = [(who, campaign.sheet_of(who)) for who in helpers(campaign, patient)]
    spells = [(h, Remedy(who, e)) for who, sheet in near for e in leaves(sheet.spells) if (h := healing_of(sheet, e))]
    packs = dict.fromkeys([patient, *campaign.party()[:MOST_HELPERS], *(who for who, _sheet in near)])
    potions = [
        Remedy(who, potion=item)
        for who in packs
        for item in carried(campaign.sheet_of(who))
        if _POTION.match(item.name[:200])
        and item.quantity - campaign.combatants[who].supplies.used.get(item.id, 0) >= 1
    ]
    return [remedy for _healing, remedy in sorted(spells, key=lambda each: -each[0].points)] + potions


def points_in(potion: Item) -> Dice | None:
    """As its notes give them."""
    found = _POINTS.search(f"{potion.name} {potion.notes[:500]}")
    return parse_dice(found[1]) if found else None


def energy_for_a_level(campaign: Campaign, patient: str, caster: str, spell: Spell) -> int:
    """Before size and skill. It may be more than the spell can take."""
    healing = healing_of(campaign.sheet_of(caster), spell)
    return -(-points_for_a_level(campaign.in_play(patient)) // (healing.points if healing else 1))


def give_potion(
    campaign: Campaign, patient: str, remedy: Remedy, dose: Magic, total: int | None, roller: Roller
) -> Campaign:
    if not (potion := remedy.potion) or remedy not in remedies(campaign, patient):
        raise Refusal(_("None of that potion is left."))

    def take(owner: CharacterInPlay) -> None:
        used = owner.supplies.used
        owner.supplies = owner.supplies.but(used=used | {potion.id: used.get(potion.id, 0) + 1})
        owner.record(Handled("used", potion.name))

    return play.treat(act(campaign, [remedy.who], take, None, keeps_hit=True), patient, dose, total, roller)


def cast(campaign: Campaign, order: Order, total: int | None, roller: Roller) -> Campaign:
    """With the total of real dice, or None to have it rolled."""
    for who in (order.who, order.foe):
        play.check_nothing_owed(campaign, who)
    return orders.give(campaign, order, roller, roller(THREE_DICE) if total is None else total)


def cast_prospects(campaign: Campaign, order: Order) -> tuple[str, list[Prospect]]:
    """The roll and its cost in words, and what each total would do to the patient."""
    caster, patient = orders.tried(campaign, order), campaign.in_play(order.foe)
    roll = caster.owed()
    assert isinstance(roll, Cast)
    healed = prospects(patient, Magic(Dice(adds=roll.points), size_adjusted=True))[0].events or []
    ask, ways, found = roll.ask(caster), THREE_DICE.ways(), []
    for verdict, run in groupby(ways, roll.judge(caster, ask)):
        assert isinstance(verdict, Grade)
        totals, paid = list(run), roll.price.paid(verdict)
        cost = [Spent(stat_name(caster.sheet, roll.price.pool), paid)] if paid else []
        events = [*(healed if verdict > 0 else []), *cost]
        found.append(
            Prospect((totals[0], totals[-1]), sum(map(ways.__getitem__, totals)) / 216, events, verdict=verdict)
        )
    return order_preview(campaign, order)[0], found
