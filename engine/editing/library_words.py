"""What a library entry is, and what it would do to a sheet, in words."""

from collections.abc import Iterator
from typing import Any

from engine.editing.need_words import need_words, unmet_sentences
from engine.editing.notation import default_text
from engine.editing.words import bonus_words, modifier_cost_words
from engine.files.gcs.amounts import amount, pounds, text
from engine.files.gcs.library.choices import Rule
from engine.files.gcs.library.index import Entry, Kind
from engine.files.gcs.library.offer import Offer
from engine.files.gcs.library.option import Option
from engine.sheet.armor import protection
from engine.sheet.encumbrance import carried_weight, encumbrance, gear_cost, total_cost, total_weight, unit_cost
from engine.sheet.model import Sheet
from engine.sheet.parts import torso
from engine.sheet.points import points_earned, points_spent, points_words
from engine.sheet.rows import Item, ItemModifier, Learned, Modifier, Spell
from engine.sheet.skills import ratings
from engine.sheet.stats import stat, stat_name
from engine.sheet.tree import leaves
from engine.sheet.weapons import attacks, best_defense
from engine.text import capitalized, listed, number, plural, signed, weight
from engine.translation import _

KIND_NAMES: dict[Kind, tuple[str, str]] = {
    "traits": (_("Trait"), _("Traits")),
    "skills": (_("Skill"), _("Skills")),
    "spells": (_("Spell"), _("Spells")),
    "equipment": (_("Gear"), _("Gear")),
    "modifiers": (_("Trait mod."), _("Modifiers for traits")),
    "item modifiers": (_("Gear mod."), _("Modifiers for gear")),
    "templates": (_("Template"), _("Templates and lenses")),
    "characters": (_("Monster"), _("Monsters and NPCs")),
}
_SCORES = ("st", "dx", "iq", "ht", "hp", "will", "per", "fp", "speed", "move", "sm")
_MOST_LISTED = 40


def cost_of(entry: Entry, metric: bool = False) -> str:
    """Its cost, its difficulty, or its price and weight."""
    row = entry.listing
    if row.children and not (row.base_value or row.value):
        return plural("{count} row", "{count} rows", len(row.children))
    if entry.kind == "equipment":
        price, mass = text(row.base_value or row.value), text(row.base_weight or row.weight)
        said = [f"${number(amount(price))}" if price else "", weight(pounds(mass), metric) if mass else ""]
        return ", ".join(filter(None, [*said, f"TL{text(row.tech_level)}" if row.tech_level else ""]))
    if row.difficulty:
        score, _slash, difficulty = row.difficulty.rpartition("/")
        return f"{score.upper() if len(score) == 2 else capitalized(score) or 'Tech'}/{difficulty.upper()}"
    if row.points_per_level:
        each = _("{points} a level").format(points=number(row.points_per_level))
        return f"{number(row.base_points)} + {each}" if row.base_points else each
    if entry.kind == "traits":
        return points_words(row.calc.points if row.calc and row.calc.points is not None else row.base_points)
    return text(row.cost_adj or row.cost) if row.total_points is None else points_words(row.total_points)


def rule_words(rule: Rule, tally: float) -> str:
    """`15 of 60 points`."""
    limits = {"at least": _("at least {}"), "at most": _("at most {}"), "is not": _("anything but {}")}
    if not rule.compare:
        return _("{count} chosen").format(count=number(tally))
    form = _("{tally} of {wanted} points") if rule.of_points else _("{tally} of {wanted} chosen")
    return form.format(tally=number(tally), wanted=limits.get(rule.compare, "{}").format(number(rule.amount)))


def option_cost(option: Option) -> str:
    row = option.row
    if isinstance(row, Modifier):
        return modifier_cost_words(row)
    if isinstance(row, ItemModifier):
        return text(option.data.get("cost", ""))
    return f"${number(sum(map(total_cost, option.rows())))}" if isinstance(row, Item) else number(option.points())


def _labelled(**parts: str) -> str:
    return "; ".join(f"{label} {value}" for label, value in parts.items() if value)


def row_lines(sheet: Sheet, option: Option) -> Iterator[str]:
    """All that one row says."""
    row: Any = option.row
    yield row.notes
    if isinstance(row, Spell):
        yield "; ".join(filter(None, [", ".join(row.tags), row.spell_class, row.resist]))
        times = {_("Cast"): row.cost, _("Keep"): row.maintain, _("Time"): row.time, _("Lasts"): row.duration}
        yield _labelled(**times)
    if isinstance(row, Learned) and row.defaults:
        yield _("Defaults: {names}").format(names=listed([default_text(sheet, each) for each in row.defaults]))
    if isinstance(row, Item) and option.children and (unit_cost(row) or row.weight):
        yield f"${number(total_cost(row))}, {weight(total_weight(row), sheet.metric)}"
    yield from (capitalized(bonus_words(sheet, each)) for each in row.bonuses[:_MOST_LISTED])
    for each in option.weapons[:_MOST_LISTED]:
        figures = {_("reach"): each.reach, _("parry"): each.parry, "Acc": each.accuracy, _("range"): each.range}
        yield f"{each.usage or each.name}: {each.damage}; {_labelled(**figures, ST=each.strength)}".strip("; ")
    if needs := getattr(row, "needs", ()):
        yield _("Needs {what}.").format(what="; ".join(need_words(sheet, each) for each in needs))


def _outline(options: list[Option], depth: int = 0) -> Iterator[str]:
    for each in (each for each in options if each.children):
        inner = listed([one.title for one in each.children if not one.children], _MOST_LISTED if not each.rule else 6)
        yield f"{'  ' * depth}{each.title.rstrip(':')}{':' if inner else ''} {inner}"
        yield from _outline(each.children, depth + 1)


def offer_lines(sheet: Sheet, offer: Offer) -> list[str]:
    single = offer.roots[0] if len(offer.roots) == 1 else None
    lines = list(row_lines(sheet, single)) if single else [listed([e.title for e in offer.roots if not e.children], 80)]
    modifiers = [each for top in (single.modifiers if single else ()) for each in top.walk() if not each.children]
    if names := [f"{e.title} ({cost})" if (cost := option_cost(e)) else e.title for e in modifiers[:_MOST_LISTED]]:
        lines.append(_("Modifiers: {names}").format(names=", ".join(names)))
    return list(filter(None, [*lines, *_outline(offer.roots), offer.notes[:2000]]))


def _figures(sheet: Sheet) -> dict[str, str]:
    found = {stat_name(sheet, key): number(stat(sheet, key).value) for key in _SCORES}
    found["Dodge"] = str(encumbrance(sheet).dodge.whole)
    for key, name in (("parry", _("Parry")), ("block", _("Block"))):
        found[name] = str(best.whole) if (best := best_defense(sheet, key)) else _("none")
    return found | {
        "DR": protection(sheet)[torso(sheet).location.id].text,
        _("Gear"): f"${number(gear_cost(sheet))}",
        _("Load"): f"{weight(round(carried_weight(sheet).value, 2), sheet.metric)} ({encumbrance(sheet).name})",
    }


def _blows(sheet: Sheet) -> dict[str, str]:
    return {key: f"{e.title} {e.level.whole if e.level else ''}: {e.damage}" for key, e in attacks(sheet).items()}


def effects(before: Sheet, after: Sheet) -> list[str]:
    """The points first, then the figures, levels and attacks that would change."""
    had, spent, earned = points_spent(before).value, points_spent(after).value, points_earned(after).value
    total = (
        _("{spent} of {earned} spent").format(spent=number(spent), earned=number(earned)) if earned else number(spent)
    )
    change = plural("{change} point", "{change} points", abs(spent - had), change=signed(spent - had))
    old = _figures(before)
    changed = [f"{name} {old[name]} → {now}" for name, now in _figures(after).items() if old.get(name, now) != now]
    levels = []
    for row in (*leaves(after.skills), *leaves(after.spells)):
        was, rating = ratings(before).of(row), ratings(after).of(row)
        if rating and (not was or was.level.whole != rating.level.whole):
            levels.append(f"{row.title} {f'{was.level.whole} → ' if was else ''}{rating.level.whole}")
    blows, same = _blows(after), _blows(before).items()
    known = set(unmet_sentences(before))
    unmet = [each for each in unmet_sentences(after) if each not in known]
    lines = [f"{change}: {total}" if spent != had else "", ", ".join(changed), listed(levels, _MOST_LISTED)]
    return list(
        filter(None, [*lines, listed([text for key, text in blows.items() if (key, text) not in same]), *unmet[:6]])
    )
