"""GCS traits, skills, spells, equipment and weapons as our rows."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import floor
from typing import Any, Literal

from engine.files.gcs import schema
from engine.files.gcs.amounts import amount, change_from, multiplies, pounds, text
from engine.files.gcs.features import Fill, bonus_from, dr_bonuses, own_stat_key, pattern, self_control_bonus
from engine.files.gcs.prereqs import needs_from
from engine.files.reconciling import Stored, StoredAttack
from engine.sheet.armor import FLEXIBLE
from engine.sheet.rows import (
    Bonus,
    Change,
    CostUnit,
    Default,
    Difficulty,
    Grouping,
    Item,
    ItemModifier,
    Modifier,
    Need,
    Skill,
    Spell,
    StrengthSource,
    Trait,
    Weapon,
)
from engine.sheet.unarmed import NATURAL_ATTACKS
from engine.text import number, signed
from engine.translation import _

STOCK_BODY = frozenset(("skull", "face", "neck", "torso", "vitals", "groin", "arm", "hand", "leg", "foot"))
PLACEHOLDER = re.compile(r"@(?! )([^@\n]{1,200})(?<! )@(?![\w-]+\.[a-z]{2})")  # but not prices or mail addresses
_ID = re.compile(r"[\w-]{17,36}", re.ASCII)
_DIFFICULTIES: dict[str, Difficulty] = {"e": "E", "a": "A", "h": "H", "vh": "VH", "w": "W"}
_AFFECTS: dict[str, Literal["base", "levels"]] = {"base": "base", "leve": "levels"}
_PLAIN_AMOUNT = re.compile(r"[+-]?[\d.,]* ?[a-z#]{0,3}", re.IGNORECASE)
STRENGTHS: dict[str, StrengthSource] = {"lift": "lifting", "tk": "telekinesis", "iq": "iq"}
GROUPINGS: dict[str, Grouping] = {
    "meta_trait": "one trait",
    "ancestry": "ancestry",
    "race": "ancestry",
    "attributes": "attributes",
}


def _unfilled(written: str) -> str:
    """A placeholder that nobody has filled in stands as plain words."""
    return PLACEHOLDER.sub(r"\1", written) if "@" in written else written


def filler(replacements: dict[str, str] | None) -> Fill:
    if not replacements:
        return _unfilled
    return lambda written: _unfilled(re.sub(r"@([^@]+)@", lambda key: replacements.get(key[1], key[0]), written))


def replacements_of(modifier: schema.Modifier, row: schema.Row) -> dict[str, str] | None:
    """Older files keep them on the modifier."""
    return modifier.replacements | (row.replacements or {}) if modifier.replacements else row.replacements


def _needs(row: schema.Row, fill: Fill) -> tuple[Need, ...]:
    needs = needs_from(row.prereqs, fill) if row.prereqs else ()
    if not row.max_levels:
        return needs
    is_plain = _PLAIN_AMOUNT.fullmatch(text(row.max_levels))
    return (*needs, Need("level", compare="at most", amount=amount(row.max_levels)) if is_plain else Need("script"))


def _flattened(modifiers: Sequence[schema.Modifier], keep_unchosen: bool) -> Iterator[schema.Modifier]:
    for modifier in modifiers:
        if modifier.children:
            yield from _flattened(modifier.children, keep_unchosen)
        elif keep_unchosen or not modifier.disabled:
            yield modifier


def is_container(row: schema.Row) -> bool:
    return (
        bool(row.children)
        or row.type.endswith("container")
        or (not row.type and len(row.id) == 17 and row.id[0] in "TSPE")
    )


class Rows:
    """Converts the rows of one file, and gathers their weapons and stored results as it goes."""

    def __init__(
        self,
        old: bool,
        unit: str = "lb",
        whole_body: frozenset[str] = STOCK_BODY,
        keep_unchosen: bool = False,
    ) -> None:
        self.weapons: list[Weapon] = []
        self.stored = Stored()
        self.left_out: list[str] = []
        self._old, self._unit, self._whole_body, self._keep_unchosen = old, unit, whole_body, keep_unchosen
        self._ids: set[str] = set()
        self._built_on: dict[tuple[str, str], set[tuple[str, str]]] = defaultdict(set)  # by name and specialization

    def _id(self, own: str) -> str:
        """GCS's own, where it has one that is not in use yet."""
        key = own if own not in self._ids and _ID.fullmatch(own) else f"r{len(self._ids) + 1}"
        self._ids.add(key)
        return key

    def _bonuses(
        self,
        features: Sequence[schema.Feature],
        row: schema.Row,
        fill: Fill,
        flexible: bool = False,
        also_armored: Sequence[schema.Feature] = (),
    ) -> tuple[Bonus, ...]:
        if not features:
            return ()
        found, armor = [], []
        for feature in features:
            if feature.switchable and not row.switched_on:
                self.left_out.append(
                    _("{name} (a feature that is switched off)").format(name=fill(row.name or row.description))
                )
            elif feature.type == "dr_bonus":
                armor.append(feature)
            elif bonus := bonus_from(feature, fill):
                found.append(bonus)
            elif feature.type != "contained_weight_reduction":
                self.left_out.append(f"{fill(row.name or row.description)} ({feature.type.replace('_', ' ')})")
        if armor:
            found += dr_bonuses(armor, fill, self._old, self._whole_body, flexible, also_armored)
        return tuple(found)

    def _start(self, row: schema.Row) -> tuple[Fill, str, str, str]:
        """The filler for its `@keys@`, then its id, name and notes."""
        fill = filler(row.replacements)
        notes = row.calc.resolved_notes or fill(row.local_notes or row.notes)
        notes = re.sub(r"(?s)<script>.*?</script>", "…", notes) if "<script>" in notes else notes  # never run
        return (
            fill,
            self._id(row.id),
            fill(row.name or row.description),
            f"{notes} {row.userdesc}".strip() if row.userdesc else notes,
        )

    def of(self, table: str, row: schema.Row) -> Trait | Skill | Spell | Item:
        match table:
            case "traits":
                return self.trait(row)
            case "skills":
                return self.skill(row)
        return self.spell(row) if table == "spells" else self.item(row)

    def trait(self, row: schema.Row, enabled: bool = True) -> Trait:
        fill, key, name, notes = self._start(row)
        levels = amount(row.levels) if row.levels is not None or row.can_level else None
        chosen = list(_flattened(row.modifiers, self._keep_unchosen)) if row.modifiers else ()
        enabled, group = enabled and not row.disabled, is_container(row)
        if enabled and row.calc.points is not None:
            self.stored.costs[key] = row.calc.points
        self._arm(row, fill, name, key)
        return Trait(
            key,
            name,
            notes=notes,
            reference=row.reference,
            points=row.base_points,
            per_level=row.points_per_level,
            levels=levels,
            self_control=max(0, int(row.cr)),
            frequency=max(0, int(row.frequency)),
            round_down=row.round_down,
            enabled=not row.disabled,
            modifiers=tuple([self.modifier(each, row) for each in chosen]),
            bonuses=()
            if group
            else self._bonuses(row.features, row, fill) + self_control_bonus(int(row.cr), row.cr_adj),
            alternatives=row.container_type.startswith("alternative"),
            counts_as=GROUPINGS.get(row.container_type.replace(" ", "_").lower(), ""),
            tags=row.tags or row.categories,
            needs=_needs(row, fill),
            children=tuple([self.trait(child, enabled) for child in row.children or ()]) if group else None,
        )

    def modifier(self, source: schema.Modifier, row: schema.Row) -> Modifier:
        fill = filler(replacements_of(source, row))
        written = text(source.cost_adj)
        unit: CostUnit
        if written:
            unit = "times" if multiplies(written) else "percent" if "%" in written else "points"
        else:
            unit = (
                "points" if source.cost_type == "points" else "times" if source.cost_type == "multiplier" else "percent"
            )
        return Modifier(
            self._id(source.id),
            fill(source.name),
            notes=fill(source.local_notes or source.notes),
            reference=source.reference,
            cost=amount(written or source.cost) / (100 if unit == "times" and "%" in written else 1),
            unit=unit,
            levels=0 if source.use_level_from_trait else max(0, amount(source.levels)),
            per_trait_level=source.use_level_from_trait,
            affects=_AFFECTS.get(source.affects[:4], "total"),
            enabled=not source.disabled,
            bonuses=self._bonuses(source.features, row, fill),
        )

    def _learned(self, row: schema.Row, usual_stat: str) -> tuple[Fill, dict[str, Any]]:
        fill, key, name, notes = self._start(row)
        fields: dict[str, Any] = {"id": key, "name": name, "notes": notes, "reference": row.reference}
        if is_container(row):
            return fill, fields
        attribute, _separator, difficulty = row.difficulty.lower().rpartition("/")
        if row.calc.level is not None and row.calc.level > -100 and (row.calc.level or row.points):
            self.stored.levels[key] = floor(row.calc.level)
        self._arm(row, fill, name, key)
        return fill, fields | {
            "specialization": fill(row.specialization),
            "stat": "" if row.default or row.base_skill else own_stat_key(attribute) or usual_stat,
            "difficulty": _DIFFICULTIES.get(difficulty, "H" if usual_stat == "iq" else "A"),
            "points": max(0, row.points),
            "needs": _needs(row, fill),
            "defaults": _defaults([row.default] if row.default else row.defaults, fill),
            "bonuses": self._bonuses(row.features, row, fill),
            "limit": None if row.limit is None else int(row.limit),
        }

    def skill(self, row: schema.Row) -> Skill:
        fill, fields = self._learned(row, "dx")
        if (source := row.defaulted_from) and source.type == "skill" and row.points:
            title = pattern(source.name, fill), pattern(source.specialization, fill)
            self._built_on[title].add((fields["name"], fields["specialization"]))
        if is_container(row):
            return Skill(**fields, children=tuple(map(self.skill, row.children or ())))
        return Skill(
            **fields,
            tags=row.tags or row.categories,
            tech_level=text(row.tech_level),
            encumbrance=max(0, int(row.encumbrance_penalty_multiplier)),
        )

    def one_way(self, skill: Skill) -> list[Skill]:
        """Of two skills that default from each other, GCS has chosen the one that does. The other loses its default."""
        above = self._built_on.get((skill.name, skill.specialization))
        if not above or not skill.points:
            return [skill]
        return [
            skill.but(defaults=tuple(each for each in skill.defaults if (each.name, each.specialization) not in above))
        ]

    def spell(self, row: schema.Row) -> Spell:
        fill, fields = self._learned(row, "iq")
        if is_container(row):
            return Spell(**fields, children=tuple(map(self.spell, row.children or ())))
        written = re.split(r"/| or ", row.college) if isinstance(row.college, str) else row.college
        colleges = tuple(fill(college).strip() for college in written)
        if row.base_skill:  # ritual magic: a technique of each college's skill, or at -6 of the core skill (B242)
            penalty = -int(row.prereq_count)
            paths = [Default("skill", fill(row.base_skill), penalty, college) for college in colleges]
            fields |= {"defaults": (*paths, Default("skill", fill(row.base_skill), penalty - 6)), "limit": 0}
        return Spell(
            **fields,
            tags=colleges,
            source=fill(row.power_source),
            spell_class=row.spell_class,
            cost=text(row.casting_cost),
            maintain=text(row.maintenance_cost),
            time=text(row.casting_time),
            duration=text(row.duration),
            resist=row.resist,
            categories=row.tags or row.categories,
        )

    def item_modifier(self, source: schema.Modifier, row: schema.Row, flexible: bool = False) -> ItemModifier:
        fill = filler(replacements_of(source, row))
        cost = change_from(source.cost, source.cost_type, None)
        return ItemModifier(
            self._id(source.id),
            fill(source.name),
            notes=fill(source.local_notes or source.notes),
            reference=source.reference,
            cost=cost.but(per_level=source.cost_is_per_level, per_pound=source.cost_is_per_pound),
            weight=change_from(source.weight, source.weight_type, self._unit).but(per_level=source.weight_is_per_level),
            enabled=not source.disabled,
            bonuses=self._bonuses(source.features, row, fill, flexible, also_armored=row.features),
        )

    def _weighed(self, item: Item, row: schema.Row) -> Item:
        """The item with its own weight and cost. Where a script gives those, the stored result stands in."""
        weight, cost, results = text(row.base_weight or row.weight), text(row.base_value or row.value), row.calc
        item = item.but(weight=pounds(weight, self._unit), cost=amount(cost))
        if results.weight is not None and results.value is not None:
            stored_weight, stored_cost = pounds(results.weight, self._unit), amount(results.value)
        elif results.extended_weight is not None and item.quantity and not item.children:
            stored_weight = pounds(results.extended_weight, self._unit) / item.quantity
            stored_cost = amount(results.extended_value) / item.quantity
        else:
            return item
        if not _PLAIN_AMOUNT.fullmatch(weight):
            item = item.but(weight=stored_weight, modifiers=tuple(each.but(weight=Change()) for each in item.modifiers))
        if not _PLAIN_AMOUNT.fullmatch(cost):
            item = item.but(cost=stored_cost, modifiers=tuple(each.but(cost=Change()) for each in item.modifiers))
        if item.modifiers:
            self.stored.items[item.id] = stored_weight, stored_cost
        return item

    def item(self, row: schema.Row, carried: bool = True) -> Item:
        fill, key, name, notes = self._start(row)
        listed = list(_flattened(row.modifiers, self._keep_unchosen)) if row.modifiers else []
        group = is_container(row)
        unstated = 1 if self._old or group else 0
        features = [*row.features, *(feature for each in listed if not each.disabled for feature in each.features)]
        reductions = [text(each.reduction) for each in features if each.reduction]
        flexible = bool(features and FLEXIBLE.search(notes))
        if row.ignore_weight_for_skills:
            self.left_out.append(_("{name} (its weight not counting for skills)").format(name=name))
        self._arm(row, fill, name, key)
        item = Item(
            key,
            name,
            notes=notes,
            reference=row.reference,
            quantity=unstated if row.quantity is None else max(0, row.quantity),
            carried=carried,
            equipped=row.equipped or not carried,
            levels=None if row.level is None else amount(row.level),
            lightens=max(0, min(100, sum(amount(each) for each in reductions if "%" in each))),
            lightens_by=max(0, sum(pounds(each, self._unit) for each in reductions if "%" not in each)),
            rated_st=max(0, int(row.rated_strength)),
            uses=max(0, int(row.uses)),
            max_uses=max(0, int(row.max_uses)),
            tags=row.tags or row.categories,
            modifiers=tuple([self.item_modifier(each, row, flexible) for each in listed]),
            bonuses=self._bonuses(row.features, row, fill, flexible),
            needs=_needs(row, fill),
            children=tuple([self.item(child, carried) for child in row.children or ()]) if group else None,
        )
        return self._weighed(item, row)

    def _arm(self, row: schema.Row, fill: Fill, name: str, owner: str) -> None:
        for source in row.weapons + row.melee_weapons + row.ranged_weapons:
            if source.hide:
                continue
            key = self._id(source.id)
            ranged = (
                source.type == "ranged_weapon"
                or source in row.ranged_weapons
                or (not source.type and source.id[:1] == "W")
            )
            self.stored.attacks[key] = _stored_attack(source, row)
            weapon = Weapon(
                key, name, notes=fill(source.usage_notes), reference=row.reference, usage=fill(source.usage)
            )
            weapon = _with_damage(weapon, source.damage)
            weapon = weapon.but(defaults=_defaults(source.defaults, fill), strength=text(source.strength), owner=owner)
            weapon = weapon.but(natural=True) if name == NATURAL_ATTACKS else weapon
            if ranged:
                weapon = weapon.but(
                    ranged=True,
                    accuracy=text(source.accuracy),
                    range=text(source.range),
                    rate_of_fire=text(source.rate_of_fire),
                    shots=text(source.shots),
                    bulk=text(source.bulk),
                    recoil=text(source.recoil),
                )
            else:
                weapon = weapon.but(reach=text(source.reach), parry=text(source.parry), block=text(source.block))
            self.weapons.append(weapon)


def _stored_attack(weapon: schema.Weapon, owner: schema.Row) -> StoredAttack:
    """Without two results that GCS gets wrong: it drops the dice per level of a skill's weapon, since a skill has no
    levels, and it adds 3 and the bonuses a second time to a default that is already a defense."""
    results = weapon.calc
    level = floor(results.level) if results.level and results.level > 0 else None
    lacks_dice = owner.difficulty and isinstance(weapon.damage, schema.Damage) and weapon.damage.base_leveled
    damage = "" if lacks_dice else results.damage
    if weapon.defaults and all(each.type in ("parry", "block") for each in weapon.defaults):
        return StoredAttack(level, damage)
    return StoredAttack(level, damage, text(results.parry), text(results.block))


def _defaults(sources: Sequence[schema.Default], fill: Fill) -> tuple[Default, ...]:
    found = []
    for source in sources:
        kind, modifier = source.type.lower(), int(source.modifier)
        if kind in ("skill", "parry", "block"):
            name, specialization = pattern(source.name, fill), pattern(source.specialization, fill)
            found.append(Default(kind, name, modifier, specialization))  # type: ignore[arg-type]
        elif kind:
            found.append(Default("stat", "dodge" if kind == "dodge" else own_stat_key(kind), modifier))
    return tuple(found)


def _with_damage(weapon: Weapon, source: schema.Damage | str) -> Weapon:
    if isinstance(source, str):
        per_die = re.search(r":([+-]\d{1,3})", source)  # as in `thr:+1 cut`
        return (
            weapon.but(damage=source.replace(per_die[0], ""), per_die=int(per_die[1]))
            if per_die
            else weapon.but(damage=source)
        )
    muscle = "sw" if "sw" in source.st else "thr" if "thr" in source.st else ""
    leveled = source.leveled or source.st.endswith("leveled")
    base, per_level = text(source.base), text(source.base_leveled)
    base = "" if base == "0" else base
    if per_level and not base:
        base, per_level, weapon = per_level, "", weapon.but(leveled=True)
    elif leveled and not muscle and not per_level:  # as older files have it
        weapon = weapon.but(leveled=True)
    if muscle and base:
        base = f"+{base.lstrip('+')}" if "d" in base else signed(amount(base)) if amount(base) else ""
    fragments = f"{source.fragmentation}{_divisor(source.fragmentation_armor_divisor)} {source.fragmentation_type}"
    fragments = f" [{fragments.strip()}]" if source.fragmentation else ""
    return weapon.but(
        damage=f"{muscle}{base}{_divisor(source.armor_divisor)} {source.type}{fragments}".strip(),
        per_die=source.modifier_per_die,
        damage_per_level=per_level,
        muscle_per_level=leveled and bool(muscle),
        strength_from=STRENGTHS.get(source.st.partition("_")[0], "striking"),
        strength_times=source.st_mul if source.st_mul > 0 else 1,
    )


def _divisor(divisor: float) -> str:
    return f"({number(divisor)})" if divisor not in (0, 1) else ""
