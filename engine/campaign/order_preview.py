"""Help while an order is typed: what it would ask for, its odds, and how it could go on."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.campaign.model import Campaign
from engine.campaign.order_line import OPTION_WORDS, actor, as_typed, parse_order
from engine.campaign.orders import Order, tried
from engine.campaign.preview import MOST_SUGGESTIONS, Suggestion
from engine.errors import Refusal
from engine.rules.analysis.exchange_odds import ExchangeOdds, Odds
from engine.rules.combat.casting import Cast
from engine.rules.combat.exchange import AttackRoll
from engine.rules.injury.hit_line import HitLine, line_text
from engine.rules.state.hit import Hit
from engine.rules.wording.events import sentences
from engine.sheet.model import Sheet
from engine.sheet.parts import parts
from engine.sheet.stats import stat_name
from engine.sheet.tree import leaves
from engine.sheet.weapons import attacks
from engine.text import percent, plural
from engine.translation import _


class OrderPreview(NamedTuple):
    working: str
    odds: ExchangeOdds | None = None
    hit: Hit | None = None


def _price_words(campaign: Campaign, order: Order, cast: Cast) -> str:
    price, pool = cast.price, stat_name(campaign.sheet_of(order.who), cast.price.pool)
    paid = [f"{price.cost - price.burnt} {pool}", *([f"{price.burnt} HP"] * bool(price.burnt))]
    heals = " " + plural("Heals {count} point.", "Heals {count} points.", cast.points) if cast.points else ""
    return _("Costs {cost}.").format(cost=_(" and ").join(paid)) + heals


def _left_to_the_gm(sheet: Sheet, order: Order) -> list[str]:
    """Damage that the exchange will not deal."""
    if order.plan and not order.maneuver:
        damage = attacks(sheet)[order.plan.weapon].damage
        if damage.dice and damage.has_unknown_type:
            return [_("“{damage}” is no damage type of the rules, so roll and apply it by hand.").format(damage=damage)]
        return [_("Of “{damage}”, the further dice are left to you.").format(damage=damage)] * damage.has_more_dice
    spell = order.casting and order.casting.spell
    harms = (each.damage for each in attacks(sheet).values() if spell and each.weapon.owner == spell.id)
    return [_("It does {damage}: type that as a hit on whoever it catches.").format(damage=e) for e in harms if e.dice]


def order_preview(campaign: Campaign, order: Order) -> OrderPreview:
    """Refuses what the order would."""
    character = tried(campaign, order)
    said = [f"{campaign.name_of(order.who)}:" * (len(campaign.combatants) > 1), sentences(character.events)]
    first = character.owed()
    blow = first.blow if isinstance(first, AttackRoll | Cast) else None
    for roll in filter(None, [first, AttackRoll(blow) if blow and isinstance(first, Cast) else None]):
        if (ask := roll.ask(character)).target:
            need = _("{roll}, {target} or less ({working}).")
            said.append(need.format(roll=ask.title, target=ask.target.whole, working=ask.target.working))
        if isinstance(roll, Cast):
            said.append(_price_words(campaign, order, roll) + ("" if blow else f" {percent(ask.chance or 0)}"))
    if blow and blow.hit:
        said.append(f"{line_text(HitLine(blow.hit.but(facing='front')), '')}.")
    said += _left_to_the_gm(character.sheet, order)
    if blow and blow.shots > 1:
        said.append(plural("{count} shot.", "{count} shots.", blow.shots))
    if blow and blow.strays:
        said.append(_("A miss by 1 hits the torso."))
    if blow and blow.again:
        said.append(plural("{count} more attack follows.", "{count} more attacks follow.", blow.again))
    if blow and blow.missile and order.plan and not order.plan.yards:
        said.append(_("No range is given: add “20yd”."))
    against, cast = Odds(campaign.in_play(order.foe) if order.foe else None), first if isinstance(first, Cast) else None
    odds = against.of(character, blow, cast) if blow else None
    return OrderPreview(" ".join(filter(None, said)), odds, blow.hit if blow else None)


def means_suggestions(campaign: Campaign, selected: Sequence[str], text: str) -> list[Suggestion]:
    """The weapons and spells of whoever acts, for a line that has only part of a name so far."""
    named, colon, typed = text.rpartition(":")
    try:
        sheet = campaign.sheet_of(actor(campaign, selected, text))
    except Refusal:
        return []
    titles = [
        *(each.title for each in attacks(sheet).values() if each.ready and each.level),
        *(e.name for e in leaves(sheet.spells)),
    ]
    words = typed.lower().split()
    found = (
        each for each in dict.fromkeys(titles) if words and all(f" {word}" in f" {each.lower()}" for word in words)
    )
    return [Suggestion(f"{each} >", f"{named}{colon} {as_typed(each)} > ".lstrip()) for each in found][
        :MOST_SUGGESTIONS
    ]


def order_suggestions(campaign: Campaign, selected: Sequence[str], text: str) -> list[Suggestion]:
    """A foe, a location or an option, for the word that is being typed after the `>`."""
    head, arrow, tail = text.partition(">")
    try:
        who = actor(campaign, selected, text)
    except Refusal:
        return []
    side, typed = campaign.combatants[who].side, tail.lstrip().lower()
    others = sorted(
        campaign.present(), key=lambda e: (campaign.combatants[e].condition.fallen, campaign.combatants[e].side == side)
    )
    names = (campaign.name_of(each) for each in others if each != who)
    foes = [each for each in names if typed and f" {typed}" in f" {each.lower()}"]
    if arrow and foes and typed not in map(str.lower, foes):
        return [Suggestion(each, f"{head}> {each} ") for each in foes[:MOST_SUGGESTIONS]]
    start = re.search(r"(?:(?:left|right) )?[a-z-]*$", typed[-40:])
    if not (arrow and start and start[0]):
        return []
    before = text[: -len(start[0])]
    try:
        foe = parse_order(campaign, selected, before).foe
    except Refusal:
        return []
    known = [*(each.name for each in parts(campaign.sheet_of(foe or who)).values()), "deceptive 1", *OPTION_WORDS]
    found = [word for word in known if word.startswith(start[0]) and start[0] not in known]
    return [Suggestion(word, f"{before}{word} ") for word in found[:MOST_SUGGESTIONS]]
