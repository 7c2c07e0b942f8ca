"""What a weapon does in this character's hands."""

from math import floor, trunc
from typing import Literal, NamedTuple

from engine.dice import Dice
from engine.sheet.bonuses import Granted, active_items, active_traits, levels_of
from engine.sheet.damage import Damage, parse_damage
from engine.sheet.encumbrance import encumbrance
from engine.sheet.figure import Figure, Term, figure
from engine.sheet.model import Sheet
from engine.sheet.rows import Default, Item, Learned, Trait, Weapon
from engine.sheet.skills import defense_from, ratings
from engine.sheet.stats import as_rolled, damage_at, extras, score
from engine.sheet.tree import leaves, walk
from engine.sheet.weapon_bonuses import WeaponBonuses
from engine.sheet.weapon_stats import (
    accuracy_now,
    leading_now,
    leading_number,
    parse_range,
    range_now,
    reach_now,
    shots_now,
    strength_now,
)
from engine.text import signed
from engine.translation import _
from engine.values import per_value

Defense = Literal["parry", "block"]
Owner = Trait | Item | Learned
MOST_ST_OVER_MINIMUM = 3  # times (B270)


class Attack(NamedTuple):
    """A weapon's figures, with all bonuses counted."""

    weapon: Weapon
    ready: bool
    level: Figure | None
    stat: str
    damage: Damage
    damage_working: str
    parry: Figure | None
    block: Figure | None
    unbalanced: bool
    fencing: bool
    reach: str
    strength: str
    range: str
    accuracy: str
    shots: str
    bulk: str
    recoil: str
    skill: str = ""  # that it is used with; empty at default
    has_masters_bonus: bool = False  # to its damage, from Weapon Master

    @property
    def title(self) -> str:
        return f"{self.weapon.name} ({self.weapon.usage})" if self.weapon.usage else self.weapon.name

    @property
    def only_defends(self) -> bool:
        return not str(self.damage) and bool(self.parry or self.block)

    @property
    def parry_marks(self) -> str:
        return ("F" if self.fencing else "") + ("U" if self.unbalanced else "")


def _telekinesis(sheet: Sheet) -> int:
    powers = (trait for trait in active_traits(sheet) if trait.name.lower() == "telekinesis")
    return floor(sum(levels_of(sheet).get(trait.id, 0) for trait in powers))


def _with_percent(dice: Dice, percent: float) -> Dice:
    """Dice whose average is so much higher."""
    per_die, scale = (dice.sides + 1) / 2, 1 + percent / 100
    if per_die * dice.count + dice.adds < 0:
        return dice.but(count=max(0, floor(dice.count * scale)), adds=trunc(dice.adds * scale))
    count, left = divmod(max(0, per_die * dice.count * scale), per_die)
    return dice.but(count=int(count), adds=trunc(dice.adds * scale + floor(left + 0.5)))


def _times(dice: Dice, levels: float) -> Dice:
    return dice.but(count=floor(dice.count * max(0, levels)), adds=floor(dice.adds * levels))


def _plus(dice: Dice, more: Dice) -> Dice:
    return dice.but(count=dice.count + more.count, adds=dice.adds + more.adds)


class _Wielding:
    """One weapon on one sheet."""

    def __init__(self, sheet: Sheet, weapon: Weapon, owner: Owner | None) -> None:
        self._sheet, self._weapon = sheet, weapon
        own_levels = levels_of(sheet).get(owner.id, owner.levels) if isinstance(owner, Trait | Item) else None
        self._levels = 1 if own_levels is None else own_levels
        self._rated_st = owner.rated_st if isinstance(owner, Item) else 0
        self._bonuses = WeaponBonuses(sheet, weapon, owner.tags if owner else (), _own_bonuses(owner, own_levels or 0))
        self._strength = strength_now(weapon.strength, self._bonuses)
        self._min_st = max(0, leading_number(self._strength) or 0)
        self._range = parse_range(weapon.range)

    def _own_st(self, usual: str) -> int:
        """The character's ST for this weapon. `usual` is the kind that counts for a weapon of muscle."""
        source = self._weapon.strength_from
        if source == "telekinesis":
            return _telekinesis(self._sheet)
        return score(self._sheet, {"iq": "iq", "lifting": "lifting_st", "striking": usual}[source])

    def _effective_st(self, usual: str) -> float:
        st = max(0, self._bonuses.applied("effective st", self._rated_st or self._own_st(usual)))
        return min(st, MOST_ST_OVER_MINIMUM * self._min_st) if self._min_st else st

    def _base_dice(self, entered: Damage, dice: Dice) -> tuple[Dice, list[str]]:
        weapon = self._weapon
        dice = _times(dice, self._levels) if weapon.leveled else dice
        if weapon.damage_per_level and (more := parse_damage(weapon.damage_per_level).dice):
            dice = _plus(dice, _times(more, self._levels))
        working = [_("weapon {dice}").format(dice=dice if dice.count else signed(dice.adds))]
        if not entered.muscle:
            return dice, working
        own = damage_at(self._sheet, entered.muscle, floor(self._effective_st("striking_st") * weapon.strength_times))
        own = _times(own, self._levels) if weapon.muscle_per_level else own
        label = _("thrust {dice}") if entered.muscle == "thrust" else _("swing {dice}")
        return _plus(dice, own), [label.format(dice=own), *working]

    def _damage(self) -> tuple[Damage, str]:
        """The damage, and its working."""
        entered, bonuses = parse_damage(self._weapon.damage), self._bonuses
        if entered.dice is None:
            return entered, ""
        dice, working = self._base_dice(entered, entered.dice)
        bonuses.dice = dice.count
        terms = [(_("per die"), self._weapon.per_die * dice.count), *bonuses.terms("damage")]
        working += [f"{label} {signed(trunc(amount))}" for label, amount in terms if trunc(amount)]
        dice = dice.but(adds=dice.adds + sum(trunc(amount) for _label, amount in terms))
        if percent := bonuses.percent("damage"):
            dice = _with_percent(dice, percent)
            working.append(f"{signed(percent)}%")
        damage = entered.but(dice=as_rolled(self._sheet, dice), muscle=None)
        if "divisor" in bonuses:
            divisor = entered.divisor + sum(amount for _label, amount in bonuses.terms("divisor"))
            damage = damage.with_divisor(max(0.01, divisor * (1 + bonuses.percent("divisor") / 100)))
        return damage, ", ".join(working)

    def _handling(self) -> list[Term]:
        """What adds to any skill that the weapon is used with."""
        weapon, drawn = self._weapon, self._range is not None and self._range.by_strength
        drawn = drawn and not any(each.name.lower() == "crossbow" for each in weapon.defaults)
        st = self._own_st("lifting_st" if weapon.ranged and not drawn else "striking_st")
        return [(_("too little ST"), min(0, st - self._min_st)), *self._bonuses.terms("attack")]

    def _level(self, defaults: list[Default]) -> tuple[Figure | None, str, str]:
        """The best of these ways to use it, the stat underneath, and the skill if it is not at default."""
        weapon, rated = self._weapon, ratings(self._sheet)
        choices = [(each, base) for each in defaults if (base := rated.base_of(each, at_default=True))]
        if not choices:
            return figure(_("as typed"), weapon.adjustment) if weapon.adjustment else None, "dx", ""
        used, base = max(choices, key=lambda pair: (pair[1].level.value + pair[0].modifier, pair[0].kind == "skill"))
        terms = [(_("default"), used.modifier), *self._handling(), (_("adjustment"), weapon.adjustment)]
        is_learned = used.kind == "skill" and used.modifier >= 0 and rated.named(used.name, used.specialization)
        return base.level.plus(*terms), base.stat, used.name if is_learned else ""

    def _defense(self, key: Defense, level: Figure | None, burden: Term) -> Figure | None:
        """From the weapon's level, or from a default that is itself a defense if that is better."""
        weapon, sheet = self._weapon, self._sheet
        modifier = leading_number(getattr(weapon, key))
        if level is None or not self._bonuses.switched(
            "can parry" if key == "parry" else "can block", modifier is not None
        ):
            return None
        defenses = [each for each in weapon.defaults if each.kind in ("parry", "block")]
        skills = [each for each in weapon.defaults if each not in defenses]
        ways = [(self._level(skills)[0] if defenses else level, 0)]
        ways += [(self._level([each.but(kind="skill", modifier=0)])[0], each.modifier) for each in defenses]
        options = [
            figure(
                _("skill {level} / 2 + 3 =").format(level=skill.whole),
                defense_from(skill.whole),
                [(_("default"), more)],
            )
            for skill, more in ways
            if skill
        ]
        terms = [
            (_("weapon"), modifier or 0),
            *extras(sheet, key),
            *extras(sheet, "defenses"),
            *self._bonuses.terms(key),
        ]
        best = max(options, key=lambda option: option.value).plus(*terms, burden)
        return best.plus(
            (f"{signed(self._bonuses.percent(key))}%", floor(best.value * self._bonuses.percent(key) / 100))
        )

    def attack(self, ready: bool) -> Attack:
        weapon, bonuses, marks = self._weapon, self._bonuses, self._weapon.parry.upper()
        throwing_st = self._effective_st("throwing_st") if self._range and self._range.by_strength else 0
        damage, working = self._damage()
        level, stat, skill = self._level(list(weapon.defaults))
        parries = bonuses.switched("can parry", leading_number(weapon.parry) is not None)
        fencing = parries and bonuses.switched("fencing", "F" in marks)
        burden = _("encumbrance"), -encumbrance(self._sheet).level if fencing else 0
        return Attack(
            weapon,
            ready,
            level=level and level.plus(burden),
            stat=stat,
            damage=damage,
            damage_working=working,
            parry=self._defense("parry", level, burden),
            block=self._defense("block", level, burden),
            unbalanced=parries and bonuses.switched("unbalanced", "U" in marks),
            fencing=fencing,
            reach=weapon.reach if weapon.ranged else reach_now(weapon.reach, bonuses),
            strength=self._strength,
            range=str(range_now(self._range, throwing_st, bonuses)) if self._range else weapon.range,
            accuracy=accuracy_now(weapon.accuracy, bonuses) if weapon.ranged else "",
            shots=shots_now(weapon.shots, bonuses),
            bulk=leading_now(weapon.bulk, "bulk", bonuses),
            recoil=leading_now(weapon.recoil, "recoil", bonuses),
            skill=skill,
            has_masters_bonus=any(each.name.lower().startswith("weapon master") for each in bonuses.sources("damage")),
        )


def _own_bonuses(owner: Owner | None, levels: float) -> list[Granted]:
    if owner is None:
        return []
    sources = [(owner.bonuses, levels)]
    modifiers = () if isinstance(owner, Learned) else owner.modifiers
    sources += [(each.bonuses, getattr(each, "levels", 0) or levels) for each in modifiers if each.enabled]
    return [
        Granted(bonus, bonus.amount * level if bonus.per_level else bonus.amount, owner)
        for bonuses, level in sources
        for bonus in bonuses
        if bonus.scope == "own"
    ]


@per_value
def attacks(sheet: Sheet) -> dict[str, Attack]:
    """Every weapon on the sheet, by id."""
    if not sheet.weapons:
        return {}
    learned: dict[str, Owner] = {row.id: row for row in (*leaves(sheet.skills), *leaves(sheet.spells))}
    owners = learned | {row.id: row for row, _depth in walk(sheet.traits)}
    owners |= {row.id: row for row, _depth in walk(sheet.equipment)}
    in_use = {"", *learned, *(row.id for row in active_traits(sheet)), *(row.id for row in active_items(sheet))}
    return {
        weapon.id: _Wielding(sheet, weapon, owners.get(weapon.owner)).attack(weapon.owner in in_use)
        for weapon in leaves(sheet.weapons)
    }


def best_defense(sheet: Sheet, key: str) -> Figure | None:
    """The best `parry` or `block` among the weapons that are ready."""
    found = [defense for attack in attacks(sheet).values() if attack.ready and (defense := getattr(attack, key))]
    return max(found, key=lambda defense: defense.value, default=None)
