"""Which of a sheet's bonuses reach one weapon, and what they add."""

from collections.abc import Sequence
from math import floor
from typing import Literal

from engine.sheet.bonuses import Granted, aims_at, granted, matches
from engine.sheet.figure import Term
from engine.sheet.model import Sheet
from engine.sheet.rows import Bonus, Learned, Row, Weapon, WeaponAspect
from engine.sheet.skills import Rating, ratings
from engine.values import per_value

Aspect = Literal[WeaponAspect, "attack", "damage"]
_Skill = tuple[str, str, Rating | None]  # name, specialization, and the rating if it has points


@per_value
def _weapon_grants(sheet: Sheet) -> list[Granted]:
    return [*granted(sheet)["attack"], *granted(sheet)["damage"], *granted(sheet)["weapon"]]


def _skills_behind(sheet: Sheet, weapon: Weapon) -> list[_Skill]:
    """The best skill that the weapon is used with and, if that is a technique, those that it builds on."""
    rated = ratings(sheet)
    usable = [
        (base.level.value + each.modifier, each)
        for each in weapon.defaults
        if each.kind != "stat" and (base := rated.base_of(each, at_default=True))
    ]
    if not usable:
        return [("", "", None)]
    best = max(usable, key=lambda pair: pair[0])[1]
    found: list[_Skill] = []
    seen: list[Learned] = []
    pair = rated.best_row(best.name, best.specialization, at_default=True)
    while pair and pair[0] not in seen:
        row = pair[0]
        seen.append(row)
        found.append((row.name, row.specialization, rated.named(row.name, row.specialization)))
        bases = (rated.best_row(each.name, each.specialization) for each in row.defaults if each.kind == "skill")
        pair = None if row.stat else next(filter(None, bases), None)
    return found


def _skilled_enough(bonus: Bonus, rating: Rating | None) -> bool:
    return bonus.from_relative is None or (rating is not None and rating.relative >= bonus.from_relative)


class WeaponBonuses:
    """`owner_bonuses` are those of the weapon's own row, which count even while it is not in use."""

    def __init__(self, sheet: Sheet, weapon: Weapon, tags: Sequence[str], owner_bonuses: Sequence[Granted]) -> None:
        others = [each for each in _weapon_grants(sheet) if each.bonus.scope != "own"]
        skills = _skills_behind(sheet, weapon) if others else []

        def reaches(bonus: Bonus) -> bool:
            if bonus.scope == "own":
                return matches(bonus.specialization, weapon.usage)
            if bonus.scope == "name":
                return aims_at(bonus, weapon.name, weapon.usage, tags)
            return matches(bonus.usage, weapon.usage) and any(
                aims_at(bonus, name, specialization, tags) and _skilled_enough(bonus, rating)
                for name, specialization, rating in skills
            )

        self._by_aspect: dict[str, list[Granted]] = {}
        for each in (*others, *owner_bonuses):
            if reaches(each.bonus):
                self._by_aspect.setdefault(each.bonus.aspect or each.bonus.kind, []).append(each)
        self.dice = 1  # of the weapon's damage, once that is known

    def __contains__(self, aspect: Aspect) -> bool:
        return aspect in self._by_aspect

    def _amount(self, grant: Granted) -> float:
        return grant.amount * self.dice if grant.bonus.per_die else grant.amount

    def terms(self, aspect: Aspect) -> list[Term]:
        """Those that are not percentages."""
        return [
            (each.source.name, self._amount(each)) for each in self._by_aspect.get(aspect, ()) if not each.bonus.percent
        ]

    def sources(self, aspect: Aspect) -> list[Row]:
        return [each.source for each in self._by_aspect.get(aspect, ())]

    def percent(self, aspect: Aspect) -> float:
        return sum(self._amount(each) for each in self._by_aspect.get(aspect, ()) if each.bonus.percent)

    def applied(self, aspect: Aspect, value: float) -> float:
        if aspect not in self:
            return value
        value += sum(amount for _name, amount in self.terms(aspect))
        return value + floor(value * self.percent(aspect) / 100)

    def switched(self, aspect: Aspect, otherwise: bool) -> bool:
        votes = sum(amount for _name, amount in self.terms(aspect))
        return votes > 0 if votes else otherwise
