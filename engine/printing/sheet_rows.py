"""The columns and rows of each table on a printed sheet."""

from collections.abc import Iterator

from engine.editing.reminders import situations
from engine.editing.words import bonus_words, modifier_cost_words
from engine.printing.flow import TableColumn, TableRow
from engine.sheet.encumbrance import carried_weight, total_cost, total_weight
from engine.sheet.model import Sheet
from engine.sheet.points import (
    NO_SELF_CONTROL_ROLL,
    modifier_levels,
    trait_costs,
)
from engine.sheet.rows import Learned, Modifier, Row, Spell, Trait
from engine.sheet.skills import ratings, relative_text
from engine.sheet.spell_costs import cost_for, healing_of, is_plain_cost, saving, upkeep_for
from engine.sheet.tree import is_group, leaves, walk
from engine.sheet.weapons import Attack, attacks
from engine.text import capitalized, number, plural, signed, weight
from engine.translation import _

POINTS, LEVEL, _PAGE = (
    TableColumn(_("Pts"), 26, 1),
    TableColumn(_("Level"), 28, 1, bold=True),
    TableColumn(_("Page"), 53),
)
AMOUNT = TableColumn("", 40, 1, bold=True)
_LETTERS_OF_PAGES = 10
TRAITS = (TableColumn(_("Traits")), POINTS, _PAGE)
SKILLS = (TableColumn(_("Skills")), LEVEL, TableColumn(_("Rel."), 36), POINTS, _PAGE)
EQUIPMENT = (
    TableColumn(_("Equipment")),
    TableColumn(_("Qty"), 26, 1),
    TableColumn(_("Weight"), 46, 1),
    TableColumn(_("Cost"), 50, 1),
)
MELEE = (
    TableColumn(_("Melee")),
    LEVEL,
    TableColumn(_("Damage"), 100),
    TableColumn(_("Reach"), 44),
    TableColumn(_("Parry"), 36),
    TableColumn(_("Block"), 36),
    TableColumn("ST", 30),
    _PAGE,
)
RANGED = (
    TableColumn(_("Ranged")),
    LEVEL,
    TableColumn(_("Damage"), 100),
    TableColumn(_("Acc"), 26),
    TableColumn(_("Range"), 62),
    TableColumn(_("RoF"), 28),
    TableColumn(_("Shots"), 44),
    TableColumn(_("Bulk"), 26),
    TableColumn(_("Rcl"), 24),
    TableColumn("ST", 30),
)
SPELLS = (
    TableColumn(_("Spells")),
    LEVEL,
    POINTS,
    TableColumn(_("College"), 70),
    TableColumn(_("Class"), 52),
    TableColumn(_("Cast"), 60),
    TableColumn(_("Keep"), 48),
    TableColumn(_("Time"), 46),
    TableColumn(_("Duration"), 58),
    _PAGE,
)
BRIEF_SPELLS = (TableColumn(_("Spells")), LEVEL, TableColumn(_("Cast"), 58))
LOAD = (
    TableColumn(_("Encumbrance")),
    TableColumn(_("Up to"), 46, 1),
    TableColumn(_("Move"), 28, 1),
    TableColumn(_("Dodge"), 32, 1),
)
BODY = (
    TableColumn(_("Body")),
    TableColumn(_("Roll"), 30, 1),
    TableColumn(_("Hit"), 20, 1),
    TableColumn("DR", 56, 1, bold=True),
)


def _references(row: Row) -> tuple[str, str]:
    """Those that fit in the column, and the others."""
    first, *others = map(str.strip, row.reference.split(","))
    every = ", ".join([first, *others])
    return (every, "") if len(every) <= _LETTERS_OF_PAGES else (first, ", ".join(others))


def _pages(row: Row) -> str:
    return _references(row)[0]


def _notes(row: Row) -> str:
    others = _references(row)[1]
    return _joined(row.notes, others and _("also {pages}").format(pages=others))


def _modifier(modifier: Modifier, trait: Trait) -> str:
    times = modifier_levels(modifier, trait)
    name = f"{modifier.name} {number(times)}" if modifier.levels or modifier.per_trait_level else modifier.name
    cost = modifier_cost_words(modifier.but(cost=modifier.cost * times))
    return _joined(_("{name} (cost {cost})").format(name=name, cost=cost) if cost else name, modifier.notes)


def _joined(*texts: str) -> str:
    return "; ".join(filter(None, texts))


def frequency_text(roll: int) -> str:
    return _("constantly") if roll >= 18 else _("{roll} or less").format(roll=roll)


def trait_rows(sheet: Sheet) -> Iterator[TableRow]:
    for trait, depth in walk(sheet.traits):
        name = trait.name + (f" {number(trait.levels)}" if trait.levels else "")
        if trait.self_control:
            name += " " + _("(no roll)") if trait.self_control == NO_SELF_CONTROL_ROLL else f" ({trait.self_control})"
        if trait.frequency:
            name += f" ({frequency_text(trait.frequency)})"
        if not trait.enabled:
            name = _("{name} (off)").format(name=name)
        chosen = [_modifier(each, trait) for each in trait.modifiers if each.enabled]
        cells = name, number(trait_costs(sheet)[trait.id].value), _pages(trait)
        yield TableRow(cells, _joined(*chosen, _notes(trait)), depth, is_group(trait))


def rated(sheet: Sheet, row: Learned) -> tuple[str, str]:
    rating = ratings(sheet).of(row)
    return (str(rating.level.whole), relative_text(sheet, row, rating)) if rating else ("–", "")


def _group(row: Row, depth: int) -> TableRow:
    return TableRow([row.name], row.notes, depth, heading=True)


def skill_rows(sheet: Sheet) -> Iterator[TableRow]:
    for skill, depth in walk(sheet.skills):
        name = skill.but(name=f"{skill.name}/TL{skill.tech_level}").title if skill.tech_level else skill.title
        cells = name, *rated(sheet, skill), number(skill.points), _pages(skill)
        yield _group(skill, depth) if is_group(skill) else TableRow(cells, _notes(skill), depth)


def spell_cost(sheet: Sheet, spell: Spell) -> str:
    return cost_for(spell, spell.cost, rating.level.whole if (rating := ratings(sheet).of(spell)) else 0)


def spell_rows(sheet: Sheet) -> Iterator[TableRow]:
    by_energy = {each.weapon.owner for each in attacks(sheet).values() if each.damage.is_per_energy}
    has_savings = False
    for spell, depth in walk(sheet.spells):
        cells = spell.title, rated(sheet, spell)[0], number(spell.points), ", ".join(spell.tags), spell.spell_class
        level = rating.level.whole if (rating := ratings(sheet).of(spell)) else 0
        rest = cost_for(spell, spell.cost, level), upkeep_for(spell, level), spell.time, spell.duration, _pages(spell)
        has_savings |= bool(saving(spell, level))
        is_reduced = saving(spell, level) and is_plain_cost(spell, spell.cost)
        is_by_energy = is_reduced and (spell.id in by_energy or healing_of(sheet, spell))
        energy = _("its effect goes by the full {cost} energy").format(cost=spell.cost) if is_by_energy else ""
        detail = _joined(spell.resist and _("Resisted by {score}").format(score=spell.resist), energy, _notes(spell))
        yield _group(spell, depth) if is_group(spell) else TableRow(cells + rest, detail, depth)
    key = [
        _("Costs have high skill counted. Where one says “less 1”, work out the total first, and then take that off.")
    ] * has_savings
    if any("#" in each.cost + each.maintain + each.time + each.duration for each in leaves(sheet.spells)):
        key.append(_("# means that the book has exceptions."))
    if key:
        yield TableRow([_("Key")], " ".join(key))


def attack_row(attack: Attack) -> TableRow:
    weapon = attack.weapon
    start = (
        attack.title if attack.ready else _("{name} (not ready)").format(name=attack.title),
        str(attack.level.whole) if attack.level else "–",
        str(attack.damage),
    )
    if weapon.ranged:
        rest = attack.accuracy, attack.range, weapon.rate_of_fire, attack.shots, attack.bulk, attack.recoil
        return TableRow((*start, *rest, attack.strength), weapon.notes)
    parry = f"{attack.parry.whole}{attack.parry_marks}" if attack.parry else "–"
    return TableRow(
        (
            *start,
            attack.reach,
            parry,
            str(attack.block.whole) if attack.block else "–",
            attack.strength,
            _pages(weapon),
        ),
        weapon.notes,
    )


def equipment_rows(sheet: Sheet) -> Iterator[TableRow]:
    for item, depth in walk(sheet.equipment):
        pounds, cost = total_weight(item), total_cost(item)
        cells = item.name if item.carried else _("{name} (not carried)").format(name=item.name), number(item.quantity)
        chosen = [each.name for each in item.modifiers if each.enabled]
        rated = f"ST {item.rated_st}" if item.rated_st else ""
        uses = (
            plural("{left} of {count} use", "{left} of {count} uses", item.max_uses, left=item.uses)
            if item.max_uses
            else ""
        )
        totals = weight(pounds, sheet.metric) if pounds else "", f"${number(cost)}" if cost else ""
        yield TableRow(
            cells + totals,
            _joined(*chosen, *(bonus_words(sheet, each) for each in item.bonuses), rated, uses, item.notes),
            depth,
            is_group(item),
        )
    if sheet.money:
        yield TableRow((_("Money"), "", "", f"${number(sheet.money)}"), heading=True)
    if sheet.equipment:
        yield TableRow((_("Carried"), "", weight(carried_weight(sheet).value, sheet.metric)), heading=True)


def situation_rows(sheet: Sheet, reactions: bool) -> Iterator[TableRow]:
    for (is_reaction, words), terms in situations(sheet).items():
        if is_reaction == reactions:
            yield TableRow((capitalized(words), signed(sum(amount for _name, amount in terms))))
