"""Attacks that are part of an item, a trait, a skill or a spell, and go where it goes."""

from collections.abc import Sequence
from typing import Any

from engine.dice import Dice
from engine.sheet.damage import Damage, Muscle, parse_damage
from engine.sheet.damage_types import DamageType
from engine.sheet.model import Sheet
from engine.sheet.rows import Bonus, Default, Item, Row, Weapon
from engine.sheet.tree import leaves, rebuilt, replaced, walk
from engine.translation import _
from engine.values import new_id


def attacks_of(sheet: Sheet, rows: Sequence[Row]) -> tuple[Weapon, ...]:
    owners = {row.id for row, _depth in walk(rows)}
    return tuple(weapon for weapon in leaves(sheet.weapons) if weapon.owner in owners)


def with_owners(sheet: Sheet, table: str, rows: tuple[Any, ...]) -> Sheet:
    """The sheet with these rows. An attack goes with its row, and follows a change to a name that they share."""
    changed = sheet.with_field(table, rows)
    if not sheet.weapons:
        return changed
    before, after = ({row.id: row.name for row, _depth in walk(each)} for each in (getattr(sheet, table), rows))

    def follow(weapon: Weapon) -> list[Weapon]:
        if weapon.owner not in before or before[weapon.owner] == after.get(weapon.owner):
            return [weapon]
        if weapon.owner not in after:
            return []
        return [weapon.but(name=after[weapon.owner]) if weapon.name == before[weapon.owner] else weapon]

    return changed.but(weapons=rebuilt(sheet.weapons, follow))


def with_damage_parts(text: str, muscle: Muscle | None, dice: Dice, kind: DamageType | None) -> str:
    """A damage with new dice and a new type. Its divisor stays, and all that follows the type."""
    old = parse_damage(text)
    old = old if old.dice else Damage(rest=f" {text.strip()}".rstrip())
    return str((old if kind == old.type else old.with_type(kind)).but(muscle=muscle, dice=dice))


def shield_bonus(item: Item) -> float:
    return sum(each.amount for each in item.bonuses if (each.kind, each.target) == ("stat", "db"))


def with_shield_bonus(sheet: Sheet, item: Item, amount: float) -> Sheet:
    """A new shield can block and bash, with the Shield skill."""
    others = tuple(each for each in item.bonuses if (each.kind, each.target) != ("stat", "db"))
    shield = item.but(bonuses=(*others, Bonus("stat", "db", amount)) if amount else others)
    sheet = sheet.but(equipment=replaced(sheet.equipment, shield))
    if not amount or attacks_of(sheet, [item]):
        return sheet
    defaults = Default("skill", "Shield"), Default("stat", "dx", -4)
    bash = Weapon(new_id(), item.name, usage=_("bash"), damage="thr cr", defaults=defaults, owner=item.id)
    return sheet.but(weapons=(*sheet.weapons, bash.but(reach="1", block="0")))
