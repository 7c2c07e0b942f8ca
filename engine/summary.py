"""A character in brief, as data and as lines of text."""

from collections import defaultdict
from typing import Any

from engine.campaign.model import Campaign
from engine.editing.need_words import unmet_sentences
from engine.rules.state.condition import Supplies
from engine.rules.state.levels import LEVEL_BY_ID, LEVELS, thresholds_by_id
from engine.rules.wording.conditions import current_effects
from engine.sheet.armor import protection
from engine.sheet.body import Location
from engine.sheet.damage_types import SPELLINGS, WORKED_OUT
from engine.sheet.encumbrance import carried_weight
from engine.sheet.injury_traits import injury_traits
from engine.sheet.model import Sheet, Stat
from engine.sheet.parts import locations
from engine.sheet.points import points_spent
from engine.sheet.skills import ratings
from engine.sheet.stats import basic_damage, pools, score, stat, wound_hp
from engine.sheet.tree import leaves
from engine.sheet.weapons import Attack, attacks, best_defense
from engine.text import number
from engine.translation import _

_SHOWN = ("ST", "DX", "IQ", "HT", "HP", "FP", "Will", "Per", "Speed", "Move", "Dodge", "SM")


def _levels(sheet: Sheet, table: str) -> list[dict[str, Any]]:
    rated = ((row, ratings(sheet).of(row)) for row in leaves(getattr(sheet, table)))
    return [{"name": row.title, "level": rating and rating.level.whole} for row, rating in rated]


def _pool(sheet: Sheet, supplies: Supplies, pool: Stat) -> dict[str, Any]:
    full = score(sheet, pool.key)
    return {"name": pool.name, "current": full - supplies.spent.get(pool.key, 0), "full": full}


def _location(sheet: Sheet, location: Location) -> dict[str, Any]:
    guard = protection(sheet)[location.id]
    against = {each: guard.dr(each) for each in SPELLINGS if each not in WORKED_OUT}
    return {"name": location.name, "dr": guard.listed_dr, "dr_text": guard.text, "against": against}


def _weapon(attack: Attack) -> dict[str, Any]:
    return {
        "name": attack.title,
        "level": attack.level and attack.level.whole,
        "damage": str(attack.damage),
        "parry": attack.parry and attack.parry.whole,
        "block": attack.block and attack.block.whole,
        "reach": attack.reach,
        "range": attack.range,
    }


def summary(campaign: Campaign, who: str) -> dict[str, Any]:
    sheet, now = campaign.sheet_of(who), campaign.combatants[who].condition
    return {
        "name": campaign.name_of(who),
        **{name.lower(): score(sheet, name.lower()) for name in _SHOWN},
        "fp": score(sheet, "fp") if sheet.has_fp else None,
        "speed": float(stat(sheet, "speed").value),
        **{key: (best := best_defense(sheet, key)) and best.whole for key in ("parry", "block")},
        "db": score(sheet, "db"),
        "load": carried_weight(sheet).value,
        "pools": [_pool(sheet, campaign.combatants[who].supplies, each) for each in pools(sheet)],
        "thrust": str(basic_damage(sheet, "thrust")),
        "swing": str(basic_damage(sheet, "swing")),
        "points": points_spent(sheet).value,
        "level": LEVELS[now.level].id,
        "effects": current_effects(sheet, now),
        "thresholds": thresholds_by_id(wound_hp(sheet)),
        "injury_traits": injury_traits(sheet).listed(details=False),
        "injury_trait_details": injury_traits(sheet).listed(),
        "locations": [_location(sheet, each) for each in locations(sheet)],
        "skills": _levels(sheet, "skills"),
        "spells": _levels(sheet, "spells"),
        "weapons": list(map(_weapon, attacks(sheet).values())),
        "unmet": unmet_sentences(sheet),
        "warnings": list(sheet.warnings),
    }


def scores_of(facts: dict[str, Any]) -> list[str]:
    given = [f"{name} {number(facts[name.lower()])}" for name in _SHOWN if facts[name.lower()] is not None]
    return [*given, _("Thrust {dice}").format(dice=facts["thrust"]), _("Swing {dice}").format(dice=facts["swing"])]


def listings(facts: dict[str, Any]) -> dict[str, list[str]]:
    """What the sheet has, under titles. Those with nothing are left out."""

    def leveled(row: dict[str, Any]) -> str:
        return f"{row['name']}" if row["level"] is None else f"{row['name']}-{row['level']}"

    defenses, places = {"parry": _("Parry"), "block": _("Block"), "db": "DB"}, defaultdict(list)
    for each in facts["locations"]:
        places[each["dr_text"]].append(each["name"].lower())
    attacking = (each for each in facts["weapons"] if each["damage"] or not (each["parry"] or each["block"]))
    found = {
        "DR": [f"{dr} {', '.join(names)}" for dr, names in places.items() if dr != "0"],
        _("Defenses"): [f"{name} {facts[key]}" for key, name in defenses.items() if facts[key]],
        _("Pools"): [f"{each['name']} {each['current']}/{each['full']}" for each in facts["pools"]],
        _("Injury traits"): facts["injury_trait_details"],
        _("Attacks"): [f"{leveled(each)} {each['damage']}".strip() for each in attacking],
        _("Skills"): list(map(leveled, facts["skills"])),
        _("Spells"): list(map(leveled, facts["spells"])),
    }
    return {title: items for title, items in found.items() if items}


def describe(facts: dict[str, Any], wounds: bool = True) -> list[str]:
    hurt = {
        _("Wound level"): [LEVELS[LEVEL_BY_ID[facts["level"]]].name, *facts["effects"]],
        _("Thresholds"): [f"{LEVELS[LEVEL_BY_ID[key]].name} {least}" for key, least in facts["thresholds"].items()],
    }
    return [
        facts["name"],
        "  " + "  ".join(scores_of(facts)),
        *(f"  {title}: {'; '.join(items)}" for title, items in ((hurt if wounds else {}) | listings(facts)).items()),
        *("  " + _("Unmet: {sentence}").format(sentence=sentence) for sentence in facts["unmet"]),
        *("  " + _("Note: {warning}").format(warning=warning) for warning in facts["warnings"]),
    ]
