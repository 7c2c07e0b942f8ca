"""Making an imported sheet agree with the results that its file stored."""

from collections import Counter
from dataclasses import dataclass, field
from math import floor
from typing import NamedTuple

from engine.dice import Dice, parse_dice
from engine.errors import Refusal
from engine.sheet.armor import covers, protection, targets_of
from engine.sheet.bonuses import granted
from engine.sheet.damage import parse_damage
from engine.sheet.encumbrance import unit_cost, unit_weight
from engine.sheet.model import Sheet
from engine.sheet.points import trait_costs
from engine.sheet.rows import Bonus, Change, Default, Item, ItemModifier, Learned, Row, Trait, Weapon
from engine.sheet.skills import ratings
from engine.sheet.stats import basic_damage, score, stat, stat_name, with_damage, with_score
from engine.sheet.tree import leaves, rebuilt, walk
from engine.sheet.weapon_stats import leading_number
from engine.sheet.weapons import Attack, attacks
from engine.text import listed
from engine.translation import _

_FRACTIONAL = ("speed", "lift")


class StoredAttack(NamedTuple):
    level: int | None = None
    damage: str = ""
    parry: str = ""
    block: str = ""


@dataclass
class Stored:
    """The results that a file holds, by stat key or row id."""

    stats: dict[str, float] = field(default_factory=dict)
    damage: dict[str, str] = field(default_factory=dict)
    dr: dict[str, dict[str, int]] = field(default_factory=dict)  # "all", and what each kind of damage adds to it
    costs: dict[str, float] = field(default_factory=dict)
    levels: dict[str, int] = field(default_factory=dict)
    items: dict[str, tuple[float, float]] = field(default_factory=dict)  # the weight and cost of one
    attacks: dict[str, StoredAttack] = field(default_factory=dict)


def reconciled(sheet: Sheet, stored: Stored, warnings: list[str]) -> Sheet:
    """The sheet with a visible adjustment wherever ours would differ from the file's. Each is added to the warnings."""
    for warning, mend in (
        (_("Adjusted to equal the file (scores): {names}."), _mend_stats),
        (_("Adjusted to equal the file (equipment): {names}."), _mend_items),
        (_("Adjusted to equal the file (DR): {names}."), _mend_dr),
        (_("Adjusted to equal the file (costs): {names}."), _mend_costs),
        (_("Adjusted to equal the file (levels): {names}."), _mend_levels),
        (_("Adjusted to equal the file (weapons): {names}."), _mend_attacks),
    ):
        names: list[str] = []
        sheet = mend(sheet, stored, names)
        if names:
            warnings.append(warning.format(names=listed(names)))
    warnings += armor_warnings(sheet)
    return sheet.but(warnings=tuple(warnings)) if warnings else sheet


def left_out_warning(features: list[str]) -> str:
    return _("Features that are left out: {names}.").format(names=listed(features))


def armor_warnings(sheet: Sheet) -> list[str]:
    if not granted(sheet)["dr"]:
        return []
    layers = dict.fromkeys(layer for guard in protection(sheet).values() for layer in guard.layers if layer.against)
    text = _("The DR of {name} has a condition that was not understood. It counts when a hit names “{condition}”.")
    unread = ((layer.name, layer.against.lower()) for layer in layers if not layer.condition.understood)
    warnings = [text.format(name=name, condition=condition) for name, condition in dict.fromkeys(unread)]
    if limited := [f"{layer.name} ({layer.against})" for layer in layers if layer.by_modifier]:
        warnings.append(_("DR that counts only where its limitation says: {names}.").format(names=listed(limited)))
    return warnings


def _mend_items(sheet: Sheet, stored: Stored, names: list[str]) -> Sheet:
    """What is missing from a weight or a cost becomes a modifier of its own."""
    mended: dict[str, Item] = {}
    for item, _depth in walk(sheet.equipment) if stored.items else ():
        weight, cost = stored.items.get(item.id) or (unit_weight(item), unit_cost(item))
        gaps = round(weight - unit_weight(item), 2), round(cost - unit_cost(item), 2)
        if any(gaps):
            heavier, dearer = (Change(gap, stage="final") for gap in gaps)
            extra = ItemModifier(f"{item.id}-adjustment", _("adjustment"), cost=dearer, weight=heavier)
            mended[item.id] = item.but(modifiers=(*item.modifiers, extra))
            names.append(item.name)
    equipment = rebuilt(
        sheet.equipment, lambda row: [row.but(modifiers=mended[row.id].modifiers) if row.id in mended else row]
    )
    return sheet.but(equipment=equipment) if mended else sheet


def _mend_stats(sheet: Sheet, stored: Stored, names: list[str]) -> Sheet:
    for _pass in range(len(stored.stats)):  # again, while mending one stat moves another
        before = sheet
        for key, theirs in stored.stats.items():
            ours = stat(sheet, key).value
            if abs(ours - theirs) > 0.001 and (key in _FRACTIONAL or floor(ours) != theirs):
                sheet = with_score(sheet, key, theirs, adjusting=True)
                names.append(stat_name(sheet, key))
        if sheet is before:
            break
    for key, text in stored.damage.items():
        if text and text != str(basic_damage(sheet, key)):
            try:
                sheet = with_damage(sheet, key, parse_dice(text))
            except Refusal:
                continue
            names.append(key)
    return sheet


def _mend_dr(sheet: Sheet, stored: Stored, names: list[str]) -> Sheet:
    if not stored.dr:
        return sheet
    armor = [(targets_of(each.bonus), each.bonus.against.lower(), floor(each.amount)) for each in granted(sheet)["dr"]]
    locations, typed = [], []
    for location in sheet.body.locations:
        ours = Counter({"": location.dr})  # as the file counts it, whatever a trait's modifiers say
        for targets, condition, amount in armor:
            ours[condition] += amount if covers(targets, location) else 0
        for source, theirs in stored.dr.get(location.id, {}).items():
            against = "" if source == "all" else source.lower()
            if gap := theirs - ours[against]:
                names.append(location.name)
                if against:
                    typed.append(Bonus("dr", location.name, gap, against=against))
                else:
                    location = location.but(dr=location.dr + gap)
        locations.append(location)
    if not names:
        return sheet
    extra = (Trait("dr-adjustment", _("DR adjustment"), bonuses=tuple(typed)),) if typed else ()
    return sheet.but(body=sheet.body.but(locations=tuple(locations)), traits=sheet.traits + extra)


def _with_rows(sheet: Sheet, changed: dict[str, Row], *tables: str) -> Sheet:
    if not changed:
        return sheet
    for table in tables:
        sheet = sheet.with_field(table, rebuilt(getattr(sheet, table), lambda row: [changed.get(row.id, row)]))
    return sheet


def _mend_costs(sheet: Sheet, stored: Stored, names: list[str]) -> Sheet:
    while stored.costs:  # the deepest first, since a group adds up its rows
        costs = trait_costs(sheet)
        gaps = {key: gap for key, theirs in stored.costs.items() if (gap := round(theirs - costs[key].value, 4))}
        if not gaps:
            break
        wrong = [(trait, depth) for trait, depth in walk(sheet.traits) if trait.id in gaps]
        deepest = max(depth for _, depth in wrong)
        mended: dict[str, Row] = {t.id: t.but(adjustment=gaps[t.id]) for t, depth in wrong if depth == deepest}
        names += [trait.name for trait in mended.values()]
        stored.costs = {key: theirs for key, theirs in stored.costs.items() if key not in mended}
        sheet = _with_rows(sheet, mended, "traits")
    return sheet


def _mend_levels(sheet: Sheet, stored: Stored, names: list[str]) -> Sheet:
    """A row that has no level here gets a default. Then skills are adjusted, and last the techniques built on them."""
    for stage in ("unrated", "skill", "technique") if stored.levels else ():
        rows: list[Learned] = [*leaves(sheet.skills), *leaves(sheet.spells)]
        mended: dict[str, Row] = {}
        for row in rows:
            theirs, rating = stored.levels.get(row.id), ratings(sheet).of(row)
            if theirs is None or stage != ("unrated" if rating is None else "skill" if row.stat else "technique"):
                continue
            if rating is None:
                default = Default("stat", row.stat or "dx", theirs - score(sheet, row.stat or "dx"))
                mended[row.id] = row.but(
                    defaults=(default,), difficulty="VH" if row.difficulty == "W" else row.difficulty
                )
            elif rating.level.whole != theirs:
                mended[row.id] = row.but(adjustment=theirs - rating.level.whole)
        names += [row.title for row in rows if row.id in mended]
        sheet = _with_rows(sheet, mended, "skills", "spells")
    return sheet


def _mend_attacks(sheet: Sheet, stored: Stored, names: list[str]) -> Sheet:
    for mend in (_attack_level, _attack_rest) if stored.attacks else ():  # parry follows from the level
        mended: dict[str, Row] = {}
        for key, ours in attacks(sheet).items():
            if key in stored.attacks and (weapon := mend(ours, stored.attacks[key])) is not ours.weapon:
                mended[key] = weapon
                names.append(ours.title)
        sheet = _with_rows(sheet, mended, "weapons")
    return sheet


def _attack_level(ours: Attack, theirs: StoredAttack) -> Weapon:
    gap = theirs.level - (ours.level.whole if ours.level else 0) if theirs.level else 0
    return ours.weapon.but(adjustment=gap) if gap else ours.weapon


def _attack_rest(ours: Attack, theirs: StoredAttack) -> Weapon:
    weapon = ours.weapon
    for key, figure, text in (("parry", ours.parry, theirs.parry), ("block", ours.block, theirs.block)):
        wanted = leading_number(text) if figure else None
        if figure and wanted and wanted != figure.whole:
            modifier = (leading_number(getattr(weapon, key)) or 0) + wanted - figure.whole
            weapon = weapon.with_field(key, f"{modifier}{getattr(weapon, key).strip().lstrip('+-0123456789')}")
    if not theirs.damage or theirs.damage == str(ours.damage):
        return weapon
    entered, stored = parse_damage(weapon.damage), parse_damage(theirs.damage)
    have, want = ours.damage.dice, stored.dice
    if entered.muscle and have and want and want.sides == 6 and want.times == 1:
        own = entered.dice or Dice()
        dice = Dice(own.count + want.count - have.count, own.adds + want.adds - have.adds)
        if dice.count >= 0 and not weapon.leveled and not (weapon.per_die and dice.count != own.count):
            return weapon.but(damage=str(entered.but(dice=dice, rest=stored.rest)))
    return weapon.but(damage=theirs.damage, per_die=0, leveled=False, damage_per_level="")
