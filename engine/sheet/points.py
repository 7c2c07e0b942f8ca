"""What a character costs."""

from collections.abc import Sequence
from math import ceil, floor, prod
from typing import Literal

from engine.limits import bounded
from engine.sheet.bonuses import bonuses_to
from engine.sheet.figure import Figure, figure
from engine.sheet.model import Sheet
from engine.sheet.rows import CostUnit, Modifier, Trait
from engine.sheet.stats import definitions, score
from engine.sheet.tree import leaves, walk
from engine.text import number, plural
from engine.translation import _
from engine.values import per_value

NO_SELF_CONTROL_ROLL = 1
# Cost multipliers (B121, B36). The numbers between the usual four are GCS's.
SELF_CONTROL = {
    NO_SELF_CONTROL_ROLL: 2.5, 6: 2, 7: 1.83, 8: 1.67, 9: 1.5, 10: 1.33, 11: 1.17, 12: 1, 13: 0.83, 14: 0.67, 15: 0.5,
}  # fmt: skip
FREQUENCY = {6: 0.5, 9: 1, 12: 2, 15: 3, 18: 4}
DEEPEST_DISCOUNT = -80  # percent (B101)
Category = Literal["attributes", "ancestry", "advantages", "disadvantages", "quirks", "skills", "spells"]
CATEGORIES: dict[Category, str] = {
    "attributes": _("Attributes"),
    "ancestry": _("Ancestry"),
    "advantages": _("Advantages"),
    "disadvantages": _("Disadvantages"),
    "quirks": _("Quirks"),
    "skills": _("Skills"),
    "spells": _("Spells"),
}


def stat_cost(sheet: Sheet, key: str) -> int:
    definition = definitions(sheet)[key]
    percent = sum(amount for _, amount in bonuses_to(sheet, "cost", key))
    if key != "hp" or sheet.progression != "kyos":
        percent -= definition.size_discount * max(0, score(sheet, "sm"))
    return ceil(round(sheet.bought.get(key, 0) * definition.cost * (1 + max(DEEPEST_DISCOUNT, percent) / 100), 6))


def trait_cost(trait: Trait) -> Figure:
    """Of a trait that is on no sheet yet."""
    return _cost(trait, (), False, {})


def _cost(trait: Trait, inherited: Sequence[Modifier], multiplying: bool, costs: dict[str, Figure]) -> Figure:
    """A group passes its modifiers down to the traits in it. Each cost is also put in `costs`."""
    if not trait.enabled:
        costs |= {row.id: figure(_("switched off"), 0) for row, _depth in walk([trait])}
        return costs[trait.id]
    modifiers = [*inherited, *(each for each in trait.modifiers if each.enabled)] if trait.modifiers else inherited
    if trait.children is None:
        cost = _modified_cost(trait, modifiers, multiplying)
    else:
        cost = _group_cost(trait, sorted(_cost(each, modifiers, multiplying, costs).value for each in trait.children))
    costs[trait.id] = cost.plus((_("adjustment"), trait.adjustment)) if trait.adjustment else cost
    return costs[trait.id]


def _rounded(trait: Trait, points: float) -> int:
    return floor(round(points, 4)) if trait.round_down else ceil(round(points, 4))


def _group_cost(group: Trait, costs: list[float]) -> Figure:
    saving = sum(_rounded(group, cost / 5) - cost for cost in costs[:-1]) if group.alternatives else 0
    return figure(_("traits in the group"), sum(costs), [(_("alternatives"), saving)])


def modifier_levels(modifier: Modifier, trait: Trait) -> float:
    """The number of times that its cost counts."""
    return (trait.levels if modifier.per_trait_level else modifier.levels) or 1


def _modified_cost(trait: Trait, modifiers: Sequence[Modifier], multiplying: bool) -> Figure:
    def amounts(unit: CostUnit, *affects: str) -> list[float]:
        return [m.cost * modifier_levels(m, trait) for m in modifiers if m.unit == unit and m.affects in affects]

    def scaled(points: float, part: str) -> float:
        percents = amounts("percent", "total", part)
        if multiplying:
            points *= 1 + sum(each for each in percents if each > 0) / 100
            percents = [each for each in percents if each < 0]
        return points * (1 + max(DEEPEST_DISCOUNT, sum(percents)) / 100)

    levels = trait.levels or 0
    listed = figure(_("base"), trait.points, [(_("levels"), trait.per_level * levels)])
    cost = listed.value
    if not (modifiers or trait.self_control or trait.frequency or cost % 1):
        return listed
    if modifiers:
        cost = scaled(trait.points + sum(amounts("points", "total", "base")), "base")
        cost += scaled((trait.per_level + sum(amounts("points", "levels"))) * levels, "levels")
        cost *= bounded(prod(amounts("times", "total", "base", "levels")))
    controlled = cost * SELF_CONTROL.get(trait.self_control, 1)
    appearing = controlled * FREQUENCY.get(trait.frequency, 1)
    return listed.plus(
        (_("modifiers"), round(cost - listed.value, 6)),
        (_("self-control"), round(controlled - cost, 6)),
        (_("frequency"), round(appearing - controlled, 6)),
        (_("rounding"), round(_rounded(trait, appearing) - appearing, 6)),
    )


@per_value
def trait_costs(sheet: Sheet) -> dict[str, Figure]:
    """The cost of every trait and group by id, with the modifiers of the groups around it."""
    costs: dict[str, Figure] = {}
    for trait in sheet.traits:
        _cost(trait, (), sheet.multiply_modifiers, costs)
    return costs


@per_value
def spending(sheet: Sheet) -> dict[Category, float]:
    """Points by category."""
    spent = dict.fromkeys(CATEGORIES, 0.0)
    costs = trait_costs(sheet)

    def sort_out(traits: Sequence[Trait]) -> None:
        for trait in traits:
            cost = costs[trait.id].value
            if trait.counts_as in ("ancestry", "attributes"):
                spent[trait.counts_as] += cost
            elif trait.children and not (trait.counts_as or trait.alternatives or trait.adjustment):
                sort_out(trait.children)
            else:
                spent["quirks" if cost == -1 else "disadvantages" if cost < 0 else "advantages"] += cost

    sort_out(sheet.traits)
    spent["attributes"] += sum(stat_cost(sheet, key) for key in definitions(sheet) if key != "fp" or sheet.has_fp)
    spent["skills"] = sum(skill.points for skill in leaves(sheet.skills))
    spent["spells"] = sum(spell.points for spell in leaves(sheet.spells))
    return spent


def points_spent(sheet: Sheet) -> Figure:
    first, *rest = ((CATEGORIES[category], points) for category, points in spending(sheet).items())
    return figure(*first, [*rest, (_("adjustment"), sheet.adjustments.get("points", 0))])


def points_earned(sheet: Sheet) -> Figure:
    return figure(_("starting points"), sheet.budget, [(_("awards"), sum(award.points for award in sheet.awards))])


def points_words(points: float) -> str:
    return plural("{count} point", "{count} points", points)


def points_text(sheet: Sheet) -> str:
    spent, earned = points_spent(sheet).value, points_earned(sheet).value
    if earned:
        return plural("{spent} of {count} point", "{spent} of {count} points", earned, spent=number(spent))
    return points_words(spent)
