"""The tables of weapons and equipment."""

from typing import Any

from engine.editing import notation
from engine.editing.attacks_of_rows import shield_bonus
from engine.editing.columns import (
    NAME,
    NOTES,
    PAGE,
    Column,
    Table,
    bonuses_column,
    defaults_column,
    figure_column,
    flag_column,
    number_column,
    sheet_table,
    text_column,
)
from engine.errors import Refusal
from engine.sheet.encumbrance import total_cost, total_weight
from engine.sheet.figure import Figure
from engine.sheet.model import Sheet
from engine.sheet.rows import Default, Item, ItemModifier, Weapon
from engine.sheet.stats import with_shield
from engine.sheet.tree import replaced, row_by_id, walk
from engine.sheet.weapons import attacks
from engine.text import number, parse_weight, weight
from engine.translation import _

_USUAL_PARRY = "0"  # which a weapon is given unasked, and loses unasked
_SHOOTING = (
    "bow",
    "crossbow",
    "guns",
    "gunner",
    "beam weapons",
    "sling",
    "blowpipe",
    "thrown weapon",
    "throwing",
    "innate attack",
)


def owners(sheet: Sheet) -> dict[str, str]:
    tables = (sheet.equipment, sheet.traits, sheet.skills, sheet.spells)
    return {row.id: row.name for table in tables for row, _depth in walk(table)}


def _read_owner(sheet: Sheet, weapon: Weapon, text: str) -> Weapon:
    found = [key for key, name in owners(sheet).items() if name.lower() == text.strip().lower()]
    if text.strip() and not found:
        raise Refusal(_("No item, trait, skill or spell is called “{text}”.").format(text=text.strip()[:40]))
    return weapon if weapon.owner in found else weapon.but(owner=found[0] if text.strip() else "")


def with_defaults(weapon: Weapon, defaults: tuple[Default, ...]) -> Weapon:
    """A weapon's first skill suggests whether it parries, blocks or shoots."""
    changed = weapon.but(defaults=defaults)
    if weapon.defaults or not changed.defaults or weapon.parry or weapon.block or weapon.ranged:
        return changed
    skill = changed.defaults[0].name.lower()
    if skill in _SHOOTING:
        return changed.but(ranged=True)
    return changed.but(block="0") if skill in ("shield", "cloak") else changed.but(parry=_USUAL_PARRY)


def _defense_column(title: str, key: str) -> Column:
    def figure(sheet: Sheet, weapon: Weapon) -> tuple[Figure | None, str]:
        defense = getattr(attacks(sheet)[weapon.id], key)
        return defense and with_shield(sheet, defense), "defense"

    return Column(
        title, figure_column(title, figure).show, width=7, numeric=True, derived=True, figure=figure, key=f"{key} level"
    )


def _ranged_column(title: str, field: str, width: int) -> Column:
    def read(_sheet: Sheet, weapon: Weapon, text: str) -> Weapon:
        changed = weapon.with_field(field, text.strip())
        ranged = bool(changed.range or changed.accuracy or changed.rate_of_fire)
        return changed.but(ranged=ranged, parry="" if ranged and weapon.parry == _USUAL_PARRY else weapon.parry)

    return text_column(title, field, width).but(read=read)


WEAPONS = sheet_table(
    "weapons",
    _("Weapons"),
    Weapon,
    _("No weapons yet. Type a name, then Tab to its damage (sw+1 cut) and skill. The first is the main attack."),
    NAME,
    text_column(_("Usage"), "usage", 7),
    text_column(_("Damage"), "damage", 9, hint=_("sw+1 cut, thr imp, 2d+2(2) pi")),
    defaults_column(_("Skill"), _("Broadsword; Shortsword-2; DX-5")).but(
        read=lambda sheet, row, text: with_defaults(row, notation.parse_defaults(sheet, text, row.defaults)), width=11
    ),
    text_column(_("Parry ±"), "parry", 5, hint=_("0, -1, 0U, 0F or No")).but(
        show=lambda _sheet, row: row.parry or "No"
    ),
    Column(
        _("Deals"),
        lambda sheet, row: str(attacks(sheet)[row.id].damage),
        width=10,
        derived=True,
        key="deals",
        working=lambda sheet, row: attacks(sheet)[row.id].damage_working,
    ),
    figure_column(
        _("Level"), lambda sheet, row: (attacks(sheet)[row.id].level, attacks(sheet)[row.id].stat), width=6.5
    ),
    _defense_column(_("Parry"), "parry"),
    _defense_column(_("Block"), "block"),
    text_column(_("Block ±"), "block", 5, hint=_("0 for a shield; empty for no block")),
    text_column(_("Reach"), "reach", 5, working=lambda sheet, row: attacks(sheet)[row.id].reach),
    text_column(_("ST"), "strength", 4),
    _ranged_column(_("Acc"), "accuracy", 4),
    _ranged_column(_("Range"), "range", 9).but(working=lambda sheet, row: attacks(sheet)[row.id].range),
    _ranged_column(_("RoF"), "rate_of_fire", 4),
    text_column(_("Shots"), "shots", 6),
    text_column(_("Bulk"), "bulk", 4),
    text_column(_("Rcl"), "recoil", 4),
    number_column(_("Per die"), "per_die", -100, 100),
    Column(
        _("Part of"),
        lambda sheet, row: owners(sheet).get(row.owner, _("(removed)")) if row.owner else "",
        _read_owner,
        14,
        derived=True,
        hint=_("The item or trait that must be in use for it"),
        choices=lambda sheet: list(owners(sheet).values()),
        key="owner",
    ),
    NOTES,
    PAGE,
).but(
    core=("name", "damage", "defaults", "level"),
    roomy=("deals", "parry level", "block level", "reach", "range", "notes"),
    beside=lambda _sheet, row: row.usage,
    beside_matters=True,
)


def _item_details(_sheet: Sheet, item: Item) -> str:
    armor = [f"DR {number(each.amount)}" for each in item.bonuses if each.kind == "dr" and each.amount > 0]
    shield = [f"DB {number(shield_bonus(item))}"] if shield_bonus(item) else []
    return ", ".join([*armor[:1], *shield, *(each.name for each in item.modifiers if each.enabled)])


EQUIPMENT = sheet_table(
    "equipment",
    _("Gear"),
    Item,
    _("No gear yet. Click Add, or start typing a name. Its form makes it armor, a shield or a weapon."),
    NAME,
    number_column(_("Qty"), "quantity", 0, 10**9, blank=1, for_groups=True, width=3).but(
        show=lambda _sheet, row: number(row.quantity)
    ),
    Column(
        _("Weight"),
        lambda sheet, row: weight(row.weight, sheet.metric) if row.weight else "",
        lambda sheet, row, text: row.but(weight=parse_weight(text.strip() or "0", sheet.metric)),
        6.5,
        key="weight",
        amount=lambda row: row.weight,
        numeric=True,
        for_groups=True,
        hint=_("Of one: 2 lb, 500 g"),
    ),
    number_column(_("Cost"), "cost", 0, for_groups=True, width=4.5),
    bonuses_column(_("Armor and bonuses"), for_groups=True),
    flag_column(_("Carried"), "carried", for_groups=True),
    flag_column(_("In use"), "equipped", for_groups=True, hint=_("Worn or ready, so that its bonuses count")),
    Column(
        _("Total weight"),
        lambda sheet, row: weight(total_weight(row), sheet.metric),
        key="total weight",
        amount=total_weight,
        read=None,
        width=8,
        numeric=True,
        derived=True,
        for_groups=True,
    ),
    Column(
        _("Total cost"),
        lambda _sheet, row: number(total_cost(row)),
        key="total cost",
        amount=total_cost,
        read=None,
        width=8,
        numeric=True,
        derived=True,
        for_groups=True,
    ),
    Column(
        _("Modifiers"),
        lambda _sheet, row: "; ".join(each.name for each in row.modifiers if each.enabled),
        width=14,
        derived=True,
        for_groups=True,
        hint=_("Ctrl+M changes them."),
        key="modifiers",
    ),
    number_column(_("Uses"), "uses", 0, 10**9, whole=True, hint=_("That are left")),
    number_column(_("Of"), "max_uses", 0, 10**9, whole=True, hint=_("Uses when it is full")),
    number_column(_("Rated ST"), "rated_st", 0, 10**6, whole=True, hint=_("A bow’s or crossbow’s own ST")),
    NOTES,
    PAGE,
).but(
    core=("name", "quantity", "weight", "cost", "equipped"),
    roomy=("carried", "total weight", "total cost", "notes"),
    stepped="quantity",
    beside=_item_details,
)


def is_idle(sheet: Sheet, row: Any) -> bool:
    """Whether a row is switched off, left behind or not ready."""
    if isinstance(row, Weapon) and row.children is None:
        return not attacks(sheet)[row.id].ready
    return not getattr(row, "enabled", True) or not getattr(row, "carried", True)


def _change_column(title: str, field: str) -> Column:
    def read(sheet: Sheet, row: ItemModifier, text: str) -> ItemModifier:
        return row.with_field(
            field, notation.parse_change(text, getattr(row, field), sheet.metric if field == "weight" else None)
        )

    return Column(
        title,
        lambda _sheet, row: notation.change_text(getattr(row, field), field == "weight"),
        read,
        width=9,
        numeric=True,
        amount=lambda row: getattr(row, field).amount,
        key=field,
        hint=_("x2/3, +20% or +2 lb") if field == "weight" else _("+3 CF, x2, +20% or +50"),
    )


def item_modifiers_of(item_id: str) -> Table:
    """The modifiers of one item, those that are switched off too."""

    def item(sheet: Sheet) -> Item:
        return row_by_id(sheet.equipment, item_id) or Item(item_id)

    columns = (
        NAME,
        _change_column(_("Cost"), "cost"),
        _change_column(_("Weight"), "weight"),
        flag_column(_("On"), "enabled"),
        bonuses_column(_("Bonuses")),
        NOTES,
    )
    return Table(
        "item modifiers",
        _("Modifiers"),
        row_type=ItemModifier,
        columns=columns,
        owner=item_id,
        rows=lambda sheet: item(sheet).modifiers,
        with_rows=lambda sheet, rows: sheet.but(equipment=replaced(sheet.equipment, item(sheet).but(modifiers=rows))),
        when_empty=_("No modifiers yet. Start typing a name, then Tab to its cost (+3 CF) and weight (x2/3)."),
        core=("name", "cost", "weight", "enabled"),
        roomy=("notes",),
    )
